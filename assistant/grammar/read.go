package grammar

import (
	"slices"
	"strings"
	"unicode"
)

// Read says what a turn means in a situation.
func Read(turn string, s Situation) Reading {
	turn = strings.TrimSpace(turn)
	if !strings.ContainsFunc(turn, func(r rune) bool { return !unicode.In(r, unicode.P, unicode.White_Space, unicode.Cf) }) {
		return Reading{Kind: Empty}
	}
	s.Pending = s.Pending || s.Asked
	tokens := tokenize(turn)
	// Recognisers sometimes quote a whole turn or open it with an ellipsis. So may a user, in the middle of a thought.
	suspect := len(tokens) > 0 && markOf(strings.TrimLeft(turn[:tokens[0].start], dashes)) != noMark
	inQuotes := len(tokens) > 0 && !slices.ContainsFunc(tokens, func(t token) bool { return !t.quoted })
	if inQuotes {
		tokens = unquoted(tokens)
	}
	own := sendPhrasesOf(s.SendPhrases)
	p := parsed{turn, tokens, shapeOf(tokens, own), s, own, inQuotes, suspect}
	if has(p.text, other) {
		for _, read := range []func() (Reading, bool){p.bySound, p.inPhrasebooks} {
			if reading, ok := read(); ok {
				return reading
			}
		}
	}
	return p.deferred(p.read())
}

// deferred marks "send it afterwards". With no turn to wait for, that may be the last step of a task.
func (p parsed) deferred(reading Reading) Reading {
	if reading.Kind != Send && reading.Kind != Doubtful {
		return reading
	}
	for i, t := range p.tokens {
		if _, n := words().afterwards.match(p.tokens[i:], comma); n > 0 && t.start >= len(reading.Body) {
			reading.Afterwards = true
		}
	}
	if reading.Afterwards && !p.AgentBusy && !p.Asked {
		reading.Kind = Doubtful
	}
	return reading
}

func (p parsed) read() Reading {
	kind := kindOf(p.text)
	if reading, ok := p.sendAfterRestriction(); ok {
		return reading
	}
	switch {
	case kind == Empty:
		return Reading{Kind: Empty}
	case kind == Send && p.inQuotes:
		return p.command(Doubtful)
	case p.inQuotes && kind != Doubtful && (kind != Refusal || !p.Pending):
		return p.dictation()
	case kind == Dictation:
		return p.afterDictation()
	}
	reading := p.alone(kind)
	if reading.Kind == Send && p.suspect {
		reading.Kind = Doubtful
	}
	return reading
}

// A parsed is a turn with all that is needed to read it. Positions in it are bytes of its shape.
type parsed struct {
	turn   string
	tokens []token
	shape
	Situation
	sendPhrases       *phrases[role]
	inQuotes, suspect bool
}

// alone reads a turn that is made only of our phrases. Most are a command only with something to act on.
func (p parsed) alone(kind Kind) Reading {
	switch kind {
	case Send, Doubtful:
		if reading, ok := p.replyToAgent(); ok {
			return reading
		}
		reading := p.command(kind)
		reading.Step = kind == Doubtful && has(p.text, sequel, commit, commitOnly)
		return reading
	case Refusal:
		return p.loneRefusal()
	case Yes:
		if !p.Asked && p.HasDraft && has(p.text, goAhead, launch) {
			return Reading{Kind: Doubtful, Command: p.turn, Step: words().taskWords.occursIn(p.tokens)}
		}
		return p.commandIf(p.Asked, Yes)
	case No:
		if p.Asked {
			return p.command(No)
		}
		return p.commandIf(p.Pending, Refusal)
	case Undo:
		return p.commandIf(p.CanUndo || has(p.text, ourUndo), Undo)
	case Clear:
		return p.commandIf(p.HasDraft || has(p.text, ourWipe), Clear)
	case HangUp:
		return p.commandIf(p.InCall || has(p.text, ourGoodbye), HangUp)
	case Keep:
		return p.commandIf(p.CanKeep, Keep)
	case AsSaid:
		return p.commandIf(p.Respelt, AsSaid)
	}
	return p.dictation()
}

// afterDictation reads a turn that has words of the user's own, and may end in a command.
func (p parsed) afterDictation() Reading {
	for _, read := range []func() (Reading, bool){p.lastSentence, p.trailingPhrase, p.refusalBesideDictation} {
		if reading, ok := read(); ok {
			return reading
		}
	}
	return p.dictation()
}

func (p parsed) command(kind Kind) Reading { return Reading{Kind: kind, Command: p.turn} }

func (p parsed) commandIf(applies bool, kind Kind) Reading {
	if applies {
		return p.command(kind)
	}
	return p.dictation()
}

func (p parsed) dictation() Reading {
	return Reading{Kind: Dictation, Body: p.turn, Remark: isRemark(p.text)}
}

// split takes what precedes a position as the body, and the rest as the command.
func (p parsed) split(kind Kind, at int) Reading {
	start := len(strings.TrimRight(p.turn[:p.tokens[p.first[at]].start], invertedMarks))
	body := strings.TrimRightFunc(p.turn[:start], func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(pauses+dashes, fold(r))
	})
	return Reading{Kind: kind, Body: body, Command: p.turn[start:]}
}

func (p parsed) before(at int) []token { return p.tokens[:p.first[at]] }

func (p parsed) after(at int) []token { return p.tokens[p.first[at]:] }

// ours returns where the closing run of our phrases begins.
func (p parsed) ours() int { return strings.LastIndexAny(p.text, dictated) + 1 }
