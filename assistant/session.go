package assistant

import (
	"context"
	"slices"
	"strconv"

	"earshot/agents"
	"earshot/assistant/consent"
	"earshot/assistant/draft"
	"earshot/internal/bounded"
	"earshot/internal/protocol"
)

const (
	recentMessages = 6
	messageExcerpt = 600 // characters
)

// session is everything that belongs to one conversation with an agent.
type session struct {
	// draftID never changes, unlike info.ID, which is empty until there is an agent.
	draftID string
	agent   agents.Session // nil while there is none
	info    agents.Info
	gone    bool
	// spokenName is given when the session appears, and again when its title changes.
	spokenName string
	// names are those that it has had, spokenName among them.
	names []string
	// alive ends the deliveries to an agent that has gone.
	alive context.Context
	end   context.CancelFunc

	draft     *draft.Draft
	undrafted draft.Undrafted
	command   commandWords

	consent consent.Machine
	// offerOutcomes wait for the end of the offer, and deliveryOutcomes for that of the delivery.
	offerOutcomes, deliveryOutcomes outcomes

	// reported is the agent's newest state, and observed the last one that was turned into events.
	reported, observed agents.State
	unfollowed         []agents.Event

	working bool
	// ours is true while the agent works on something that we sent.
	ours bool
	// steered is true once something was sent into the turn that runs.
	steered bool
	// used is true once the user has sent something to it.
	used     bool
	requests []*request
	plan     *protocol.Plan
	recent   []string
	replies  []string
	reply    *protocol.AgentReply
	// unseen is what happened while it was out of focus.
	unseen *news

	note     string
	noteBusy bool
}

func (a *Assistant) newSession() *session {
	a.created++
	s := &session{draftID: "draft-" + strconv.Itoa(a.created)}
	s.draft = draft.New(&a.revisions, func(by draft.Author) { a.draftChanged(s, by) })
	return s
}

func (s *session) state() protocol.SessionState {
	switch {
	case len(s.requests) > 0:
		return protocol.SessionWaiting
	case s.working:
		return protocol.SessionWorking
	default:
		return protocol.SessionIdle
	}
}

// busy is false over a question that has outlived its turn, because the agent then takes a new prompt too.
func (s *session) busy() bool {
	return s.working || slices.ContainsFunc(s.requests, func(r *request) bool { return r.question == nil })
}

// steers reports whether text would reach the turn that runs.
func (s *session) steers() bool { return s.state() == protocol.SessionWorking && s.info.Steers }

// copies reports whether a send goes to the clipboard.
func (s *session) copies() bool { return s.agent == nil || s.info.CopyOnly }

// remember keeps the session's latest messages, for share_context.
func (s *session) remember(speaker, text string) {
	if !draft.Blank(text) {
		s.recent = bounded.Append(s.recent, speaker+": "+bounded.Opening(text, messageExcerpt), recentMessages)
	}
}
