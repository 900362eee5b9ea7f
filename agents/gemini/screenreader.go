package gemini

import (
	"slices"
	"strings"

	"earshot/agents/internal/screen"
	"earshot/agents/terminal"
)

// readerSign begins the prompt in screen-reader mode, which has no margin and no boxes, and ends the screen with the prompt.
const readerSign = ">  "

// readerComposer reads from the last such sign to the end. That mode does not show where the user's cursor is.
func readerComposer(s screen.Screen) terminal.Composer {
	if slices.ContainsFunc(s.Rows[s.CursorRow+1:], func(row screen.Row) bool { return row.Text != "" }) {
		return terminal.Composer{}
	}
	for top := s.CursorRow; top >= max(0, s.CursorRow+1-shownRows); top-- {
		if !strings.HasPrefix(s.Rows[top].Text, readerSign) {
			continue
		}
		text := strings.TrimPrefix(joined(s.Rows[top:s.CursorRow+1]), readerSign)
		if isWorking(s.Rows[:top]) {
			return terminal.Composer{State: terminal.Working}
		}
		if isPlaceholder(text) {
			return terminal.Composer{State: terminal.Ready, PasteTakesEnter: true}
		}
		return typed(text, s.CursorRow-top+1)
	}
	return terminal.Composer{}
}
