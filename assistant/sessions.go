package assistant

import (
	"context"
	"slices"
	"time"

	"earshot/agents"
	"earshot/assistant/consent"
	"earshot/internal/notices"
)

// Attach takes a new agent session in. It is called off the loop, and reads the session's states until it is gone.
func (a *Assistant) Attach(agent agents.Session) {
	go func() {
		var s *session
		// An agent that comes back under its old id takes the session over, and the old one's states are then ignored.
		post := func(act func()) {
			a.Loop.Post(func() {
				if s.agent == agent {
					act()
				}
			})
		}
		a.Loop.Post(func() { s = a.opened(agent) })
		for state := range agent.States() {
			post(func() {
				s.reported = state
				a.observe(s)
			})
		}
		post(func() { a.closed(s) })
	}()
}

func (a *Assistant) opened(agent agents.Session) *session {
	info, left := agent.Info(), a.focused
	s := a.find(info.ID)
	switch {
	case s != nil:
		a.detach(s)
	case left.info.ID == "" && !info.Headless && info.Host == "":
		// What was drafted with no session was meant for this one. Consent to copy it was not.
		s = left
		a.carryOut(s, s.consent.Revoke(time.Now()))
		a.sessions = append(a.sessions, s)
	default:
		s = a.newSession()
		a.sessions = append(a.sessions, s)
	}
	inherits := s.info.ID == "" && s == left
	keepsName := s.spokenName != "" && s.info.Title == info.Title
	s.agent, s.info, s.gone = agent, info, false
	s.reported, s.observed, s.unfollowed = agents.State{Info: info}, agents.State{}, nil
	s.alive, s.end = context.WithCancel(context.Background())
	if info.Host == "" {
		a.focus.meet(info.ID)
	}
	if !keepsName {
		a.name(s)
	}
	switch {
	case inherits:
		a.moveCall()
	case s == left:
		a.Retract(notices.AgentGone)
	case info.Headless && info.ID != a.focus.picked:
	case info.Host != "":
		a.farOpened(s)
	case left.agent == nil || left.gone || a.focus.rank(info.ID) < a.focus.rank(left.info.ID):
		a.setFocus(s)
	}
	a.offerLeftDraft(s)
	return s
}

// offerLeftDraft tells of a closed session's draft when the given one has come into focus, and stops once there is none.
func (a *Assistant) offerLeftDraft(opened *session) {
	left := a.focus.lastUsed(slices.DeleteFunc(slices.Clone(a.sessions), func(s *session) bool { return !s.gone || s.draft.Empty() }))
	switch {
	case left == nil:
		a.Retract(notices.DraftWaiting)
	case opened == a.focused:
		a.Notify(notices.DraftWaiting.Noticef("Its id is %s.", left.info.ID))
	}
}

// detach ends all that depended on a session's agent.
func (a *Assistant) detach(s *session) {
	a.cancel(s, time.Now())
	a.endTurn(s)
	if s.end != nil {
		s.end()
	}
}

func (a *Assistant) closed(s *session) {
	s.gone = true
	a.detach(s)
	s.unseen = nil
	if s == a.focused {
		a.report(s, news{about: topicTurn, notice: notices.AgentGone.Notice(), spoken: s.info.Agent + " has exited."})
	}
}

// everySession includes the focused one even if it has no agent.
func (a *Assistant) everySession(yield func(*session) bool) {
	if a.focused.info.ID == "" && !yield(a.focused) {
		return
	}
	slices.Values(a.sessions)(yield)
}

func (a *Assistant) find(id string) *session {
	if i := slices.IndexFunc(a.sessions, func(s *session) bool { return s.info.ID == id }); i >= 0 {
		return a.sessions[i]
	}
	return nil
}

func (a *Assistant) withDraft(id string) *session {
	for s := range a.everySession {
		if s.draftID == id {
			return s
		}
	}
	return nil
}

// forgetClosed drops the sessions that are gone and left nothing behind.
func (a *Assistant) forgetClosed() {
	a.sessions = slices.DeleteFunc(a.sessions, func(s *session) bool {
		return s.gone && s.draft.Empty() && !s.undrafted.Any() && s.note == "" && s.consent.Delivery().State == consent.Idle && !a.hearing(s)
	})
	if s := a.focused; s.gone && !slices.Contains(a.sessions, s) {
		notice := a.notice
		next := a.focus.lastUsed(slices.DeleteFunc(slices.Clone(a.sessions), func(s *session) bool {
			return s.gone || s.info.Headless || s.info.Host != "" && !slices.Contains(a.focus.order, s.info.ID)
		}))
		if next == nil {
			next = a.newSession()
		}
		a.setFocus(next)
		if notice != nil {
			a.notice = notice
		}
	}
}
