package claude

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"earshot/agents/internal/proc"
	"earshot/agents/internal/screen"
	"earshot/agents/internal/smallfile"
	"earshot/agents/terminal"
	"earshot/internal/lazy"
)

// Journal is the file in which Claude Code keeps a process's status, and from which `claude agents` reads it.
func (Agent) Journal(p proc.Process, _ string) string {
	config := cmp.Or(p.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(p.Home(), ".claude"))
	return filepath.Join(config, "sessions", strconv.Itoa(p.PID)+".json")
}

// Status reads the journal alone.
func (Agent) Status(journal string, _ func() screen.Screen) terminal.Status {
	var kept struct {
		Status, WaitingFor string
		StatusUpdatedAt    int64
	}
	if json.Unmarshal(smallfile.Read(journal), &kept) != nil {
		return terminal.Status{}
	}
	// "shell" is idle with a command running in the background.
	activities := map[string]terminal.Activity{"idle": terminal.Idle, "shell": terminal.Idle, "busy": terminal.Busy, "waiting": terminal.Waiting}
	return terminal.Status{Activity: activities[kept.Status], Since: time.UnixMilli(kept.StatusUpdatedAt), Asking: kept.WaitingFor == "input needed"}
}

// Title leaves out the name that Claude Code makes up from the folder's.
func (Agent) Title(journal string) string {
	var kept struct{ Name, NameSource string }
	if json.Unmarshal(smallfile.Read(journal), &kept) != nil || kept.NameSource == "derived" {
		return ""
	}
	return kept.Name
}

// Composer needs the journal as well as the screen, since a question is drawn above a prompt that looks free.
func (a Agent) Composer(journal string, s screen.Screen) terminal.Composer {
	switch a.Status(journal, nil).Activity {
	case terminal.Idle:
		c := composer(s)
		c.SubmitKey = submitKey(journal)
		return c
	case terminal.Busy:
		if composer(s).State == terminal.Unrecognised {
			return terminal.Composer{} // something else may have the keyboard, such as the user's editor
		}
		return terminal.Composer{State: terminal.Working, Inserting: s.ShowsBelowCursor("-- INSERT --")}
	case terminal.Waiting:
		return terminal.Composer{State: terminal.Dialog}
	default:
		return terminal.Composer{}
	}
}

var (
	// A rule may carry a label, such as the session's name, and a long one leaves no dash before it.
	rule     = lazy.Regexp(`^(─| \S).*─$`)
	scrolled = lazy.Regexp(`↑ \d+ more`)
	// A command is followed by a hint at its arguments, which is grey but not faint.
	hinted = lazy.Regexp(`^(/[a-z]+)  [\[<]`)
	folded = lazy.Regexp(`\[Pasted text #\d+( \+\d+ lines?)?\]$`)
)

// composer reads the rows between the two rules around the cursor.
func composer(s screen.Screen) terminal.Composer {
	if s.CursorRow < 0 || s.CursorRow >= len(s.Rows) {
		return terminal.Composer{}
	}
	isRule := func(row screen.Row) bool { return rule().MatchString(row.Text) }
	top := s.CursorRow
	for top >= 0 && !isRule(s.Rows[top]) {
		top--
	}
	below := slices.IndexFunc(s.Rows[s.CursorRow:], isRule)
	if top < 0 || below <= 0 {
		return terminal.Composer{}
	}
	rows := s.Rows[top+1 : s.CursorRow+below]
	c := terminal.Composer{State: terminal.Ready, Clipped: scrolled().MatchString(s.Rows[top].Text)}
	first := rows[0]
	if strings.HasPrefix(first.Text, "!") {
		return terminal.Composer{State: terminal.OtherMode}
	}
	if !strings.HasPrefix(first.Text, "❯") && !c.Clipped {
		return terminal.Composer{}
	}
	lines := []string{strings.TrimPrefix(first.Solid, "❯")}
	for _, row := range rows[1:] {
		if row.Text != "" && !strings.HasPrefix(row.Text, "  ") {
			return terminal.Composer{}
		}
		lines = append(lines, row.Solid)
	}
	c.Text = strings.TrimSpace(strings.Join(lines, "\n"))
	const firstColumn = 2
	// A suggestion is faint, but for the letter under the cursor.
	if s.CursorRow == top+1 && s.CursorColumn == firstColumn && first.Text != first.Solid && utf8.RuneCountInString(c.Text) == 1 {
		c.Text = ""
	}
	if hint := hinted().FindStringSubmatch(c.Text); hint != nil && s.CursorColumn == firstColumn+len(hint[1])+1 {
		c.Text = hint[1]
	}
	if label := folded().FindStringIndex(c.Text); label != nil {
		c.Folded, c.BeforeFold = true, c.Text[:label[0]]
	}
	c.CursorAtEnd = below == 1 && s.CursorAfterText()
	return c
}

// Claude Code folds a larger paste, and hands it to the model as quoted material instead of as the user's own words.
const (
	pasteLength = 600 // bytes
	pasteBreaks = 1
)

// Pastes cuts text into pieces that are too small to be folded.
func (Agent) Pastes(text string) (pastes []string) {
	start, length, breaks := 0, 0, 0
	for i, r := range text {
		if length >= pasteLength || (r == '\n' && breaks == pasteBreaks) {
			pastes, start, length, breaks = append(pastes, text[start:i]), i, 0, 0
		}
		length += utf8.RuneLen(r)
		switch r {
		case '\n':
			breaks++
		case '\t':
			length += 3 // it becomes four spaces
		}
	}
	return append(pastes, text[start:])
}
