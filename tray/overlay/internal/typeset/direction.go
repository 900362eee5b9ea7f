package typeset

import (
	"github.com/go-text/typesetting/bidi"
	classes "golang.org/x/text/unicode/bidi"
)

// deepestLevel is that of a number inside Arabic or Hebrew. Only control characters go deeper, and front.Plain replaces those.
const deepestLevel = 2

func classOf(r rune) classes.Class {
	properties, _ := classes.LookupRune(r)
	return properties.Class()
}

// LineOf takes text as a paragraph of its own, whose first letter sets the direction.
func LineOf(text string) Line {
	for _, r := range text {
		if class := classOf(r); class == classes.L || class == classes.R || class == classes.AL {
			return Line{text, class != classes.L}
		}
	}
	return Line{Text: text}
}

// embeddingLevels gives each character its level. An odd one runs from right to left.
func embeddingLevels(text []rune, rightToLeft bool) []int {
	direction, levels := bidi.LeftToRight, make([]int, len(text))
	if rightToLeft {
		direction = bidi.RightToLeft
	}
	runs := new(bidi.Paragraph).Segment(text, direction)
	for i := range runs.NumRuns() {
		r := runs.Run(i)
		// The library joins a number that ends an Arabic phrase to the English after it, though their levels differ.
		if !rightToLeft && r.Level == deepestLevel {
			r.End = r.Start + numberLength(text[r.Start:r.End])
		}
		for at := r.Start; at < r.End; at++ {
			levels[at] = int(r.Level)
		}
	}
	return levels
}

// numberLength counts the characters of the number that begins text, with its signs and inner separators.
func numberLength(text []rune) (length int) {
	for i, r := range text {
		switch classOf(r) {
		case classes.EN, classes.AN, classes.ET, classes.NSM:
			length = i + 1
		case classes.CS, classes.ES:
		default:
			return length
		}
	}
	return length
}
