package typeset

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
)

const (
	subpixels = 4 // horizontal positions per pixel
	// maxGlyphPixels keeps a damaged font from asking for a huge picture.
	maxGlyphPixels = 1024
)

type pictureKey struct {
	face  *font.Face
	id    font.GID
	phase int
	light bool
}

// picture is a glyph around its origin: in its own colours, or else a mask for the ink.
type picture struct {
	colours *image.RGBA
	mask    *image.Alpha
}

// Draw paints a line from the left end of its baseline.
func (s *Setter) Draw(dst *image.RGBA, baseline image.Point, line Line, ink color.RGBA) {
	source := image.NewUniform(ink)
	for _, g := range s.shapeOnce(line).glyphs {
		left := math.Floor(g.x)
		at := baseline.Add(image.Pt(int(left), int(math.Round(g.y))))
		key := pictureKey{g.face, g.id, int((g.x - left) * subpixels), ink.G > 0x80}
		p := cached(s.pictures, key, func() picture { return s.paint(key) })
		if p.colours != nil {
			draw.Draw(dst, p.colours.Rect.Add(at), p.colours, p.colours.Rect.Min, draw.Over)
		} else {
			draw.DrawMask(dst, p.mask.Rect.Add(at), source, image.Point{}, p.mask, p.mask.Rect.Min, draw.Over)
		}
	}
}

func (s *Setter) paint(key pictureKey) picture {
	if colours := colourGlyph(key.face, key.id, s.size); colours != nil {
		return picture{colours: colours}
	}
	toPixels := pixelsOf(key.face, s.size)
	toPixels.dx = float32(key.phase) / subpixels
	mask := fill(key.face, key.id, toPixels)
	if key.light { // light text on a dark background looks too thin unless its edge pixels are brightened
		for i, a := range mask.Pix {
			mask.Pix[i] = a + uint8(int(a)*int(255-a)/640)
		}
	}
	return picture{mask: mask}
}

// transform is an affine map.
type transform struct{ xx, yx, xy, yy, dx, dy float32 }

// pixelsOf maps a font's units, which run upwards, to pixels.
func pixelsOf(face *font.Face, size float64) transform {
	zoom := float32(size) / float32(face.Upem())
	return transform{xx: zoom, yy: -zoom}
}

func (t transform) apply(p font.SegmentPoint) font.SegmentPoint {
	return font.SegmentPoint{X: t.xx*p.X + t.xy*p.Y + t.dx, Y: t.yx*p.X + t.yy*p.Y + t.dy}
}

// after returns the map that applies first and then t.
func (t transform) after(first transform) transform {
	origin := t.apply(font.SegmentPoint{X: first.dx, Y: first.dy})
	return transform{
		t.xx*first.xx + t.xy*first.yx, t.yx*first.xx + t.yy*first.yx,
		t.xx*first.xy + t.xy*first.yy, t.yx*first.xy + t.yy*first.yy, origin.X, origin.Y,
	}
}

// fill returns how much of each pixel a glyph's outline covers.
func fill(face *font.Face, id font.GID, toPixels transform) *image.Alpha {
	outline, _ := face.GlyphDataOutline(id)
	var bounds image.Rectangle
	for _, segment := range outline.Segments {
		for _, p := range segment.ArgsSlice() {
			p = toPixels.apply(p)
			bounds = bounds.Union(image.Rect(-1, -1, 2, 2).Add(image.Pt(int(p.X), int(p.Y))))
		}
	}
	if bounds.Empty() || max(bounds.Dx(), bounds.Dy()) > maxGlyphPixels {
		return &image.Alpha{}
	}
	toPixels.dx, toPixels.dy = toPixels.dx-float32(bounds.Min.X), toPixels.dy-float32(bounds.Min.Y)
	path := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, segment := range outline.Segments {
		a, b, c := toPixels.apply(segment.Args[0]), toPixels.apply(segment.Args[1]), toPixels.apply(segment.Args[2])
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			path.ClosePath()
			path.MoveTo(a.X, a.Y)
		case opentype.SegmentOpLineTo:
			path.LineTo(a.X, a.Y)
		case opentype.SegmentOpQuadTo:
			path.QuadTo(a.X, a.Y, b.X, b.Y)
		case opentype.SegmentOpCubeTo:
			path.CubeTo(a.X, a.Y, b.X, b.Y, c.X, c.Y)
		}
	}
	path.ClosePath()
	mask := image.NewAlpha(bounds)
	path.Draw(mask, bounds, image.Opaque, image.Point{})
	return mask
}
