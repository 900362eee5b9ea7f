package terminal

import (
	"context"
	"slices"

	"earshot/agents"
	"earshot/agents/internal/screen"
	"earshot/agents/link"
	"earshot/internal/notices"
)

// Submit gives text to the agent's mod, or else pastes it.
func (s *session) Submit(ctx context.Context, text string) error {
	ctx, cancel := s.whileAlive(ctx)
	defer cancel()
	prompt := literal(text, s.agent.Commands())
	if prompt == "" {
		return notices.DraftEmpty.Err()
	}
	if tried, err := s.askMod(ctx, link.Submit, prompt); tried {
		return err
	}
	return s.submitByPaste(ctx, "", prompt)
}

// Append implements agents.Appender.
func (s *session) Append(ctx context.Context, typed, text string) error {
	ctx, cancel := s.whileAlive(ctx)
	defer cancel()
	addition := literal(text, agents.Commands{})
	if addition == "" {
		return notices.DraftEmpty.Err()
	}
	if !s.appendable(typed) {
		return notices.AgentPromptInUse.Err()
	}
	return s.submitByPaste(ctx, typed, " "+addition)
}

// appendable reports whether what the user has typed is the start of a prompt, and not of a command.
func (s *session) appendable(typed string) bool {
	return screen.Squeeze(typed) != "" && agents.Commands{Prefixes: s.agent.Commands().Prefixes}.Escape(typed) == typed
}

// Command runs a slash command through the agent's mod, or else types it.
func (s *session) Command(ctx context.Context, name string) error {
	ctx, cancel := s.whileAlive(ctx)
	defer cancel()
	if !slices.Contains(s.State().Commands, name) {
		return notices.AgentCannot.Err()
	}
	if tried, err := s.askMod(ctx, link.Command, name); tried {
		return err
	}
	terminal := s.terminal()
	if terminal == nil {
		return notices.AgentCannot.Err()
	}
	if err := s.enter(ctx, terminal, "", "/"+name, func() {}); err != nil {
		if notices.CodeOf(err) == notices.AgentPromptInUse {
			return notices.AgentPromptInUse.Err() // a command cannot be added to typed text
		}
		return err
	}
	// No hook tells of a command, so it counts as taken once it has left the composer.
	return retry(ctx, drawWait, func() (bool, error) {
		if c, _ := s.composer(ctx, terminal); screen.Squeeze(c.Text) == "/"+name {
			return true, notices.SendUnknown.Err()
		}
		return false, nil
	})
}

// askMod reports false if there is no mod or the agent is closed to it. Only then may the same thing be typed.
func (s *session) askMod(ctx context.Context, op link.Op, text string) (tried bool, err error) {
	mod := s.mod()
	if mod == nil || !mod.Submits {
		return false, nil
	}
	if err := s.running(); err != nil {
		return true, err
	}
	err = mod.Ask(ctx, op, text, agents.HandOverLimit)
	if notices.CodeOf(err) == notices.SendFailed && s.running() != nil {
		return true, s.running()
	}
	return notices.CodeOf(err) != notices.AgentCannot, err
}

// running fails for an agent that has ended, or that Ctrl-Z has suspended.
func (s *session) running() error {
	switch now, alive := s.process.Again(); {
	case !alive:
		return notices.AgentGone.Err()
	case now.Stopped:
		return notices.AgentNotInFront.Err()
	}
	return nil
}

// submitByPaste enters text after what is typed, and waits for the agent's prompt hook to quote the two.
func (s *session) submitByPaste(ctx context.Context, typed, text string) error {
	terminal := s.terminal()
	if terminal == nil {
		return agents.ErrCopyOnly
	}
	r := &receipt{typed + text, make(chan struct{})}
	defer s.stopExpecting(r)
	if err := s.enter(ctx, terminal, typed, text, func() { s.expect(r) }); err != nil {
		return err
	}
	if !awaitClosed(ctx, r.arrived) {
		return notices.SendUnknown.Err()
	}
	return nil
}
