package assistant

import (
	"time"

	"earshot/assistant/grammar"
	"earshot/call"
	"earshot/internal/loop"
	"earshot/internal/view"
)

// modelWait is how long the model's request and the user's transcript wait for each other.
const modelWait = 3 * time.Second

// conversation ties one call to the desk that had focus when it began.
type conversation struct {
	*Assistant
	desk      *desk
	call      *call.Call
	voiceOnly bool
	// salvage is true once focus has moved: speech that the model will never draft goes into the draft as it was said.
	salvage bool
	cause   error

	// known is the last revision that the model has surely read.
	known uint64
	typed map[string]*outcome
	last  *heardTurn
	// lastRevision is the draft's revision when the last turn was settled.
	lastRevision uint64
	waiters      []*waiter
	consent      *heldConsent
	announcer    announcer
}

type waiter struct {
	resume func(*heardTurn)
	timer  loop.Timer
}

// heldConsent is a command that waits for the model to draft the words before it.
type heldConsent struct {
	command command
	outcome *outcome
	timer   loop.Timer
}

func newConversation(a *Assistant, voiceOnly bool) *conversation {
	return &conversation{
		Assistant: a, desk: a.focused, voiceOnly: voiceOnly, known: a.focused.draft.revision, typed: map[string]*outcome{},
	}
}

// modelFor returns the call in which a voice model is working for a desk, or nil.
func (a *Assistant) modelFor(d *desk) *conversation {
	if c := a.talk; c != nil && c.desk == d && !c.voiceOnly && !c.call.Ending() && !c.call.Traits().Dictation {
		return c
	}
	return nil
}

func (c *conversation) Stirred() {
	c.dropConsent()
	c.stirred(c.desk)
}

func (c *conversation) Notice(err error) { c.Notify(err) }

// Engaged is true while there will be something to say aloud or to hear an answer to.
func (c *conversation) Engaged() bool {
	keyOnly := c.call.Traits().Dictation && c.call.Mode() == view.ModeHold
	return !c.voiceOnly && !keyOnly && c.desk.ours && c.desk.state() == view.SessionWorking
}

func (c *conversation) Ending(cause error) {
	c.cause = cause
	c.announcer.timer.Stop()
	c.dropConsent()
	c.cancelCountdown(c.desk)
	// Nobody is waiting on a dictation call between presses, so its timing out is no news.
	quiet := c.call.Traits().Dictation && c.call.Mode() == view.ModeHold && toneOf(view.CodeOf(cause)) != view.ToneError
	if cause != nil && !quiet {
		c.Notify(cause)
	}
}

func (c *conversation) Closed() {
	c.wake(nil)
	if c.talk == c {
		c.talk = nil
		if !c.call.Traits().Dictation {
			c.desk.heard = ""
		}
	}
}

func (c *conversation) Turn(turn call.Turn) {
	result, typed := c.typed[turn.ID]
	delete(c.typed, turn.ID)
	if !typed {
		result = &outcome{}
	}
	t, traits := c.read(turn, result), c.call.Traits()
	if typed && turn.Late && c.cause != nil {
		result.settle(c.cause)
	}
	if !traits.Dictation && t.Kind != grammar.Empty {
		c.desk.heard = t.text
	}
	if c.voiceOnly {
		result.settle(nil)
		return
	}
	t.dictates = traits.Dictation || (c.salvage && !turn.Overlapped)
	t.edits = t.dictates || !traits.Tools
	if turn.Late && c.cause != nil {
		// Only the first cause is reported.
		defer func(cause *view.Notice) { c.notice = cause }(c.notice)
	}
	c.judge(c.desk, t)
	if t.Kind != grammar.Empty {
		c.last = t
		result.then(func(*view.Error) { c.lastRevision = c.desk.draft.revision })
	}
	if !c.call.Hearing() {
		c.wake(t)
	}
}

// transcribing reports whether dictated words are on their way into the draft.
func (c *conversation) transcribing() bool {
	return c.call.Traits().Dictation && c.call.Hearing() && !c.call.Held()
}

// afterTurn calls resume with the next turn that leaves none pending, or with nil if none comes in time.
func (c *conversation) afterTurn(limit time.Duration, resume func(*heardTurn)) {
	w := &waiter{resume: resume}
	w.timer.Set(c.Loop, limit, func() {
		w.resume = nil
		resume(nil)
	})
	c.waiters = append(c.waiters, w)
}

func (c *conversation) wake(t *heardTurn) {
	waiters := c.waiters
	c.waiters = nil
	for _, w := range waiters {
		if w.timer.Stop(); w.resume != nil {
			w.resume(t)
		}
	}
}

// withTurn finds the turn that the model is acting on, which may not have been transcribed yet.
func (c *conversation) withTurn(limit time.Duration, resume func(*heardTurn)) {
	last := c.last
	if last != nil && last.outcome.settled && (time.Since(last.Ended) > consentLapse || c.lastRevision != c.desk.draft.revision) {
		last = nil
	}
	// In a hands-free call the model can act before the provider has even said that anyone spoke.
	unreported := c.call.Mode() == view.ModeHandsFree && (last == nil || !last.command)
	if !c.call.Hearing() && !unreported {
		resume(last)
		return
	}
	if !c.call.Hearing() {
		limit = modelWait
	}
	c.afterTurn(limit, func(t *heardTurn) {
		if t == nil && !c.call.Hearing() {
			t = last
		}
		resume(t)
	})
}

func (c *conversation) awaitDraft(cmd command, result *outcome) {
	c.dropConsent()
	c.consent = &heldConsent{command: cmd, outcome: result}
	c.consent.timer.Set(c.Loop, modelWait, c.useConsent)
	if c.desk.draft.rewritten.After(cmd.turn.Started) {
		c.useConsent()
	}
}

// useConsent goes on with a held command, now that the model has had its say.
func (c *conversation) useConsent() {
	if held := c.takeConsent(); held != nil {
		held.command.modelDrafted = c.desk.draft.revision == c.known
		c.authorise(c.desk, held.command, held.outcome)
	}
}

func (c *conversation) dropConsent() {
	if held := c.takeConsent(); held != nil {
		c.conclude(held.outcome, view.SendCancelled.Err())
	}
}

func (c *conversation) takeConsent() *heldConsent {
	held := c.consent
	if c.consent = nil; held != nil {
		held.timer.Stop()
	}
	return held
}
