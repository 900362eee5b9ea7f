package gemini

import (
	"cmp"
	"slices"
	"strings"

	"earshot/agents/internal/screen"
	"earshot/agents/terminal"
	"earshot/internal/lazy"
)

const (
	// firstColumn is where text starts, after the prompt's sign.
	firstColumn = 3
	// statusRows is how far above the prompt the line that says "esc to cancel" may be.
	statusRows = 8
	// footerRows is how many rows of text may follow a dialog.
	footerRows = 3
	// shownRows is how many rows the prompt has before it scrolls.
	shownRows = 10
)

var (
	// The sign is * in YOLO mode, and ! for shell commands.
	promptRow   = lazy.Regexp(`^ ([>*!])( |$)`)
	placeholder = lazy.Regexp(`^(Type your message or @|Press 'Esc' for NORMAL|Press 'i' for INSERT)`)
	working     = lazy.Regexp(`\(esc to cancel, \d|[⠁-⣿] .*\(esc to`) // a narrow pane cuts it short, after the spinner
	folded      = lazy.Regexp(`\[Pasted Text: \d+ (lines|chars)( #\d+)?\]$`)
)

// Pastes leaves text whole: what Gemini CLI folds, it unfolds again for the model.
func (Agent) Pastes(text string) []string { return []string{text} }

// Composer reads from the prompt's sign down to the cursor, which Gemini CLI keeps in the prompt while that has the keyboard.
func (Agent) Composer(_ string, s screen.Screen) terminal.Composer {
	top := s.CursorRow
	if top < 0 || top >= len(s.Rows) {
		return terminal.Composer{}
	}
	for top > 0 && (s.Rows[top].Text == "" || strings.HasPrefix(s.Rows[top].Text, "   ")) {
		top--
	}
	sign := promptRow().FindStringSubmatch(s.Rows[top].Text)
	switch {
	case sign == nil || s.CursorColumn < firstColumn:
		if dialog(s) != nil {
			return terminal.Composer{State: terminal.Dialog}
		}
		return readerComposer(s)
	case isWorking(s.Rows[:top]):
		inserting := s.ShowsBelowCursor("[INSERT]") || strings.Contains(s.Rows[top].Text, "Press 'Esc'")
		return terminal.Composer{State: terminal.Working, Inserting: inserting}
	case sign[1] == "!":
		return terminal.Composer{State: terminal.OtherMode}
	}
	end := s.CursorRow + 1
	for end < len(s.Rows) && strings.HasPrefix(s.Rows[end].Text, "   ") {
		end++
	}
	if s.CursorRow == top && s.CursorColumn == firstColumn && isPlaceholder(joined(s.Rows[top:end])[len(sign[0]):]) {
		return terminal.Composer{State: terminal.Ready, PasteTakesEnter: true}
	}
	c := typed(joined(s.Rows[top : s.CursorRow+1])[len(sign[0]):], s.CursorRow-top+1)
	c.CursorAtEnd = s.CursorAfterText() && end == s.CursorRow+1
	return c
}

// typed is a prompt with no placeholder, so something is typed, if only spaces or lines below the cursor.
func typed(text string, rows int) terminal.Composer {
	c := terminal.Composer{State: terminal.Ready, PasteTakesEnter: true, Clipped: rows >= shownRows, Text: cmp.Or(strings.TrimSpace(text), " ")}
	if label := folded().FindStringIndex(c.Text); label != nil {
		c.Folded, c.BeforeFold = true, c.Text[:label[0]]
	}
	return c
}

func isPlaceholder(text string) bool {
	return strings.HasPrefix(text, "  ") && placeholder().MatchString(unwrapped(text))
}

// isWorking looks at the last of the rows above the prompt.
func isWorking(above []screen.Row) bool {
	return working().MatchString(unwrapped(joined(above[max(0, len(above)-statusRows):])))
}

func joined(rows []screen.Row) string {
	var lines []string
	for _, row := range rows {
		lines = append(lines, row.Text)
	}
	return strings.Join(lines, "\n")
}

// unwrapped undoes the line breaks of a narrow pane.
func unwrapped(text string) string { return strings.Join(strings.Fields(text), " ") }

// dialog returns the lines in the box at the foot of the screen, if no prompt follows it.
func dialog(s screen.Screen) (lines []string) {
	defer func() { slices.Reverse(lines) }()
	inside, after := false, 0
	for _, row := range slices.Backward(s.Rows) {
		text := strings.TrimSpace(row.Text)
		switch {
		case inside && !strings.HasPrefix(text, "│"):
			return lines
		case inside:
			lines = append(lines, strings.Trim(text, "│ "))
		case strings.HasPrefix(text, "╰"):
			inside = true
		case promptRow().MatchString(row.Text) || after == footerRows && text != "":
			return nil
		case text != "":
			after++
		}
	}
	return lines
}

func isQuestion(box []string) bool { return len(box) > 0 && box[0] == "Answer Questions" }
