// Package screen is what a terminal shows, and the way to type into it.
package screen

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/norm"

	"earshot/internal/lazy"
)

// Terminal is a tmux pane or the inside of `earshot run`.
type Terminal interface {
	Look(ctx context.Context) (Screen, error)
	// Paste marks text as pasted, so that its line breaks are not Enter.
	Paste(ctx context.Context, text string) error
	Press(ctx context.Context, key Key) error
}

// Key is the bytes that one key sends.
type Key string

const (
	// Enter submits a prompt, and would approve a dialog.
	Enter Key = "\r"
	// Escape interrupts a turn, and refuses a dialog.
	Escape Key = "\x1b"
	// DeleteBack is Ctrl-U, which deletes to the start of the line.
	DeleteBack Key = "\x15"
	// DeleteAhead is Ctrl-K, which deletes to its end.
	DeleteAhead Key = "\x0b"
)

// Pasted is what a terminal sends for a paste of text, put on one line and with nothing in it that could end the paste.
func Pasted(text string) Key {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return Key(ansi.BracketedPasteStart + strings.Join(words, " ") + ansi.BracketedPasteEnd)
}

// Screen is the visible part of a terminal.
type Screen struct {
	Rows []Row
	// CursorRow and CursorColumn count from zero.
	CursorRow, CursorColumn int
	// Covered is true while tmux shows something else in the pane, as in copy mode.
	Covered bool
}

// CursorAfterText reports whether the cursor's row has nothing but hints at the cursor or to its right.
func (s Screen) CursorAfterText() bool {
	return s.CursorColumn >= ansi.StringWidth(s.Rows[s.CursorRow].Solid)
}

// ShowsBelowCursor reports whether a row under the cursor's has this text, as a footer does.
func (s Screen) ShowsBelowCursor(text string) bool {
	return slices.ContainsFunc(s.Rows[s.CursorRow+1:], func(row Row) bool { return strings.Contains(row.Text, text) })
}

// Row is one line, without trailing spaces.
type Row struct {
	Text string
	// Solid is Text without its faint parts, which are hints rather than input.
	Solid string
}

var style = lazy.Regexp("\x1b\\[([0-9;:]*)m|\x1b\\][^\x07\x1b]*(?:\x07|\x1b\\\\)")

// Rows splits a capture that has colours and links in it.
func Rows(capture string) (rows []Row) {
	faint := false
	for line := range strings.Lines(capture) {
		var text, solid strings.Builder
		write := func(part string) {
			text.WriteString(part)
			if !faint {
				solid.WriteString(part)
			}
		}
		from := 0
		for _, match := range style().FindAllStringSubmatchIndex(line, -1) {
			write(line[from:match[0]])
			from = match[1]
			if match[2] >= 0 {
				faint = faintAfter(faint, strings.Split(line[match[2]:match[3]], ";"))
			}
		}
		write(line[from:])
		rows = append(rows, Row{strings.TrimRightFunc(text.String(), unicode.IsSpace), strings.TrimRightFunc(solid.String(), unicode.IsSpace)})
	}
	return rows
}

func faintAfter(faint bool, codes []string) bool {
	for i := 0; i < len(codes); i++ {
		switch codes[i] {
		case "2":
			faint = true
		case "", "0", "22":
			faint = false
		case "38", "48", "58": // a colour follows, as 5;N or 2;R;G;B
			i += 2
			if i <= len(codes) && codes[i-1] == "2" {
				i += 2
			}
		}
	}
	return faint
}

// Squeeze keeps the characters that survive wrapping, indentation and a terminal's own ideas about marks and emoji.
func Squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || (r > ' ' && r < unicode.MaxASCII) {
			return r
		}
		return -1
	}, norm.NFD.String(text)) // agents compose accents
}
