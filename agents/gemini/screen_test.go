package gemini

import (
	"slices"
	"strings"
	"testing"

	"earshot/agents/internal/screen"
	"earshot/agents/terminal"
	"earshot/test/testkit/must"
	"earshot/test/testkit/scaling"
)

func FuzzScreen(f *testing.F) {
	f.Add("⠋ Thinking (esc to cancel, 2s)\n > one\n   two\n", int8(2), int8(6))
	f.Add(" *   Type your message or @path\n", int8(0), int8(3))
	f.Add("╭──╮\n│ Answer Questions │\n│ ● 1. No, stop │\n╰──╯\n ! ls\n", int8(2), int8(0))
	f.Fuzz(func(t *testing.T, capture string, row, column int8) {
		s := screen.Screen{Rows: screen.Rows(capture), CursorRow: int(row), CursorColumn: int(column)}
		Agent{}.Status("", func() screen.Screen { return s })
		if (Agent{}).Composer("", s).State != terminal.Ready {
			return
		}
		if readerComposer(s).State == terminal.Ready {
			must.Contain(t, "\n"+joined(s.Rows), "\n"+readerSign)
			return
		}
		// Only below the sign of an ordinary prompt, with no box's edge between it and the cursor.
		for _, above := range slices.Backward(s.Rows[:int(row)+1]) {
			if above.Text != "" && !strings.HasPrefix(above.Text, "   ") {
				must.Equal(t, strings.HasPrefix(above.Text, " >") || strings.HasPrefix(above.Text, " *"), true)
				return
			}
		}
		t.Fatal("there is no sign")
	})
}

func BenchmarkGeminiScaling(b *testing.B) {
	for name, c := range map[string]struct {
		first, row, last string
		want             terminal.ComposerState
	}{
		"prompt rows": {" > a\n", "   a line of a long prompt\n", "", terminal.Ready},
		"dialog rows": {"╭──╮\n", "│ a line of a long diff │\n", "╰──╯\n", terminal.Dialog},
	} {
		scaling.Compare(b, name, 50, func(rows int) func() {
			capture := c.first + strings.Repeat(c.row, rows) + c.last
			return func() {
				must.Equal(b, Agent{}.Composer("", screen.Screen{Rows: screen.Rows(capture), CursorRow: rows, CursorColumn: 9}).State, c.want)
			}
		})
	}
}
