package render

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

const (
	subpixels = 4 // horizontal positions per pixel
	maxCached = 4096
)

// style is a size and weight of type, in unscaled pixels.
type style struct {
	size    float64
	leading int
	strong  bool
}

// typesetter measures and draws one style at one scale.
type typesetter struct {
	library *library
	family  *family
	ppem    fixed.Int26_6
	faces   map[*sfnt.Font]font.Face
	glyphs  map[rune]glyph
	kerning map[[2]sfnt.GlyphIndex]fixed.Int26_6
	masks   map[maskKey]*image.Alpha
	widths  map[string]fixed.Int26_6
}

type glyph struct {
	font    *sfnt.Font
	index   sfnt.GlyphIndex
	advance fixed.Int26_6
}

type maskKey struct {
	char  rune
	phase fixed.Int26_6
}

func newTypesetter(fonts *library, s style, scale float64) *typesetter {
	t := &typesetter{
		library: fonts, family: regularFamily, ppem: fixed.Int26_6(math.Round(s.size * scale * 64)),
		faces: map[*sfnt.Font]font.Face{}, glyphs: map[rune]glyph{},
		kerning: map[[2]sfnt.GlyphIndex]fixed.Int26_6{}, masks: map[maskKey]*image.Alpha{}, widths: map[string]fixed.Int26_6{},
	}
	if s.strong {
		t.family = strongFamily
	}
	return t
}

// cached looks key up in a cache that starts again when it is full.
func cached[K comparable, V any](cache map[K]V, key K, compute func() V) V {
	value, known := cache[key]
	if !known {
		if len(cache) >= maxCached {
			clear(cache)
		}
		value = compute()
		cache[key] = value
	}
	return value
}

func (t *typesetter) glyph(r rune) glyph {
	return cached(t.glyphs, r, func() (g glyph) {
		g.font, g.index = t.library.find(t.family, r)
		g.advance, _ = g.font.GlyphAdvance(&t.library.buffer, g.index, t.ppem, font.HintingNone)
		return g
	})
}

// kern adjusts the gap between two glyphs of the main font.
func (t *typesetter) kern(left, right glyph) fixed.Int26_6 {
	if left.font != right.font || left.font != t.library.font(t.family) {
		return 0
	}
	return cached(t.kerning, [2]sfnt.GlyphIndex{left.index, right.index}, func() fixed.Int26_6 {
		gap, _ := left.font.Kern(&t.library.buffer, left.index, right.index, t.ppem, font.HintingNone)
		return gap
	})
}

// walk visits each character with its offset from the start, and returns the whole width.
func (t *typesetter) walk(text string, visit func(r rune, x fixed.Int26_6)) (x fixed.Int26_6) {
	var previous glyph
	for _, r := range text {
		g := t.glyph(r)
		x += t.kern(previous, g)
		visit(r, x)
		x += g.advance
		previous = g
	}
	return x
}

func (t *typesetter) measure(text string) fixed.Int26_6 {
	return t.walk(text, func(rune, fixed.Int26_6) {})
}

// width is measure for the labels and lines that are laid out again in every frame.
func (t *typesetter) width(text string) fixed.Int26_6 {
	width, known := t.widths[text]
	if !known { // the copy keeps a line from holding on to its whole draft
		width = cached(t.widths, strings.Clone(text), func() fixed.Int26_6 { return t.measure(text) })
	}
	return width
}

func (t *typesetter) draw(dst *image.RGBA, baseline image.Point, text string, ink color.RGBA) {
	source := image.NewUniform(ink)
	t.walk(text, func(r rune, x fixed.Int26_6) {
		mask := t.mask(maskKey{r, x & 63 &^ (64/subpixels - 1)})
		draw.DrawMask(dst, mask.Rect.Add(baseline).Add(image.Pt(x.Floor(), 0)), source, image.Point{}, mask, mask.Rect.Min, draw.Over)
	})
}

func (t *typesetter) mask(key maskKey) *image.Alpha {
	return cached(t.masks, key, func() *image.Alpha {
		from := t.glyph(key.char).font
		face := cached(t.faces, from, func() font.Face {
			face, _ := opentype.NewFace(from, &opentype.FaceOptions{Size: float64(t.ppem) / 64, DPI: 72}) // it cannot fail
			return face
		})
		bounds, coverage, origin, _, _ := face.Glyph(fixed.Point26_6{X: key.phase}, key.char)
		mask := image.NewAlpha(bounds)
		if coverage != nil {
			draw.Draw(mask, bounds, coverage, origin, draw.Src)
		}
		// Light text on a dark background looks too thin unless its edge pixels are brightened.
		for i, a := range mask.Pix {
			mask.Pix[i] = a + uint8(int(a)*int(255-a)/640)
		}
		return mask
	})
}
