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

// enter pastes text after what is typed and presses Enter, once, and only just after it has seen those two alone in the composer.
func (s *session) enter(ctx context.Context, terminal screen.Terminal, typed, text string, beforeEnter func()) error {
	if !s.typing.TryLock() {
		return notices.AgentBusy.Err()
	}
	defer s.typing.Unlock()
	ctx, cancel := context.WithTimeout(ctx, agents.HandOverLimit)
	defer cancel()
	c, err := s.awaitPrompt(ctx, terminal, typed)
	if err != nil {
		return err
	}
	// The space closes a list of @ completions and disarms a last backslash, either of which would take the Enter.
	if err := cmp.Or(s.paste(ctx, terminal, typed, s.agent.Pastes(text+" ")), ctx.Err()); err != nil {
		if gone := s.inFront(); notices.CodeOf(gone) == notices.AgentGone {
			return gone
		}
		return &notices.Error{Code: notices.SendNotEntered, Cause: err}
	}
	beforeEnter()
	if err := terminal.Press(ctx, cmp.Or(c.SubmitKey, screen.Enter)); err != nil {
		slog.Warn("Enter may not have reached the agent", "error", err) // only its hook can tell
	}
	return nil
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

// awaitPrompt waits until the agent takes a prompt, and fails unless its composer holds just typed.
func (s *session) awaitPrompt(ctx context.Context, terminal screen.Terminal, typed string) (c Composer, err error) {
	err = retry(ctx, readyWait, func() (again bool, err error) {
		c, err = s.composer(ctx, terminal)
		return temporary(err), err
	})
	switch whole := c.CursorAtEnd && !c.Clipped && !c.Folded; {
	case err != nil || (c.Text == "" && typed == ""):
		return c, err
	case typed == "" && s.isStoppedPrompt(c):
		return c, s.clearComposer(ctx, terminal)
	case typed == "" && whole && s.appendable(c.Text):
		return c, &notices.Error{Code: notices.AgentPromptInUse, Cause: agents.HalfTyped(c.Text)}
	case !whole || !SameText(c.Text, typed) || typed == "":
		return c, notices.AgentPromptInUse.Err()
	}
	return c, nil
}

// paste returns once Enter would submit typed, the pastes and nothing else.
func (s *session) paste(ctx context.Context, terminal screen.Terminal, typed string, pastes []string) error {
	for _, text := range pastes {
		if err := cmp.Or(s.inFront(), ctx.Err()); err != nil {
			return err
		}
		if err := terminal.Paste(ctx, text); err != nil {
			return err
		}
	}
	c, err := s.awaitPasted(ctx, terminal, typed, pastes)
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
	_, err = s.awaitPasted(ctx, terminal, typed, pastes)
	return err
}

// awaitPasted waits to see typed and the pastes, alone in the prompt, twice running.
func (s *session) awaitPasted(ctx context.Context, terminal screen.Terminal, typed string, pastes []string) (c Composer, err error) {
	want, seenBefore := typed+strings.Join(pastes, ""), false
	err = retry(ctx, drawWait, func() (bool, error) {
		if seenBefore {
			time.Sleep(keyPause)
		}
		c, err = s.composer(ctx, terminal)
		holds := err == nil && (c.holds(want) || (len(pastes) == 1 && c.Folded && SameText(c.BeforeFold, typed)))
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
