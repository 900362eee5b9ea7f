package grammar

import "strings"

// This file reads turns with the phrasebooks. What comes before a command cannot be judged in their languages, so only a
// whole turn sends, and a refusal beside other words leaves them all in the draft.

// A foreignTurn is a turn spelt with one phrasebook.
type foreignTurn struct {
	parsed
	book   *book
	listed bool // the user has named the language
}

// inPhrasebooks reads a turn that has words beyond English and Chinese commands.
func (p parsed) inPhrasebooks() (Reading, bool) {
	var turns []foreignTurn
	for _, l := range phrasebooksFor(p.tokens) {
		f := foreignTurn{p, l.book(), l.isAmong(p.Languages)}
		f.shape = f.book.shapeOf(p.tokens, p.sendPhrases, p.Pending)
		if f.text != p.text {
			turns = append(turns, f)
		}
	}
	for _, read := range []func(foreignTurn) (Reading, bool){foreignTurn.whole, foreignTurn.closing, foreignTurn.refusalAmongWords, foreignTurn.sharedSend} {
		for _, f := range turns {
			if reading, ok := read(f); ok {
				return reading, true
			}
		}
	}
	return Reading{}, false
}

func (f foreignTurn) speaks(tokens []token) bool { return f.listed || f.book.speaks(tokens) }

// whole reads a turn that is only phrases of the book.
func (f foreignTurn) whole() (Reading, bool) {
	switch {
	case has(f.text, other):
		return Reading{}, false
	case isEmpty(f.text):
		return Reading{Kind: Empty}, true
	case !f.speaks(f.tokens):
		return Reading{}, false
	case refuses(f.text):
		return f.refusal(), true
	}
	reading := f.readWhole()
	return reading, reading.Kind != Dictation || reading.Remark
}

// readWhole reads a turn that is all commands, and asks if some of them are a reply that would go with the send.
func (p parsed) readWhole() Reading {
	reading := p.read()
	if reading.Kind == Send && reading.Body != "" {
		reading.Kind = Doubtful
	}
	return reading
}

// refuses also takes "later, send", which is the usual order in several languages.
func refuses(shape string) bool {
	return kindOf(shape) == Refusal || isPutOff(shape)
}

// refusal is loneRefusal for languages that may negate a verb after it, where "send it not" retracts nothing.
func (f foreignTurn) refusal() Reading {
	namesSend := strings.ContainsAny(f.text, commands)
	forAgent := has(f.text, sequel) || f.book.standing.occursIn(f.tokens) || !namesSend && negatesHalt(f.text)
	switch {
	case forAgent, f.inQuotes:
		return f.keptRefusal()
	case namesSend, isWait(f.text):
		return f.command(Refusal)
	}
	return f.commandIf(f.Pending, Refusal)
}

// keptRefusal stops a pending send, and leaves every word in the draft.
func (p parsed) keptRefusal() Reading {
	if p.Pending {
		return Reading{Kind: Refusal, Body: p.turn}
	}
	return Reading{Kind: Dictation, Body: p.turn}
}

// closing reads a command that follows dictation and a pause.
func (f foreignTurn) closing() (Reading, bool) {
	from, ok := f.closingPhrases()
	if !ok || !f.speaks(f.after(from)) || !f.book.roles.occursIn(f.after(from)) {
		return Reading{}, false
	}
	if f.text[from-1] == byte(comma) && !refuses(f.text[from:]) {
		sentence := strings.LastIndexAny(f.text[:from], ".?") + 1
		if words().foreignConditions.occursIn(f.tokens[f.first[sentence]:f.first[from]]) {
			return f.dictation(), true
		}
	}
	return f.askOrRefuse(from)
}

// closingPhrases returns where the phrases that close a turn begin, after dictation and a mark.
func (p parsed) closingPhrases() (from int, ok bool) {
	ours := p.ours()
	pause := strings.IndexAny(p.text[ours:], ".?,")
	from = ours + pause + 1
	return from, ours > 0 && pause >= 0 && from < len(p.text) && !p.inQuotes
}

// askOrRefuse reads the closing phrases as at most a near miss.
func (p parsed) askOrRefuse(from int) (Reading, bool) {
	phrases := p.text[from:]
	if refuses(phrases) {
		return p.keptRefusal(), true
	}
	if kind := kindOf(phrases); kind != Send && kind != Doubtful {
		return Reading{}, false
	}
	// Sentences on the way to the command may be part of the request.
	at := from + strings.LastIndexAny(phrases[:strings.IndexAny(phrases, commands)], ".?") + 1
	if p.text[at-1] == byte(comma) && runsOn(p.before(at)) {
		return p.dictation(), true
	}
	return p.doubt(at), true
}

// refusalAmongWords reads a refusal of a pending send that opens dictation, or a negated send inside it.
func (f foreignTurn) refusalAmongWords() (Reading, bool) {
	if f.Pending && (kindOf(f.text) == Refusal || kindOf(f.text) == No) { // in shared words, but stopping needs no certainty
		return f.keptRefusal(), true
	}
	_, refused := f.refusalBesideDictation()
	refused = refused || f.Pending && negatedAfter(f.text)
	return f.keptRefusal(), refused && f.speaks(f.tokens)
}

// sharedSend asks about a send word that may as well be an ordinary word of another language.
func (f foreignTurn) sharedSend() (Reading, bool) {
	key := strings.IndexAny(f.text, commands)
	if kind := kindOf(f.text); kind != Send && kind != Doubtful || !f.book.shared.starts(f.after(key)) {
		return Reading{}, false
	}
	return Reading{Kind: Doubtful, Command: f.turn, Step: true}, true
}
