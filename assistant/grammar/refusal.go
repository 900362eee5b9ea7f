package grammar

import "strings"

// loneRefusal reads a turn that is only a refusal. "Stop." and "Don't submit it." are for the agent unless a send is pending.
func (p parsed) loneRefusal() Reading {
	switch {
	case isRetraction(p.text):
		if reply, ok := p.replyToAgent(); ok {
			return Reading{Kind: Refusal, Body: reply.Body, Command: reply.Command}
		}
		return p.command(Refusal)
	case p.refusesUs(0):
		return p.command(Refusal)
	case !p.Pending:
		return p.dictation()
	case strings.ContainsAny(p.text, commands) && p.restricts(0):
		return Reading{Kind: Refusal, Body: p.turn}
	}
	return p.command(Refusal)
}

// refusesUs reports whether the refusal at a position is worded as people speak to Earshot: "wait", "don't send it".
func (p parsed) refusesUs(at int) bool {
	if !strings.ContainsAny(p.text[at:], commands) {
		return isWait(p.text[at:])
	}
	return !p.restricts(at) && !words().taskWords.occursIn(p.after(at))
}

// restricts reports whether the refusal at a position is worded as a rule for the task: "But don't send it.", "Never send it."
func (p parsed) restricts(at int) bool {
	return has(p.text[at:], sequel) || words().standing.occursIn(p.after(at))
}

// retraction reads a send that follows dictation and is taken back: "Add a test. Send it. No, wait."
func (p parsed) retraction(at int) (Reading, bool) {
	command := p.text[at:]
	// "Send it later." may be a task, and "Save. Send. Cancel." a list.
	takenBack := has(command, no, noOrNot, negator, wait, ourUndo) || has(command, cancel, undo) && !p.mayBeStep(at)
	return p.split(Refusal, at), takenBack && isRetraction(command)
}

// refusalBesideDictation reads a refusal of a pending send that opens or closes dictation.
// Wherever it could also be about that dictation, its words stay in the body.
func (p parsed) refusalBesideDictation() (Reading, bool) {
	if !p.Pending {
		return Reading{}, false
	}
	whole := Reading{Kind: Refusal, Body: p.turn}
	tail := p.text[p.ours():]
	if end := strings.IndexAny(tail, ".?,~"); end >= 0 && kindOf(tail[end+1:]) == Refusal {
		if at := p.ours() + end + 1; p.refusesUs(at) && !p.mayBeStep(at) {
			return p.split(Refusal, at), true
		}
		return whole, true
	}
	head := p.text
	if end := strings.IndexAny(head, dictated); end >= 0 {
		head = head[:end]
	}
	head = head[:strings.LastIndexAny(head, ".?,~")+1]
	// Whatever follows "don't send", the user may mean the pending send, which is then better back in the draft.
	return whole, negatesSend(p.text) || isNegated(tail) || kindOf(head) == Refusal && !strings.HasSuffix(strings.TrimRight(head, ".?,~h"), string(negator))
}
