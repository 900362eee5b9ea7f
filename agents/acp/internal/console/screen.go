package console

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// harmless returns a writer through which no text can move the cursor, reorder a line or command the terminal.
func harmless(w io.Writer) io.Writer {
	return transform.NewWriter(w, transform.Chain(
		runes.Remove(runes.Predicate(func(r rune) bool { return r == '\r' })),
		runes.Map(func(r rune) rune {
			if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
				return unicode.ReplacementChar
			}
			return r
		})))
}

// screen mixes streamed text with whole lines of ours.
type screen struct {
	w       io.Writer
	midLine bool
}

func (s *screen) stream(text string) {
	if text != "" {
		_, _ = io.WriteString(s.w, text)
		s.midLine = !strings.HasSuffix(text, "\n")
	}
}

func (s *screen) line(format string, args ...any) {
	if s.midLine {
		s.stream("\n")
	}
	s.stream(fmt.Sprintf(format, args...) + "\n")
}
