package terminal

import (
	"context"
	"time"

	"earshot/agents"
	"earshot/agents/internal/screen"
	"earshot/agents/link"
	"earshot/internal/notices"
)

const (
	// stopLimit keeps a stop that was held up from ending a later turn.
	stopLimit = 5 * time.Second
	// escapeGap keeps two Escapes apart, which together would open the agent's rewind menu.
	escapeGap = 1500 * time.Millisecond
)

// Stop has the agent's mod end the turn, or else presses Escape.
func (s *session) Stop(ctx context.Context) error {
	ctx, cancel := s.whileAlive(ctx)
	defer cancel()
	ctx, stopWaiting := context.WithTimeout(ctx, stopLimit)
	defer stopWaiting()
	var err error
	switch mod, terminal := s.mod(), s.terminal(); {
	case mod != nil:
		err = s.stopByMod(ctx, mod)
	case terminal != nil:
		err = s.stopByEscape(ctx, terminal)
	default:
		err = notices.AgentCannot.Err()
	}
	switch notices.CodeOf(err) {
	case "", notices.NothingToStop, notices.AgentCannot, notices.AgentGone:
		return err
	default:
		return &notices.Error{Code: notices.StopFailed, Cause: err}
	}
}

// stoppable fails unless the agent's own loop is in a turn. No interrupt reaches work that goes on in the background.
func (s *session) stoppable() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case !s.turns.running:
		return notices.NothingToStop.Err()
	case s.turns.background:
		return notices.AgentCannot.Err()
	}
	return nil
}

func (s *session) stopByMod(ctx context.Context, mod *link.Mod) error {
	if err := s.running(); err != nil {
		return err
	}
	// The mod would still take a stop for a moment after the hook that ends a turn.
	if err := s.stoppable(); notices.CodeOf(err) == notices.NothingToStop {
		return err
	}
	turn := s.State().Turn().Number
	err := retry(ctx, stopLimit, func() (bool, error) {
		err := mod.Ask(ctx, link.Stop, "", stopLimit)
		if notices.CodeOf(err) != notices.NothingToStop || s.State().Turn().Number != turn {
			return false, err
		}
		// The prompt hook comes just before the turn that the mod can stop.
		why := s.stoppable()
		if why != nil {
			return false, why
		}
		return true, err
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	if err == nil && s.turns.running && s.State().Turn().Number == turn {
		s.turns.finish(agents.Event{Kind: agents.TurnInterrupted}) // no hook tells of it
	}
	return err
}

// stopByEscape presses the key once, or twice in vim's insert mode, just after it has seen the agent at work or waiting in its turn.
// In a dialog the key refuses. The journal then shows that the turn is over.
func (s *session) stopByEscape(ctx context.Context, terminal screen.Terminal) error {
	leftInsertMode := false
	return retry(ctx, stopLimit, func() (bool, error) {
		if err := s.stoppable(); err != nil {
			return false, err
		}
		seen, err := s.look(ctx, terminal)
		if err != nil {
			return false, err
		}
		c, endsTurn := s.claimEscape(seen)
		if endsTurn {
			return false, terminal.Press(ctx, screen.Escape)
		}
		if c.Inserting && !leftInsertMode {
			leftInsertMode = true
			s.mu.Lock()
			s.escapedAt = time.Now() // a second one that came sooner would only clear the composer
			s.mu.Unlock()
			err = terminal.Press(ctx, screen.Escape)
		}
		return err == nil, notices.StopFailed.Wrap(err)
	})
}

// claimEscape reports whether Escape would now end the turn, and if so notes that it is pressed.
func (s *session) claimEscape(seen screen.Screen) (c Composer, endsTurn bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c = s.agent.Composer(s.journal, seen)
	inTurn := c.State == Working || (c.State == Dialog && len(s.turns.open) > 0)
	if !inTurn || c.Inserting || time.Since(s.escapedAt) < escapeGap {
		return c, false
	}
	s.escapedAt, s.stoppedPrompt = time.Now(), s.turns.prompt
	return c, true
}

// isStoppedPrompt reports whether the composer holds just the prompt that the agent put back after our Escape.
func (s *session) isStoppedPrompt(c Composer) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.stoppedPrompt != "" && c.holds(s.stoppedPrompt)
}

// clearComposer deletes a line at a time. The key that clears it whole would quit the agent if it came twice.
func (s *session) clearComposer(ctx context.Context, terminal screen.Terminal) error {
	key, next := screen.DeleteAhead, screen.DeleteBack // in turn, as vim's normal mode keeps the cursor before the last letter
	return retry(ctx, drawWait, func() (bool, error) {
		c, err := s.composer(ctx, terminal)
		if err != nil || c.Text == "" {
			return temporary(err), err
		}
		key, next = next, key
		if err := terminal.Press(ctx, key); err != nil {
			return false, notices.SendFailed.Wrap(err)
		}
		return true, notices.AgentPromptInUse.Err()
	})
}
