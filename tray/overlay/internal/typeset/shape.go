package typeset

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"github.com/rivo/uniseg"
	"golang.org/x/image/math/fixed"
)

// Setter sets text in one kind and size of type. Lengths are in real pixels.
type Setter struct {
	fonts    *Fonts
	kind     Kind
	size     float64
	shaped   map[Line]shapedLine
	widths   map[string]float64
	pictures map[pictureKey]picture
}

// Setter returns a new Setter that shares the fonts.
func (f *Fonts) Setter(kind Kind, size float64) *Setter {
	return &Setter{fonts: f, kind: kind, size: size, shaped: map[Line]shapedLine{}, widths: map[string]float64{}, pictures: map[pictureKey]picture{}}
}

// Line is one row of text, with the direction of its paragraph.
type Line struct {
	Text        string
	RightToLeft bool
}

// shapedLine has its glyphs from left to right.
type shapedLine struct {
	glyphs []glyph
	width  float64
}

type glyph struct {
	face      *font.Face
	id        font.GID
	x, y      float64 // from the left end of the baseline, and y downwards
	advance   float64
	character int // the first of its cluster
}

// run is characters that share a direction, a script and a font. The font is nil if none has them.
type run struct {
	start, end int
	level      int
	script     language.Script
	face       *font.Face
}

// exactLetters keeps a font from drawing "->" as an arrow or "2x3" with a multiplication sign.
var exactLetters = []shaping.FontFeature{{Tag: opentype.NewTag('c', 'a', 'l', 't')}, {Tag: opentype.NewTag('l', 'i', 'g', 'a')}}

// Width is how far a line reaches.
func (s *Setter) Width(line Line) float64 { return s.shapeOnce(line).width }

// Span returns the left and right edges of the characters of a line from one position up to another.
func (s *Setter) Span(line Line, from, to int) (left, right float64) {
	shaped := s.shapeOnce(line)
	left = shaped.width
	for _, g := range shaped.glyphs {
		if from <= g.character && g.character < to {
			left, right = min(left, g.x), max(right, g.x+g.advance)
		}
	}
	return min(left, right), right
}

// shapeOnce is for the labels and lines that are laid out again in every frame.
func (s *Setter) shapeOnce(line Line) shapedLine {
	const maxLines = 512
	shaped, known := s.shaped[line]
	if !known {
		if len(s.shaped) >= maxLines {
			clear(s.shaped)
		}
		shaped = s.shape(line)
		s.shaped[Line{strings.Clone(line.Text), line.RightToLeft}] = shaped // the copy keeps a line from holding on to its whole draft
	}
	return shaped
}

func (s *Setter) shape(line Line) (shaped shapedLine) {
	text := []rune(line.Text)
	runs := s.split(line.Text, embeddingLevels(text, line.RightToLeft))
	reorder(runs)
	for _, r := range runs {
		if r.face == nil {
			s.spell(&shaped, text, r)
		} else {
			s.place(&shaped, text, r)
		}
	}
	return shaped
}

// split never parts a grapheme cluster, so a letter keeps its marks and an emoji its sequence.
func (s *Setter) split(text string, levels []int) (runs []run) {
	for at, state := 0, -1; text != ""; {
		var cluster string
		cluster, text, _, state = uniseg.FirstGraphemeClusterInString(text, state)
		first, _ := utf8.DecodeRuneInString(cluster)
		next := run{at, at + utf8.RuneCountInString(cluster), levels[at], language.LookupScript(first), s.fonts.faceFor(cluster, s.kind)}
		at = next.end
		if len(runs) == 0 || !runs[len(runs)-1].absorb(next) {
			runs = append(runs, next)
		}
	}
	return runs
}

// absorb extends r with the next run if they can be shaped together.
func (r *run) absorb(next run) bool {
	if r.level != next.level || r.face != next.face || r.script.Strong() && next.script.Strong() && r.script != next.script {
		return false
	}
	r.end = next.end
	if next.script.Strong() {
		r.script = next.script
	}
	return true
}

func (s *Setter) place(shaped *shapedLine, text []rune, r run) {
	// In the font's own units, because the shaper rounds a size up to whole pixels.
	units := int(r.face.Upem())
	input := shaping.Input{Text: text, RunStart: r.start, RunEnd: r.end, Face: r.face, Size: fixed.I(units), Script: r.script}
	if r.level%2 == 1 {
		input.Direction = di.DirectionRTL
	}
	if r.face == s.fonts.main[s.kind] && (r.script == language.Latin || !r.script.Strong()) {
		input.FontFeatures = exactLetters
	}
	pixels := func(length fixed.Int26_6) float64 { return float64(length) / 64 * s.size / float64(units) }
	for _, g := range s.fonts.shaper.ShapeNoExtents(input).Glyphs {
		shaped.glyphs = append(shaped.glyphs, glyph{r.face, g.GlyphID, shaped.width + pixels(g.XOffset), -pixels(g.YOffset), pixels(g.Advance), g.TextIndex()})
		shaped.width += pixels(g.Advance)
	}
}

// spell shows characters that no font has by their numbers. Empty boxes would make a tick and a cross look the same.
func (s *Setter) spell(shaped *shapedLine, text []rune, r run) {
	for at := r.start; at < r.end; at++ {
		name, first := []rune(fmt.Sprintf("[U+%04X]", text[at])), len(shaped.glyphs)
		s.place(shaped, name, run{end: len(name), script: language.Latin, face: s.fonts.mainFace(s.kind)})
		for i := range shaped.glyphs[first:] {
			shaped.glyphs[first+i].character = at
		}
	}
}

// reorder puts runs into their order on the screen, by rule L2 of the Unicode bidirectional algorithm.
func reorder(runs []run) {
	for level := deepestLevel; level > 0; level-- {
		for start := 0; start < len(runs); start++ {
			end := start
			for end < len(runs) && runs[end].level >= level {
				end++
			}
			slices.Reverse(runs[start:end])
			start = end
		}
	}
}
