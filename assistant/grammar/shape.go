package grammar

import (
	"regexp"
	"strings"
	"sync"
)

// A shape spells a turn as the role of each phrase, followed by its mark if it has one: "Okay, send it now." is
// "o,Se.". The grammar is a handful of patterns over shapes.
type shape struct {
	text  string
	first []int // for each byte of text, and one more, the first token that is not yet spelt
}

func shapeOf(tokens []token, sendPhrases *phrases[role]) shape {
	return shapeWith(tokens, sendPhrases, func(i int) (role, int) { return words().roles.match(tokens[i:], noMark) })
}

// shapeWith spells tokens, given the role and length of the phrase at each.
func shapeWith(tokens []token, sendPhrases *phrases[role], phraseAt func(i int) (role, int)) shape {
	var text []byte
	var first []int
	for i := 0; i < len(tokens); {
		r, n := phraseAt(i)
		if _, m := words().afterwards.match(tokens[i:], comma); m > n {
			r, n = otherSend, m
		}
		if own, m := sendPhrases.match(tokens[i:], comma); m >= n {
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

// spell returns the text of a shape without the user's own phrases.
func spell(tokens []token) string { return shapeOf(tokens, &phrases[role]{}).text }

// kindOf reads a shape as one command, whatever the situation. It returns Dictation if it is none.
func kindOf(shape string) Kind {
	switch {
	case has(shape, other):
		return Dictation
	case isEmpty(shape):
		return Empty
	case isTask(shape):
		return Dictation
	case isClear(shape):
		return Clear
	case isHangUp(shape):
		return HangUp
	case isUndo(shape):
		return Undo
	case isKeep(shape):
		return Keep
	case isAsSaid(shape):
		return AsSaid
	case isYes(shape):
		return Yes
	case isNo(shape):
		return No
	case isHalt(shape):
		return Refusal
	case strings.ContainsAny(shape, dictated):
		return Dictation
	case isSend(shape), isBareCommit(shape):
		return Send
	case isNegated(shape), isTakenBack(shape):
		return Refusal
	case isNearMiss(shape):
		return Doubtful
	}
	return Dictation
}

// pattern compiles on first use, so that an idle program pays nothing.
func pattern(expr string) func(shape string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(strings.NewReplacer(" ", "", "@", commands).Replace(expr))
	})
	return func(shape string) bool { return compiled().MatchString(shape) }
}

// The grammar. Roles are defined in role.go and marks in token.go, and @ stands for every role that names a send.
var (
	isEmpty  = pattern(`^ [h,.?~:]* $`)
	isYes    = pattern(`^ ([hf][,.~]? | [gper][,.]?)* ([oya] | [GL]e?) ([,.]? [hf,]* ([oyaGLptr] | e[GL]) | e?[GL]e?)* \.? $`)
	isNo     = pattern(`^ [hfoyper,.~]* [nN] [nNhpet,.~]* $`)
	isUndo   = pattern(`^ [hfogpenNwk,.~]* [uU] [uUpet,.]* $`)
	isClear  = pattern(`^ [hfogpenNwk,.~]* [cW] [cWpet,.]* $`)
	isHangUp = pattern(`^ [hfogper,.~]* [zZ] [zZpetb,.]* $`)
	isKeep   = pattern(`^ [hfogpenNwk,.~]* v [vpet,.]* $`)
	isAsSaid = pattern(`^ [hfogpenNwk,.~]* V [Vpet,.]* $`)

	isRemark = pattern(`^ [hfet,.~]* [oyarbnNp] [hfetoyarbnNp,.]* $`)
	// isClosing is one sentence that is left out of the request: "Okay.", "Yeah, that's it."
	isClosing = pattern(`^ ([hop,~]* | [hofyarp,~]* [ar] [hoyarpt,~]*) \. $`)
	// isReply is a whole answer to an agent that mentions nothing: "Yes, go ahead."
	isReply = pattern(`^ [hfgetoyaGrbnp,.]* $`)

	// isSend is fillers, a command, then politeness or the command again, and a clean end.
	isSend = pattern(`^ (([hoyGf] | [ar]t?)[,.~]? | [gpe][,.]?)* [STB] ([,.]? [petr] | [,.] [oyaG] | [,.]? [hoyGfg,]* [STB])* \.? $`)
	// isBareCommit is the only other way to a send. Anything more around 提交 makes it "git commit".
	isBareCommit = pattern(`^ ([hoyar][,.]?)* C ([,.]? [pC])* \.? $`)
	// isNearMiss has a last command that nothing negates or takes back, and that has no object we do not know.
	isNearMiss = pattern(`^ [^lcW:]* [@] [hoyaGrbfpetjq,.?~]* $`)
	// isTrailing is a near miss plain enough to be noticed at the end of a sentence of dictation.
	isTrailing = pattern(`^ [hoyaGrfgpeq,~]* [@] [STBChoyaGrbpetq,.?~]* $`)

	isNegated   = pattern(`(d[,.~]* | N~?) ([hfgpej][,~]?)* [@] [^@]* $`)
	negatesSend = pattern(`[dN][hfg]*[STB]`)
	isTakenBack = pattern(`[@] [^@]* [nNdwkuUl] [^@]* $`)
	// isRetraction is a refusal whose first command is not negated: "Send it. No, wait."
	isRetraction = pattern(`^ [^@dN]* [@]`)
	isHalt       = pattern(`^ [hfoyaGLrgpejnN,.~]* ([dwk] | [dN][GL]) [dwknNhfopetl,.~]* $`)
	isWait       = pattern(`^ [hfoyaGrgpenN,.~]* w [wdnNhfopetl,.~]* $`)
	// These are for the order of words in the phrasebooks' languages.
	isPutOff     = pattern(`^ [^x:]* l [hfgpet,.~]* [@] [hpet,.~]* $`)
	negatedAfter = pattern(`[@] [pet]* d`)
	negatesHalt  = pattern(`[wk] d`)
	// isTask catches "don't wait" and "别停", which are made of our words but are not about us.
	isTask = pattern(`: | [dN][wkuUcWzZvV]`)
)
