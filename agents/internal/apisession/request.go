package apisession

import (
	"context"
	"slices"
	"time"

	"earshot/agents"
	"earshot/internal/notices"
)

// Op is the method of agents.Session that a request comes from.
type Op string

// The link sends these spellings to other programs.
const (
	Submit  Op = "submit"
	Answer  Op = "answer"
	Stop    Op = "stop"
	Command Op = "command"
)

// Request is something asked of the goroutine that talks to the agent.
type Request struct {
	Session  *Session
	Op       Op
	Text     string // the prompt, or the command's name
	Question string
	Labels   [][]string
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

// Submit implements agents.Session. An outcome of notices.AgentUnrecognised makes the session copy-only.
func (s *Session) Submit(ctx context.Context, text string) error {
	if s.Info().CopyOnly {
		return agents.ErrCopyOnly
	}
	err := s.request(ctx, Request{Op: Submit, Text: text})
	if notices.CodeOf(err) == notices.AgentUnrecognised {
		s.Degrade()
		return agents.ErrCopyOnly
	}
	return err
}

// Answer implements agents.Session.
func (s *Session) Answer(ctx context.Context, questionID string, labels [][]string) error {
	if questionID == "" {
		return notices.QuestionGone.Err()
	}
	return s.request(ctx, Request{Op: Answer, Question: questionID, Labels: labels})
}

// Stop implements agents.Session. Whether a turn runs is left to the agent's end, which knows it first.
func (s *Session) Stop(ctx context.Context) error {
	if !s.Info().Stops {
		return notices.AgentCannot.Err()
	}
	return s.request(ctx, Request{Op: Stop})
}

// Command implements agents.Session.
func (s *Session) Command(ctx context.Context, name string) error {
	if !slices.Contains(s.State().Commands, name) {
		return notices.AgentCannot.Err()
	}
	return s.request(ctx, Request{Op: Command, Text: name})
}

func (s *Session) request(ctx context.Context, request Request) error {
	select { // checked first, because the select below would choose at random between these and a ready reader
	case <-s.gone:
		return notices.AgentGone.Err()
	case <-ctx.Done():
		return notices.SendFailed.Wrap(ctx.Err())
	default:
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
