package assistant

import (
	"cmp"
	"context"
	"errors"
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

func (a *Assistant) deliver(s *session, attempt int, text string) {
	agent, alive, copies := s.agent, s.alive, s.copies()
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
			err = agent.Submit(ctx, text)
		}
		copied := errors.Is(err, agents.ErrCopyOnly)
		switch {
		case copied:
			err = a.copyText(text)
		case notices.CodeOf(err) == notices.AgentScreenUnknown: // still a refusal, so the draft stays
			err = cmp.Or(a.copyText(text), err)
		}
		a.Loop.Post(func() { a.submitted(s, attempt, text, copied, err) })
	}()
}

// copyText is called off the loop.
func (a *Assistant) copyText(text string) error {
	ctx, cancel := context.WithTimeout(context.Background(), consent.AcknowledgeWait)
	defer cancel()
	return a.Copy(ctx, text)
}

func (a *Assistant) submitted(s *session, attempt int, text string, copied bool, err error) {
	switch {
	case notices.CodeOf(err) == notices.SendUnknown:
		a.carryOut(s, s.consent.Lost(attempt))
	case err != nil:
		a.carryOut(s, s.consent.Refused(attempt))
		a.deliveryEnded(s, notices.Of(notices.SendFailed.Wrap(err)))
	default:
		effect, inDraft := s.consent.Acknowledged(attempt)
		a.carryOut(s, effect)
		if inDraft && !s.draft.Sent(text) {
			s.consent.Doubt(text)
		}
		report := notices.Copied.Notice()
		if !copied {
			report, s.ours = notices.Sent.Notice(), true
			s.remember("User", text)
		}
		a.deliveryEnded(s, report)
	}
}

func (a *Assistant) deliveryEnded(s *session, report notices.Notice) {
	a.tell(s, report)
	a.announce(s, topicSend, spokenOutcome(s, report.Code))
	if s.consent.Delivery().State == consent.Delivering {
		return // that was late news of an earlier attempt
	}
	s.deliveryOutcomes.take().settle(report)

	a.Loop.Then(func() { a.observe(s) }) // in a task of its own, so that views see both "sent" and "done"
}

// returnQueued puts a waiting send back into the draft, and reports whether there was one.
func (a *Assistant) returnQueued(s *session) bool {
	effect := s.consent.Dequeue()
	a.carryOut(s, effect)
	return effect.Action == consent.Return
}
