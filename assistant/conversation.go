package assistant

import (
	"slices"
	"time"

	"earshot/assistant/consent"
	"earshot/assistant/grammar"
	"earshot/call"
	"earshot/internal/loop"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// conversation is the assistant's side of one call.
type conversation struct {
	assistant *Assistant
	// session is the one that had focus when the call began. Dictation follows the focus; a voice model cannot.
	session   *session
	call      *call.Call
	voiceOnly bool
	cause     notices.Notice
	// modelDown is true from a failure of the model until its next answer. Meanwhile speech is dictation.
	modelDown bool

	// known is the last revision that the model has surely read.
	known uint64
	typed map[string]*outcome
	last  *heardTurn
	// lastRevision is the draft's revision when the last turn was settled.
	lastRevision uint64
	// heard is the last turn of a call with a voice model, until the next begins.
	heard string
	// waiting are the model's actions that came before the transcript of their turn.
	waiting   []*waitingAction
	announcer announcer
}

type waitingAction struct {
	resume func(*heardTurn)
	timer  loop.Timer
}

// latest returns the last call, until it has closed.
func (a *Assistant) latest() *conversation {
	if len(a.conversations) == 0 {
		return nil
	}
	return a.conversations[len(a.conversations)-1]
}

// modelFor returns the call in which a voice model is working for a session, or nil.
func (a *Assistant) modelFor(s *session) *conversation {
	if c := a.latest(); c != nil && c.session == s && c.drafts() && !c.call.Ending() {
		return c
	}
	return nil
}

// drafts reports whether the call has a voice model that keeps a draft.
func (c *conversation) drafts() bool { return !c.voiceOnly && c.call.Traits().HasModel }

// hearing reports whether the user has begun to say something to a session that has not been judged.
func (a *Assistant) hearing(s *session) bool {
	if s == a.focused && a.Calls.Prerolling() {
		return true
	}
	return slices.ContainsFunc(a.conversations, func(c *conversation) bool { return !c.voiceOnly && c.call.Unjudged(s.draftID) })
}

func (c *conversation) Notice(n notices.Notice) { c.assistant.Notify(n) }

func (c *conversation) ModelFailed(why notices.Notice) {
	a, s := c.assistant, c.session
	if !c.modelDown {
		a.tell(s, why)
	}
	c.modelDown = true
	if err := a.dictate(s, s.undrafted.TakeOpen()); err != nil {
		a.tell(s, notices.Of(err))
	}
}

func (c *conversation) Replied() {
	c.modelDown = false
	if c.drafts() {
		c.session.undrafted.Replied(time.Now())
	}
	// A text model is given only the latest turns, and would rewrite the draft without the words of those before.
	if c.drafts() && c.call.Traits().OwnVoice {
		c.call.Inform(describeDraft(c.session.draft))
	}
}

// Engaged is true while there will be something to say aloud or to hear an answer to.
func (c *conversation) Engaged() bool {
	return !c.voiceOnly && !c.keyOnly() && c.session.ours && c.session.state() == protocol.SessionWorking
}

// keyOnly reports whether this is dictation by the talk key, which nobody thinks of as a call.
func (c *conversation) keyOnly() bool {
	return !c.call.Traits().HasModel && c.call.Mode() == protocol.ModeHold
}

func (c *conversation) Ending(cause notices.Notice) {
	a := c.assistant
	c.cause = cause
	c.announcer.timer.Stop()
	a.carryOut(c.session, c.session.consent.Press(time.Now()))
	if cause.Exists() && (!c.keyOnly() || cause.Failed()) {
		a.Notify(cause)
	}
	if c.call.Mode() == protocol.ModeHandsFree {
		c.soundEnd()
	}
}

func (c *conversation) Closed() {
	a := c.assistant
	c.resumeActions(nil)
	a.conversations = slices.DeleteFunc(a.conversations, func(open *conversation) bool { return open == c })
	if !c.drafts() {
		return
	}
	// What the model never came to goes into the draft. Discussion stays on show outside it.
	take := c.session.undrafted.TakeUnfinished
	if !c.cause.Exists() || c.cause.Code == notices.CallIdleEnded {
		take = c.session.undrafted.TakeOpen
	}
	if err := a.dictate(c.session, take()); err != nil {
		a.tell(c.session, notices.Of(err))
	}
}

func (c *conversation) Turn(turn call.Turn) {
	a := c.assistant
	result, typed := c.typed[turn.ID]
	delete(c.typed, turn.ID)
	if !typed {
		result = &outcome{}
	}
	s := a.withDraft(turn.Session)
	if s == nil { // it closed before a late provider had reported any speech
		s, turn.Late = a.focused, true
	}
	t := a.read(s, turn, result)
	t.toModel, t.tools, t.typed = c.call.Traits().HasModel && !c.modelDown, c.call.Traits().Tools, typed
	a.refreshProject()
	if typed && turn.Late && c.cause.Exists() {
		result.settle(c.cause)
	}
	if t.toModel {
		c.heard = t.text
	}
	if c.voiceOnly {
		result.settle(notices.None)
		return
	}
	if turn.Late && c.cause.Exists() {
		// Only the first cause is reported.
		defer func(cause *protocol.Notice) { a.notice = cause }(a.notice)
	}
	before, withQueued := s.draft.Text(), s.draft.Save().Text
	a.judge(s, t)
	if turn.HeardLocally {
		a.draftHeardLocally(s, turn)
	}
	if turn.LanguageUnclear() && !s.draft.Overflowing() {
		a.askLanguage(s, turn.Readings, before, withQueued)
	}
	if t.Kind != grammar.Empty {
		c.last = t
		result.then(func(notices.Notice) { c.lastRevision = s.draft.Revision() })
	}
	if !c.call.SpeechPending() {
		c.resumeActions(t)
	}
}

// afterTurn calls resume with the next turn that leaves none pending, or with nil if none comes in time.
func (c *conversation) afterTurn(limit time.Duration, resume func(*heardTurn)) {
	action := &waitingAction{resume: resume}
	action.timer.Set(c.assistant.Loop, limit, func() {
		c.waiting = slices.DeleteFunc(c.waiting, func(w *waitingAction) bool { return w == action })
		resume(nil)
	})
	c.waiting = append(c.waiting, action)
}

func (c *conversation) resumeActions(t *heardTurn) {
	waiting := c.waiting
	c.waiting = nil
	for _, action := range waiting {
		action.timer.Stop()
		action.resume(t)
	}
}

// withTurn finds the turn that the model is acting on, which may not have been transcribed yet.
func (c *conversation) withTurn(limit time.Duration, resume func(*heardTurn)) {
	last := c.last
	if last != nil && last.outcome.settled && (time.Since(last.Ended) > consent.Lapse || c.lastRevision != c.session.draft.Revision()) {
		last = nil
	}
	// In a hands-free call the model can act before the provider has even said that anyone spoke.
	unreported := c.call.Mode() == protocol.ModeHandsFree && (last == nil || !last.command)
	if !c.call.SpeechPending() && !unreported {
		resume(last)
		return
	}
	if !c.call.SpeechPending() {
		limit = consent.ModelWait
	}
	c.afterTurn(limit, func(t *heardTurn) {
		if t == nil && !c.call.SpeechPending() {
			t = last
		}
		resume(t)
	})
}
