package terminal

import (
	"testing"

	"earshot/agents"
	"earshot/agents/internal/screen"
	"earshot/test/testkit/must"
	"earshot/test/testkit/scaling"
)

func BenchmarkPasteScaling(b *testing.B) {
	scaling.Texts(b, "draft", 2_400, func(text string) func() {
		return func() {
			must.Equal(b, screen.Squeeze(literal(text, agents.Commands{Prefixes: "/", Words: QuitWords})) != "", true)
		}
	})
}
