package tracker

import (
	"cmp"
	"slices"
	"strings"

	"earshot/agents"
	"earshot/agents/acp/internal/wire"
	"earshot/agents/internal/apisession"
)

// slashCommands are those that we run if the agent offers them. None changes a permission.
var slashCommands = []string{"clear", "compact", "compress", "new"}

// describe takes the updates that are about the session, and not about a turn.
func (s *session) describe(u wire.Update) {
	switch {
	case u.Kind == wire.CommandList && s.t.writable:
		offered := slices.DeleteFunc(slices.Clone(slashCommands), func(name string) bool {
			return !slices.Contains(u.Commands, struct{ Name string }{name})
		})
		if !slices.Equal(offered, s.state.Commands) {
			s.publish(func(state *agents.State) { state.Commands = offered })
		}
	case u.Kind == wire.SessionInfo && !s.isPlaceholder(u.Title):
		s.publish(func(state *agents.State) { state.Info.Title = apisession.Title(u.Title) })
	}
}

func (s *session) isPlaceholder(title string) bool {
	const ofOpenCode = "New session - "
	return apisession.Repeats(title, s.firstPrompt) || apisession.Repeats(title, s.lastPrompt) || strings.HasPrefix(title, ofOpenCode)
}

func (s *session) notePrompt(prompt []wire.Content) {
	if len(prompt) > 0 {
		s.lastPrompt = apisession.Title(prompt[0].Text)
		s.firstPrompt = cmp.Or(s.firstPrompt, s.lastPrompt)
	}
}
