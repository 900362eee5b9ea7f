package terminal

import (
	"context"
	"encoding/json"
	"io"
	"time"

	"earshot/agents"
	"earshot/agents/internal/screen"
	"earshot/internal/notices"
)

// Answer returns once the agent has moved on from the question.
func (s *session) Answer(ctx context.Context, questionID string, labels [][]string) error {
	if !s.typing.TryLock() {
		return notices.AgentBusy.Err()
	}
	defer s.typing.Unlock()
	ctx, cancel := s.whileAlive(ctx)
	defer cancel()
	r, hook := s.question(questionID)
	if r == nil {
		return notices.QuestionGone.Err()
	}
	if err := r.Question.Check(labels); err != nil {
		return err
	}
	var err error
	switch keys, byKeys := s.agent.(KeyAnswerer); {
	case hook != nil:
		err = json.NewEncoder(hook).Encode(labels)
	case byKeys && s.terminal() != nil:
		ctx, stopTyping := context.WithTimeout(ctx, agents.HandOverLimit)
		defer stopTyping()
		err = keys.Answer(ctx, s.keysFor(s.terminal(), r), *r.Question, labels)
	default:
		err = notices.AnswerNotTaken.Err()
	}
	if err != nil {
		return notices.AnswerNotTaken.Wrap(err)
	}
	ctx, stopWaiting := context.WithTimeout(ctx, drawWait)
	defer stopWaiting()
	closed := awaitClosed(ctx, r.closed)
	switch {
	case s.alive.Err() != nil:
		return notices.AgentGone.Err()
	case !closed:
		return notices.AnswerNotTaken.Err()
	}
	return nil
}

func (s *session) question(id string) (*request, io.Writer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range s.turns.open {
		if r.ID == id && r.Question != nil {
			return r, r.hook
		}
	}
	return nil, nil
}

// keysFor presses keys only while the request is open and the screen shows what the key is meant for.
func (s *session) keysFor(terminal screen.Terminal, r *request) Press {
	return func(ctx context.Context, key screen.Key, when func(screen.Screen) bool) error {
		err := retry(ctx, drawWait, func() (bool, error) {
			// Seen twice, so that it is not the last frame of a dialog that is closing.
			for _, pause := range []time.Duration{0, keyPause} {
				time.Sleep(pause)
				seen, err := s.look(ctx, terminal)
				if open, _ := s.question(r.ID); open == nil {
					return false, notices.QuestionGone.Err()
				}
				if err != nil {
					return false, err
				}
				if !when(seen) {
					return true, notices.AnswerNotTaken.Err()
				}
			}
			return false, nil
		})
		if err != nil {
			return err
		}
		return terminal.Press(ctx, key)
	}
}
