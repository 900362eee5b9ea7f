package assistant

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"earshot/agents"
	"earshot/assistant/consent"
	"earshot/internal/notices"
)

const (
	// lateAcknowledgement is how long an agent's acknowledgement is listened for, long after the user was told "unknown".
	lateAcknowledgement = time.Hour
	// saveWait is as long as a slow disk or keyring can delay a send.
	saveWait = time.Second
)

func (a *Assistant) deliver(s *session, effect consent.Effect) {
	alive, copies, text := s.alive, s.copies(), effect.Request.Text
	handOver, success := s.route(effect.Request)
	// That the text may have arrived is saved before it can be so, or a crash could lead to a second send unasked.
	a.save()
	written := a.written
	go func() {
		if written != nil { // or else what was restored says so already
			select {
			case <-written:
			case <-time.After(saveWait):
			}
		}
		err := agents.ErrCopyOnly
		if !copies {
			ctx, cancel := context.WithTimeout(alive, lateAcknowledgement)
			defer cancel()
			err = handOver(ctx)
		}
		switch {
		case errors.Is(err, agents.ErrCopyOnly):
			err, success = a.copyText(text), notices.Copied.Notice()
		case notices.CodeOf(err) == notices.AgentScreenUnknown: // still a refusal, so the draft stays
			err = cmp.Or(a.copyText(text), err)
		}
		a.Loop.Post(func() { a.submitted(s, effect, success, err) })
	}()
}

// route returns the call that gives a request to the agent, off the loop, and what its success is called.
func (s *session) route(r consent.Request) (handOver func(context.Context) error, success notices.Notice) {
	agent := s.agent
	if r.Question != "" {
		labels := s.question().answeredBy(r.Text)
		return func(ctx context.Context) error { return agent.Answer(ctx, r.Question, labels) }, notices.Answered.Notice()
	}
	success = notices.Sent.Notice()
	if s.steers() {
		success = notices.Sent.Noticef("It steers the running turn at its next step.")
	}
	return func(ctx context.Context) error {
		err := agent.Submit(ctx, r.Text)
		typed, found := errors.AsType[agents.HalfTyped](err)
		if appender, can := agent.(agents.Appender); can && found && r.Typed != "" && string(typed) == r.Typed {
			return appender.Append(ctx, r.Typed, r.Text)
		}
		return err
	}, success
}

// copyText is called off the loop.
func (a *Assistant) copyText(text string) error {
	ctx, cancel := context.WithTimeout(context.Background(), consent.AcknowledgeWait)
	defer cancel()
	return a.Copy(ctx, text)
}

func (a *Assistant) submitted(s *session, sent consent.Effect, success notices.Notice, err error) {
	r := sent.Request
	switch {
	case notices.CodeOf(err) == notices.SendUnknown:
		a.carryOut(s, s.consent.Lost(sent.Attempt))
	case err != nil:
		a.carryOut(s, s.consent.Refused(sent.Attempt))
		a.deliveryEnded(s, a.refusal(s, r, err))
	default:
		effect, inDraft := s.consent.Acknowledged(sent.Attempt, time.Now())
		a.carryOut(s, effect)
		// An undo, or a queue that came back, can leave a second copy in the draft.
		if inDraft && (!s.draft.Sent(r.Text) || strings.Contains(s.draft.Text(), strings.TrimSpace(r.Text))) {
			s.consent.Doubt(r.Text)
		}
		a.history.add(s, r.Text)
		if success.Code == notices.Copied {
			s.consent.TurnSeen(time.Now()) // none follows, so nothing must queue for it
		} else {
			s.ours, s.used, s.steered = true, true, s.steered || s.steers() && r.Question == ""
			s.remember("User", r.Text)
		}
		a.closeRequests(s, func(open *request) bool { return open.id == r.Question })
		a.deliveryEnded(s, success)
	}
}

// refusal says why the agent took nothing. If the user's own typing was in the way, it asks whether to send both.
func (a *Assistant) refusal(s *session, r consent.Request, err error) notices.Notice {
	typed, found := errors.AsType[agents.HalfTyped](err)
	if !found || s != a.focused || a.hasOffer(s) || s.draft.Text() != r.Text {
		return notices.Of(notices.SendFailed.Wrap(err))
	}
	r.Revision, r.Typed = s.draft.Revision(), string(typed)
	s.consent.Ask(r, false, a.facts(s))
	return notices.AgentPromptInUse.Noticef("say “yes” or press Send to add your words to it and send both")
}

func (a *Assistant) deliveryEnded(s *session, report notices.Notice) {
	a.tellOfSend(s, report)
	a.announce(s, topicSend, spokenOutcome(s, report.Code))
	if s.consent.Delivery().State == consent.Delivering {
		return // that was late news of an earlier attempt
	}
	s.deliveryOutcomes.take().settle(report)

	a.Loop.Then(func() { a.observe(s) }) // in a task of its own, so that views see both "sent" and "done"
}
