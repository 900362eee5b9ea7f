package gemini

import (
	"regexp"
	"slices"
	"strings"

	"earshot/agents/internal/screen"
	"earshot/agents/terminal"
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
	promptRow   = regexp.MustCompile(`^ ([>*!])( |$)`)
	placeholder = regexp.MustCompile(`^  (Type your message or |Press 'Esc' for NORMAL|Press 'i' for INSERT)`)
	working     = regexp.MustCompile(`\(esc to cancel, \d`)
	folded      = regexp.MustCompile(`\[Pasted Text: \d+ (lines|chars)( #\d+)?\]$`)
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
	sign := promptRow.FindStringSubmatch(s.Rows[top].Text)
	switch {
	case sign == nil || s.CursorColumn < firstColumn:
		if dialog(s) != nil {
			return terminal.Composer{State: terminal.Dialog}
		}
		return terminal.Composer{}
	case slices.ContainsFunc(s.Rows[max(0, top-statusRows):top], func(row screen.Row) bool { return working.MatchString(row.Text) }):
		return terminal.Composer{State: terminal.Working}
	case sign[1] == "!":
		return terminal.Composer{State: terminal.OtherMode}
	}
	first := s.Rows[top].Text[len(sign[0]):]
	c := terminal.Composer{State: terminal.Ready, PasteTakesEnter: true, Clipped: s.CursorRow-top+1 >= shownRows}
	if s.CursorRow == top && s.CursorColumn == firstColumn && placeholder.MatchString(first) {
		return c
	}
	lines := []string{first}
	for _, row := range s.Rows[top+1 : s.CursorRow+1] {
		lines = append(lines, row.Text)
	}
	// With no placeholder something is typed, if only spaces or lines below the cursor.
	c.Text = strings.TrimSpace(strings.Join(lines, "\n"))
	if c.Text == "" {
		c.Text = " "
	}
	if label := folded.FindStringIndex(c.Text); label != nil {
		c.Folded, c.BeforeFold = true, c.Text[:label[0]]
	}
	below := s.Rows[s.CursorRow+1:]
	c.CursorAtEnd = s.CursorAfterText() && (len(below) == 0 || !strings.HasPrefix(below[0].Text, "   "))
	return c
}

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
		case promptRow.MatchString(row.Text) || after == footerRows && text != "":
			return nil
		case text != "":
			after++
		}
	}
	return lines
}

func isQuestion(box []string) bool { return len(box) > 0 && box[0] == "Answer Questions" }
