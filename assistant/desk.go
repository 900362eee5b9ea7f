package assistant

import (
	"earshot/agents"
	"earshot/internal/view"
)

const (
	recentMessages = 6
	messageExcerpt = 600 // characters
)

// desk is everything that belongs to one session.
type desk struct {
	session agents.Session // nil while there is no session
	info    agents.Info
	gone    bool
	// focusedAt orders desks by when they last had focus.
	focusedAt uint64

	draft draft
	send  send
	// heard is the last thing said that is not in the draft.
	heard string
	// interrupted is a dictated command whose countdown was cancelled by more speech.
	interrupted string

	working bool
	// ours is true while the agent works on something that we sent.
	ours       bool
	requests   []*request
	plan       *view.Plan
	seenEvents []string
	heldEvents []agents.Event
	recent     []string

	note     string
	noteBusy bool
}

func (d *desk) state() view.SessionState {
	switch {
	case len(d.requests) > 0:
		return view.SessionWaiting
	case d.working:
		return view.SessionWorking
	default:
		return view.SessionIdle
	}
}

// remember keeps the session's latest messages, for share_context.
func (d *desk) remember(speaker, text string) {
	if !blank(text) {
		d.recent = append(d.recent[max(0, len(d.recent)+1-recentMessages):], speaker+": "+clip(text, messageExcerpt))
	}
}

// clip shortens text to limit characters.
func clip(text string, limit int) string {
	for i := range text {
		if limit--; limit < 0 {
			return text[:i] + "…"
		}
	}
	return text
}
