package grammar

import "strings"

// replyToAgent reads "Yes, go ahead. Send it." over an empty draft, where the remark is all that there is to send.
func (p parsed) replyToAgent() (Reading, bool) {
	if p.HasDraft || p.Asked {
		return Reading{}, false
	}
	opening := p.text[:strings.IndexAny(p.text, commands)]
	sentences := opening[:strings.LastIndexAny(opening, ".?")+1]
	if last := strings.LastIndexAny(opening, replies); last >= len(sentences) {
		return p.doubt(len(p.text) - len(strings.TrimLeft(p.text[last+1:], ",~"))), true
	}
	switch {
	case strings.ContainsAny(sentences, replies) || has(sentences, polite):
		return p.sendAfter(len(sentences)), true
	case has(sentences, okay): // either a reply or a filler
		return p.doubt(len(sentences)), true
	}
	return Reading{}, false
}

// sendAfterRestriction reads "…, but don't submit it. Send it.", where only the last command is ours.
func (p parsed) sendAfterRestriction() (Reading, bool) {
	key := strings.LastIndexAny(p.text, commands)
	at := strings.LastIndexAny(p.text[:max(key, 0)], ".,") + 1
	from := p.ours()
	if at <= from || !isSend(p.text[at:]) || !isNegated(p.text[from:at]) || (from == 0 && isRetraction(p.text[:at])) {
		return Reading{}, false
	}
	reading := p.split(Doubtful, at)
	reading.Step = from > 0 && p.mayBeStep(at)
	// "Don't send it. Actually, send it." is a change of mind, with no task in it.
	return reading, from > 0 || !p.refusesUs(0)
}

// lastSentence reads a command that follows dictation in sentences of its own.
func (p parsed) lastSentence() (Reading, bool) {
	end := strings.IndexAny(p.text[p.ours():], ".?")
	if end < 0 {
		return Reading{}, false
	}
	from := p.ours() + end + 1
	if !strings.ContainsAny(p.text[from:], commands) {
		return Reading{}, false
	}
	// Closing remarks go with the command. Other sentences on the way to it may mean something: "Retry? Yes. Send it."
	opening := p.text[from : from+strings.IndexAny(p.text[from:], commands+halts)]
	opening = opening[:strings.LastIndexAny(opening, ".?")+1]
	at := from + len(opening)
	for at > from {
		start := strings.LastIndexAny(p.text[:at-1], ".?") + 1
		sentence := p.text[start:at]
		answers := p.text[start-1] == byte(question) && has(sentence, yes, approval)
		restricts := words().standing.starts(p.after(start)) // "Fix the parser. Nothing else."
		if answers || restricts || !isClosing(sentence) {
			break
		}
		at = start
	}
	switch kind := kindOf(p.text[at:]); {
	case kind == Refusal:
		return p.retraction(at)
	case kind == Doubtful, kind == Send && has(opening, no, noOrNot, sequel, asking, deferral, undo, ourUndo):
		return p.doubt(at), true
	case kind == Send:
		return p.sendAfter(at), true
	}
	return Reading{}, false
}

// trailingPhrase reads a command at the end of a sentence of dictation, which is at most a near miss.
func (p parsed) trailingPhrase() (Reading, bool) {
	from := p.ours()
	key := strings.IndexAny(p.text[from:], commands)
	if key < 0 {
		return Reading{}, false
	}
	key += from
	// The phrase starts at the first pause with only fillers after it, or else takes no word that could be dictation.
	at := len(strings.TrimRight(p.text[:key], fillers+"q,~"))
	if pause := strings.IndexAny(p.text[at:key], ",~"); pause >= 0 {
		at += pause + 1
	} else if has(p.text[key:key+1], send, otherSend) || words().handOver.starts(p.after(key)) {
		at = len(strings.TrimRight(p.text[:key], "hg"))
	} else {
		return Reading{}, false // "click submit"
	}
	before := p.before(at)
	switch {
	case at == 0 || before[len(before)-1].then == colon || runsOn(before):
		return Reading{}, false
	case isTrailing(p.text[at:]):
		return p.doubt(at), true
	case kindOf(p.text[at:]) == Refusal && (has(p.text[at:], no, noOrNot) || !p.mayBeStep(at)):
		return p.retraction(at)
	}
	return Reading{}, false
}

// sendAfter reads the sentences after a position as a send, if they are a plain "send it" that can mean nothing else.
func (p parsed) sendAfter(at int) Reading {
	reading := p.doubt(at)
	if command := p.text[at:]; !reading.Step && isSend(command) && !has(command, otherSend) {
		reading.Kind = Send
	}
	return reading
}

func (p parsed) doubt(at int) Reading {
	reading := p.split(Doubtful, at)
	reading.Step = p.mayBeStep(at)
	return reading
}

// mayBeStep reports whether the command at a position could be the last step of the dictation before it.
func (p parsed) mayBeStep(at int) bool {
	if has(p.text[at:], sequel, bareSend, commit, commitOnly) || words().taskWords.occursIn(p.after(at)) {
		return true
	}
	return !isReply(p.text[:at]) && (runsOn(p.before(at)) || !nothingToSend(p.before(at)))
}
