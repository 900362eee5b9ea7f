package assistant

import (
	"context"
	"slices"

	"earshot/agents"
	"earshot/assistant/grammar"
	"earshot/internal/notices"
)

// commandNamed returns the agent's slash command that an order names, if there is one.
func (s *session) commandNamed(order grammar.Order) string {
	commands := s.observed.Commands
	if at := slices.IndexFunc(commands, order.Spells); at >= 0 && !s.gone {
		return commands[at]
	}
	return ""
}

// runCommand is reached only with the user's consent to the slash command.
func (a *Assistant) runCommand(s *session, name string, result *outcome) {
	agent, noticed := s.agent, a.notices
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), agents.HandOverLimit)
		defer cancel()
		err := agent.Command(ctx, name)
		a.Loop.Post(func() {
			if err == nil && (name == "clear" || name == "new") {
				s.recent, s.replies, s.reply = nil, nil, nil // what the agent has forgotten is neither read out nor shared
			}
			report := notices.Sent.Noticef("/%s", name)
			switch {
			case err != nil:
				a.conclude(s, result, notices.Of(notices.SendFailed.Wrap(err)))
			case a.notices == noticed:
				a.conclude(s, result, report)
			default: // a quick agent has newer news
				result.settle(report)
			}
		})
	}()
}
