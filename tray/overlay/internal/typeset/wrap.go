package typeset

import (
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"earshot/tray/internal/front"
)

// Row is one line of wrapped text.
type Row struct {
	Line
	Start, End int // in characters of the whole text, as front.Plain leaves it
}

// Wrap breaks text where Unicode allows it, and inside a word that is wider than a whole line.
func (s *Setter) Wrap(text string, width float64) (rows []Row) {
	text = strings.TrimRight(front.Plain(text), " \n")
	var from, to, characters int
	var used float64
	var rightToLeft bool
	flush := func() {
		count := utf8.RuneCountInString(text[from:to])
		rows = append(rows, Row{Line{strings.TrimRight(text[from:to], " \n"), rightToLeft}, characters, characters + count})
		from, used, characters = to, 0, characters+count
	}
	place := func(piece string) {
		if to > from && used+s.measure(strings.TrimRight(piece, " \n")) > width {
			flush()
		}
		used += s.measure(strings.TrimSuffix(piece, "\n"))
		to += len(piece)
	}
	// A paragraph at a time, because uniseg misses the line break before a negative number.
	for rest := range strings.Lines(text) {
		rightToLeft = LineOf(rest).RightToLeft
		for state := -1; rest != ""; {
			var word string
			word, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
			if len(word) <= longestWord && s.measure(strings.TrimRight(word, " \n")) <= width {
				place(word)
				continue
			}
			for clusters := uniseg.NewGraphemes(word); clusters.Next(); {
				place(clusters.Str())
			}
		}
		flush()
	}
	return rows
}

// longestWord, in bytes, is more than any line holds. It spares shaping a page of text that has no break.
const longestWord = 1024

// measure is the width of a word. Words repeat, so a long draft costs little to wrap again.
func (s *Setter) measure(word string) float64 {
	width, known := s.widths[word]
	if !known {
		width = cached(s.widths, strings.Clone(word), func() float64 { return s.shape(Line{Text: word}).width })
	}
	return width
}

// Shorten fits a single line into width, ending it with an ellipsis if it has to be cut.
func (s *Setter) Shorten(text string, width float64) string {
	shaped := s.shapeOnce(LineOf(text))
	if shaped.width <= width {
		return text
	}
	characters := []rune(text)
	advances := make([]float64, len(characters))
	for _, g := range shaped.glyphs {
		advances[g.character] += g.advance
	}
	kept := 0
	for room := width - s.measure("…"); kept < len(characters) && advances[kept] <= room; kept++ {
		room -= advances[kept]
	}
	return strings.TrimRight(string(characters[:kept]), " ") + "…"
}
