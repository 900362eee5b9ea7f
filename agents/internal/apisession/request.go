package apisession

import (
	"context"
	"slices"
	"time"

	"earshot/agents"
	"earshot/internal/desktop/clipboard"
	"earshot/internal/notices"
)

// Request is something asked of the goroutine that talks to the agent.
type Request struct {
	Session *Session
	// Question is empty if Text is to be submitted.
	Question string
	Labels   [][]string
	Text     string
	// Deadline is the last moment at which the agent may be given it.
	Deadline time.Time

	givenUp <-chan struct{} // closed at the deadline, or when the caller stops waiting
	outcome chan error
}

// Late reports whether the agent must no longer be given the request.
func (r Request) Late() bool {
	select {
	case <-r.givenUp:
		return true
	default:
		return false
	}
}

// Settle gives the request its outcome. Only the first counts.
func (r Request) Settle(err error) {
	select {
	case r.outcome <- err:
	default:
	}
}

// Submit implements agents.Session. An outcome of notices.AgentUnrecognised sends the text to the clipboard.
func (s *Session) Submit(ctx context.Context, text string) (agents.Delivery, error) {
	if !s.Info().CopyOnly {
		err := s.request(ctx, Request{Text: text})
		if notices.CodeOf(err) != notices.AgentUnrecognised {
			return agents.Delivered, err
		}
		s.Degrade()
	}
	return agents.Copied, clipboard.Copy(ctx, text)
}

// Answer implements agents.Session.
func (s *Session) Answer(ctx context.Context, questionID string, labels [][]string) error {
	if questionID == "" {
		return notices.QuestionGone.Err()
	}
	return s.request(ctx, Request{Question: questionID, Labels: labels})
}

func (s *Session) request(ctx context.Context, request Request) error {
	if ctx.Err() != nil { // select alone would choose at random
		return notices.SendFailed.Wrap(ctx.Err())
	}
	handOver, cancel := context.WithTimeout(ctx, agents.HandOverLimit)
	defer cancel()
	request.Deadline, _ = handOver.Deadline()
	request.Session, request.givenUp, request.outcome = s, handOver.Done(), make(chan error, 1)
	select {
	case s.requests <- request:
	case <-s.gone:
		return notices.AgentGone.Err()
	case <-handOver.Done():
		return notices.SendFailed.Wrap(handOver.Err())
	}
	select {
	case err := <-request.outcome:
		return err
	case <-s.gone:
	case <-ctx.Done():
	}
	request.Settle(notices.SendUnknown.Err()) // unless an outcome came at the same moment
	return <-request.outcome
}

// CheckAnswer accepts only labels that an open question offers. question is nil for an approval, or if nothing is open.
func CheckAnswer(question *agents.Question, labels [][]string) error {
	if question == nil {
		return notices.QuestionGone.Err()
	}
	fits := slices.EqualFunc(question.Parts, labels, func(part agents.Part, picked []string) bool {
		foreign := slices.ContainsFunc(picked, func(label string) bool { return !slices.Contains(part.Options, label) })
		return !foreign && (len(picked) == 1 || part.Multiple && len(picked) > 1)
	})
	if !fits || len(labels) == 0 {
		return notices.AnswerInvalid.Err()
	}
	return nil
}
