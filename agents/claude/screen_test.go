package claude

import (
	"encoding/json"
	"strings"
	"testing"

	"earshot/agents/internal/screen"
	"earshot/agents/terminal"
	"earshot/test/testkit/must"
	"earshot/test/testkit/scaling"
)

func FuzzScreen(f *testing.F) {
	f.Add("────\n❯ T\x1b[2mry\x1b[22m\n  \x1b[38;2;1;2;3m\x1b]8;;a\a中\n────\n", int8(1), int8(2))
	f.Add("─── ↑ 3 more ─\n  [Pasted text #1 +2 lines]\n────\n", int8(1), int8(9))
	f.Add("────\n! ls\n────\n", int8(1), int8(3))
	f.Fuzz(func(t *testing.T, capture string, row, column int8) {
		s := screen.Screen{Rows: screen.Rows(capture), CursorRow: int(row), CursorColumn: int(column)}
		if c := composer(s); c.State == terminal.Ready {
			// Only a prompt between two rules is typed into, and never the one for shell commands.
			must.Equal(t, row > 0 && int(row) < len(s.Rows)-1 && !strings.HasPrefix(s.Rows[row].Text, "!"), true)
		}
		must.Equal(t, strings.Join(Agent{}.Pastes(capture), ""), capture)
	})
}

func BenchmarkClaudeScaling(b *testing.B) {
	scaling.Texts(b, "hook payload", 100_000, func(text string) func() {
		quoted, _ := json.Marshal(text)
		payload := []byte(`{"hook_event_name":"PermissionRequest","tool_name":"Bash","tool_input":{"command":` + string(quoted) + `}}`)
		return func() {
			_, understood := Agent{}.Parse(payload)
			must.Equal(b, understood, true)
		}
	})
	scaling.Texts(b, "screen", 5_000, func(text string) func() {
		capture := "────\n❯ " + text + "\n────\n"
		return func() {
			must.Equal(b, composer(screen.Screen{Rows: screen.Rows(capture), CursorRow: 1}).State, terminal.Ready)
		}
	}, "\n  a", "\x1b[2ma", "\x1b]8;;")
}
