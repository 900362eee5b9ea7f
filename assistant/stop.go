package assistant

import (
	"context"
	"time"

	"earshot/assistant/grammar"
	"earshot/internal/notices"
)

const stopLimit = 10 * time.Second

// stoppable reports whether there is a turn to stop, or is about to be.
func (s *session) stoppable() bool {
	return !s.gone && s.agent != nil && (s.working || s.reported.Working() || s.consent.AwaitsTurn(time.Now()))
}

// stopOrder is orderIn for "stop", which is said first of typing, then of a pending send, and then of the agent's turn.
func (a *Assistant) stopOrder(s *session, t *heardTurn, order grammar.OrderKind) (carryOut func()) {
	switch {
	case order == grammar.StopAgent:
	case a.typing != nil:
		return func() {
			a.stopTyping()
			t.outcome.settle(notices.None)
		}
	case s.consent.Cancellable(t.Started): // most wordings are read as a refusal anyway
		return when(t.Kind == grammar.Dictation, func() {
			a.cancel(s, t.Ended)
			a.conclude(s, t.outcome, notices.SendCancelled.Notice())
		})
	case !t.Hold: // it may be said to anyone
		return nil
	}
	return when(s.stoppable(), func() { a.stop(s, t.Ended, t.outcome) })
}

// stop interrupts the agent's turn. Nothing that was pending may start another, so it is cancelled as of the given time.
func (a *Assistant) stop(s *session, at time.Time, result *outcome) {
	a.cancel(s, at)
	switch {
	case !s.stoppable():
		a.conclude(s, result, notices.NothingToStop.Notice())
	case !s.info.Stops:
		a.conclude(s, result, notices.AgentCannot.Notice())
	default:
		a.tell(s, notices.AgentStopping.Notice())
		agent, alive := s.agent, s.alive
		go func() {
			ctx, cancel := context.WithTimeout(alive, stopLimit)
			defer cancel()
			err := agent.Stop(ctx)
			a.Loop.Post(func() {
				if err != nil {
					a.conclude(s, result, notices.Of(notices.StopFailed.Wrap(err)))
				}
				result.settle(notices.AgentStopping.Notice()) // the agent's own end of turn says that it has stopped
			})
		}()
	}
}
