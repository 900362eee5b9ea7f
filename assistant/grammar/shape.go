package grammar

import (
	"regexp"
	"strings"
	"sync"
)

// A shape spells a turn as the role of each phrase, followed by its mark if it has one: "Okay, send it now." is
// "o,Sp.". The grammar is a handful of patterns over shapes.
type shape struct {
	text  string
	first []int // for each byte of text, and one more, the first token that is not yet spelt
}

func shapeOf(tokens []token, sendPhrases []string) shape {
	var custom phrases[role]
	for _, phrase := range sendPhrases {
		if len(tokenize(phrase)) > 1 {
			custom.add(phrase, send)
		} else {
			custom.add(phrase, bareSend)
		}
	}
	var text []byte
	var first []int
	for i := 0; i < len(tokens); {
		r, n := words().roles.match(tokens[i:], noMark)
		if own, m := custom.match(tokens[i:], comma); m >= n {
			r, n = own, m
		}
		if n == 0 || tokens[i].quoted || tokens[i+n-1].quoted {
			r, n = other, max(n, 1)
		}
		text, first = append(text, byte(r)), append(first, i)
		i += n
		if m := tokens[i-1].then; m != noMark {
			text, first = append(text, byte(m)), append(first, i)
		}
	}
	return shape{string(text), append(first, len(tokens))}
}

const commands = "SBCM"

// pattern compiles on first use, so that an idle program pays nothing.
func pattern(expr string) func(shape string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(strings.ReplaceAll(expr, " ", "")) })
	return func(shape string) bool { return compiled().MatchString(shape) }
}

// The grammar. Roles are defined in phrases.go and marks in token.go.
var (
	isEmpty  = pattern(`^ [h,.?~:]* $`)
	isYes    = pattern(`^ ([hf][,.~]? | p[,.]?)* [oy] ([,.]? [hf,]* [oypt])* \.? $`)
	isNo     = pattern(`^ [hfoype,.~]* [nN] [nNhpet,.~]* $`)
	isUndo   = pattern(`^ [hfogpenNw,.~]* u [upet,.]* $`)
	isClear  = pattern(`^ [hfogpenNw,.~]* c [cpet,.]* $`)
	isHangUp = pattern(`^ [hfogpe,.~]* z [zpet,.]* $`)

	// isSend is the only way to a send: fillers, a command, then politeness or the command again, and a clean end.
	isSend = pattern(`^ ([hoyf][,.~]? | [gpe][,.]?)* [SBC] ([,.]? [pet] | [,.] [oy] | [,.]? [hoyfg,]* [SBC])* \.? $`)
	// isNearMiss has a last command that nothing negates or takes back, and that has no object we do not know.
	isNearMiss = pattern(`^ [^xlc:]* [SBCM] [hoyfpetjq,.?~]* $`)
	// isTrailing is a near miss plain enough to be noticed at the end of a sentence of dictation.
	isTrailing = pattern(`^ [hoyfgpeq,~]* [SBCM] [SBChoypetq,.?~]* $`)

	isNegated   = pattern(`(d[,.~]* | N~?) ([hfgpej][,~]?)* [SBCM] [^SBCM]* $`)
	isTakenBack = pattern(`[SBCM] [^SBCM]* [nNdwul] [^SBCM]* $`)
	isHalt      = pattern(`^ [hfoygpejnN,.~]* [dw] [dwnNhfopetl,.~]* $`)
	// isTask catches "don't wait" and "别停", which are made of our words but are not about us.
	isTask = pattern(`: | [dN][wuc]`)
)
