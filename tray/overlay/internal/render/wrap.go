package render

import (
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/image/math/fixed"

	"earshot/tray/internal/front"
)

// line is one row of wrapped text.
type line struct {
	text       string
	start, end int // in characters of the whole text
}

// wrap breaks text where Unicode allows it, and inside a word that is wider than a whole line.
func (t *typesetter) wrap(text string, width fixed.Int26_6) (lines []line) {
	text = strings.TrimRight(front.Plain(text), " \n")
	var from, to, characters int
	var used fixed.Int26_6
	flush := func() {
		count := utf8.RuneCountInString(text[from:to])
		lines = append(lines, line{strings.TrimRight(text[from:to], " \n"), characters, characters + count})
		from, used, characters = to, 0, characters+count
	}
	place := func(piece string) {
		if to > from && used+t.measure(strings.TrimRight(piece, " \n")) > width {
			flush()
		}
		used += t.measure(strings.TrimSuffix(piece, "\n"))
		to += len(piece)
	}
	// A paragraph at a time, because uniseg misses the line break before a negative number.
	for rest := range strings.Lines(text) {
		for state := -1; rest != ""; {
			var word string
			word, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
			if t.measure(strings.TrimRight(word, " \n")) <= width {
				place(word)
				continue
			}
			for clusters := uniseg.NewGraphemes(word); clusters.Next(); {
				place(clusters.Str())
			}
		}
		flush()
	}
	return lines
}

// shorten fits a single line into width, ending it with an ellipsis if it has to be cut.
func (t *typesetter) shorten(text string, width fixed.Int26_6) string {
	if t.width(text) <= width {
		return text
	}
	room, fitting := width-t.measure("…"), 0
	t.walk(text, func(_ rune, x fixed.Int26_6) {
		if x <= room {
			fitting++
		}
	})
	return strings.TrimRight(string([]rune(text)[:max(fitting-1, 0)]), " ") + "…"
}

// wrapped is the result of wrap, kept while the text stays on show.
type wrapped struct {
	text  string
	style style
	width int
	lines []line
}
