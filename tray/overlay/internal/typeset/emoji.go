package typeset

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	scaler "golang.org/x/image/draw"
)

// colourGlyph draws an emoji around its origin. It returns nil for any other glyph.
func colourGlyph(face *font.Face, id font.GID, size float64) *image.RGBA {
	if layered, found := face.GlyphDataColor(id); found && len(face.CPAL) > 0 {
		reach := int(size) + 1
		c := canvas{face, image.NewRGBA(image.Rect(-reach/2, -3*reach/2, 2*reach, reach/2))}
		if c.paint(layered.Paint, pixelsOf(face, size), nil, 0) {
			return c.image
		}
	}
	if bitmap, found := face.GlyphDataBitmap(id); found && bitmap.Format == font.PNG {
		return scaledBitmap(bitmap.Data, float64(face.HorizontalAdvance(id))*size/float64(face.Upem()), size)
	}
	return nil
}

// scaledBitmap fills the glyph's width, and is centred on the height of a capital letter.
func scaledBitmap(file []byte, width, size float64) *image.RGBA {
	const middle = 0.36
	large, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil
	}
	height := width * float64(large.Bounds().Dy()) / float64(large.Bounds().Dx())
	top := int(math.Round(-middle*size - height/2))
	small := image.NewRGBA(image.Rect(0, top, int(math.Round(width)), top+int(math.Round(height))))
	scaler.BiLinear.Scale(small, small.Rect, large, large.Bounds(), draw.Src, nil)
	return small
}

// canvas paints the layers of a glyph in a COLR table, as Windows and newer Noto fonts have them.
// At the size of text a gradient can pass for its middle colour.
type canvas struct {
	face  *font.Face
	image *image.RGBA
}

// paint reports whether it knew how. The clip is the outline that a colour fills.
func (c canvas) paint(paint tables.PaintTable, t transform, clip *image.Alpha, depth int) bool {
	const maxDepth = 16
	inner := func(paint tables.PaintTable, first transform) bool {
		return depth < maxDepth && c.paint(paint, t.after(first), clip, depth+1)
	}
	switch p := paint.(type) {
	case tables.PaintColrLayersResolved:
		for _, layer := range p {
			c.flood(fill(c.face, font.GID(layer.GlyphID), t), tables.ColorStop{PaletteIndex: layer.PaletteIndex, Alpha: one})
		}
		return true
	case tables.PaintColrLayers:
		layers, _ := c.face.COLR.LayerList.Resolve(p)
		for _, layer := range layers {
			if !inner(layer, transform{xx: 1, yy: 1}) {
				return false
			}
		}
		return len(layers) > 0
	case tables.PaintGlyph:
		return c.paint(p.Paint, t, fill(c.face, font.GID(p.GlyphID), t), depth+1)
	case tables.PaintSolid:
		return c.flood(clip, tables.ColorStop{PaletteIndex: p.PaletteIndex, Alpha: p.Alpha})
	case tables.PaintLinearGradient:
		return c.flood(clip, p.ColorLine.ColorStops...)
	case tables.PaintRadialGradient:
		return c.flood(clip, p.ColorLine.ColorStops...)
	case tables.PaintComposite: // the source is shading, such as the waves of a flag
		return inner(p.BackdropPaint, transform{xx: 1, yy: 1})
	case tables.PaintTransform:
		m := p.Transform
		return inner(p.Paint, transform{m.Xx, m.Yx, m.Xy, m.Yy, m.Dx, m.Dy})
	case tables.PaintTranslate:
		return inner(p.Paint, transform{xx: 1, yy: 1, dx: float32(p.Dx), dy: float32(p.Dy)})
	case tables.PaintScale:
		return inner(p.Paint, scaling(p.ScaleX, p.ScaleY, 0, 0))
	case tables.PaintScaleUniform:
		return inner(p.Paint, scaling(p.Scale, p.Scale, 0, 0))
	case tables.PaintScaleAroundCenter:
		return inner(p.Paint, scaling(p.ScaleX, p.ScaleY, p.CenterX, p.CenterY))
	case tables.PaintScaleUniformAroundCenter:
		return inner(p.Paint, scaling(p.Scale, p.Scale, p.CenterX, p.CenterY))
	}
	return false
}

// one is 1 as a tables.Fixed214.
const one = 1 << 14

func scaling(x, y tables.Fixed214, centreX, centreY int16) transform {
	xx, yy := float32(x)/one, float32(y)/one
	return transform{xx: xx, yy: yy, dx: float32(centreX) * (1 - xx), dy: float32(centreY) * (1 - yy)}
}

func (c canvas) flood(clip *image.Alpha, stops ...tables.ColorStop) bool {
	if clip == nil || len(stops) == 0 {
		return false
	}
	stop, ink := stops[len(stops)/2], color.NRGBA{0x80, 0x80, 0x80, 0xff} // in place of the text's colour, which a layer may ask for
	if palette := c.face.CPAL[0]; int(stop.PaletteIndex) < len(palette) {
		entry := palette[stop.PaletteIndex]
		ink = color.NRGBA{entry.Red, entry.Green, entry.Blue, uint8(int(entry.Alpha) * int(stop.Alpha) / one)}
	}
	draw.DrawMask(c.image, clip.Rect, image.NewUniform(ink), image.Point{}, clip, clip.Rect.Min, draw.Over)
	return true
}
