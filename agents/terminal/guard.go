package terminal

import (
	"cmp"
	"context"
	"log/slog"
	"strings"
	"time"
	"unicode"

	"earshot/agents"
	"earshot/agents/internal/screen"
	"earshot/internal/notices"
)

const (
	// readyWait covers an agent that is still running its last hooks or drawing its first screen.
	readyWait = 3 * time.Second
	// drawWait is how long an agent may take to show a paste or a question.
	drawWait  = 8 * time.Second
	lookPause = 40 * time.Millisecond
	// keyPause keeps a key apart from what came before, as agents take a burst for a paste.
	keyPause = 60 * time.Millisecond
)

// Submit enters text, and waits for the agent's prompt hook to quote it.
func (s *session) Submit(ctx context.Context, text string) error {
	ctx, cancel := s.whileAlive(ctx)
	defer cancel()
	terminal := s.terminal()
	if terminal == nil || s.Info().Headless {
		return agents.ErrCopyOnly
	}
	prompt := literal(text, s.agent.Commands())
	if prompt == "" {
		return notices.DraftEmpty.Err()
	}
	r, err := s.enter(ctx, terminal, prompt)
	if err != nil {
		return err
	}
	defer s.stopExpecting(r)
	if !awaitClosed(ctx, r.arrived) {
		return notices.SendUnknown.Err()
	}
	return nil
}

// enter pastes a prompt and presses Enter, once, and only just after it has seen that prompt alone in the composer.
func (s *session) enter(ctx context.Context, terminal screen.Terminal, prompt string) (*receipt, error) {
	if !s.typing.TryLock() {
		return nil, notices.AgentBusy.Err()
	}
	defer s.typing.Unlock()
	ctx, cancel := context.WithTimeout(ctx, agents.HandOverLimit)
	defer cancel()
	if err := s.awaitEmptyPrompt(ctx, terminal); err != nil {
		return nil, err
	}
	// The space closes a list of @ completions and disarms a last backslash, either of which would take the Enter.
	if err := cmp.Or(s.paste(ctx, terminal, s.agent.Pastes(prompt+" ")), ctx.Err()); err != nil {
		if gone := s.inFront(); notices.CodeOf(gone) == notices.AgentGone {
			return nil, gone
		}
		return nil, &notices.Error{Code: notices.SendNotEntered, Cause: err}
	}
	r := s.expect(prompt)
	if err := terminal.Press(ctx, screen.Enter); err != nil {
		slog.Warn("Enter may not have reached the agent", "error", err) // only its hook can tell
	}
	return r, nil
}

// literal makes text safe to paste: nothing in it can end the paste, and it does not start as a command does.
func literal(text string, commands agents.Commands) string {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	text = strings.TrimSpace(strings.Map(func(r rune) rune {
		if (unicode.IsControl(r) && r != '\n' && r != '\t') || r == '\uFEFF' {
			return -1
		}
		return r
	}, text))
	return commands.Escape(text)
}

func (s *session) whileAlive(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(s.alive, cancel)
	return ctx, func() { stop(); cancel() }
}

// inFront fails unless the agent is the one that reads its terminal. Otherwise a shell does.
func (s *session) inFront() error {
	switch now, alive := s.process.Again(); {
	case !alive:
		return notices.AgentGone.Err()
	case now.Stopped || !now.Foreground:
		return notices.AgentNotInFront.Err()
	}
	return nil
}

// look returns the screen if it is the agent's.
func (s *session) look(ctx context.Context, terminal screen.Terminal) (screen.Screen, error) {
	seen, err := terminal.Look(ctx)
	switch front := s.inFront(); {
	case front != nil:
		return seen, front
	case err != nil:
		return seen, notices.SendFailed.Wrap(err)
	case seen.Covered:
		return seen, notices.AgentNotInFront.Err()
	}
	return seen, nil
}

// composer returns the agent's prompt if the screen, the journal and the hooks all say that it takes one.
func (s *session) composer(ctx context.Context, terminal screen.Terminal) (Composer, error) {
	seen, err := s.look(ctx, terminal)
	if err != nil {
		return Composer{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch c := s.agent.Composer(s.journal, seen); {
	case c.State == Dialog || len(s.turns.open) > 0:
		return c, notices.AgentDialogOpen.Err()
	case c.State == Working || s.turns.running:
		return c, notices.AgentBusy.Err()
	case c.State == OtherMode:
		return c, notices.AgentPromptInUse.Err()
	case c.State != Ready:
		return c, notices.AgentScreenUnknown.Err()
	default:
		return c, nil
	}
}

// temporary reports whether a refusal may be over in a moment.
func temporary(err error) bool {
	return notices.CodeOf(err) == notices.AgentBusy || notices.CodeOf(err) == notices.AgentScreenUnknown
}

func (s *session) awaitEmptyPrompt(ctx context.Context, terminal screen.Terminal) error {
	return retry(ctx, readyWait, func() (bool, error) {
		c, err := s.composer(ctx, terminal)
		if err == nil && c.Text != "" {
			err = notices.AgentPromptInUse.Err()
		}
		return temporary(err), err
	})
}

// paste returns once Enter would submit the pastes and nothing else.
func (s *session) paste(ctx context.Context, terminal screen.Terminal, pastes []string) error {
	for _, text := range pastes {
		if err := cmp.Or(s.inFront(), ctx.Err()); err != nil {
			return err
		}
		if err := terminal.Paste(ctx, text); err != nil {
			return err
		}
	}
	c, err := s.awaitPasted(ctx, terminal, pastes)
	if err != nil || !c.PasteTakesEnter {
		return err
	}
	// Enter would still count as part of the paste, and no fixed pause is safe on a busy machine.
	// So type a space and wait until it is drawn, which shows that the agent has finished with the paste.
	before, err := s.look(ctx, terminal)
	if err != nil {
		return err
	}
	if err := terminal.Press(ctx, " "); err != nil {
		return err
	}
	_ = retry(ctx, readyWait, func() (bool, error) {
		now, err := s.look(ctx, terminal)
		return err == nil && now.CursorColumn == before.CursorColumn, nil
	})
	_, err = s.awaitPasted(ctx, terminal, pastes)
	return err
}

// awaitPasted waits to see the pastes, alone in the prompt, twice running.
func (s *session) awaitPasted(ctx context.Context, terminal screen.Terminal, pastes []string) (c Composer, err error) {
	want, seenBefore := screen.Squeeze(strings.Join(pastes, "")), false
	err = retry(ctx, drawWait, func() (bool, error) {
		if seenBefore {
			time.Sleep(keyPause)
		}
		c, err = s.composer(ctx, terminal)
		got := screen.Squeeze(c.Text)
		holds := err == nil && c.Text != "" && (got == want || (c.Folded && len(pastes) == 1) || (c.Clipped && strings.HasSuffix(want, got)))
		if holds && seenBefore {
			return false, nil
		}
		seenBefore = holds
		if err != nil {
			return temporary(err), err
		}
		return true, notices.AgentPromptInUse.Err()
	})
	return c, err
}

// retry calls try for as long as it asks for that and time is left, and returns its last error.
func retry(ctx context.Context, limit time.Duration, try func() (again bool, err error)) error {
	for deadline := time.Now().Add(limit); ; time.Sleep(lookPause) {
		if again, err := try(); !again || ctx.Err() != nil || time.Now().After(deadline) {
			return err
		}
	}
}

// awaitClosed waits for done to close, and prefers that to an end of the wait that came with it.
func awaitClosed(ctx context.Context, done <-chan struct{}) bool {
	select {
	case <-done:
	case <-ctx.Done():
	}
	select {
	case <-done:
		return true
	default:
		return false
	}
}

func (s *session) Stop(context.Context) error { return notices.AgentCannot.Err() }

func (s *session) Command(context.Context, string) error { return notices.AgentCannot.Err() }
