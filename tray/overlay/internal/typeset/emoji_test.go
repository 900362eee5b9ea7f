package typeset

import (
	"bytes"
	"image"
	"image/color"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"golang.org/x/image/font/gofont/goregular"

	"earshot/test/testkit/must"
)

// Debian has no font with colour layers, so these are made of an ordinary font's full block.
func TestLayersArePaintedInOrderAndInPlace(t *testing.T) {
	face, err := font.ParseTTF(bytes.NewReader(goregular.TTF))
	must.Equal(t, err, nil)
	face.CPAL = font.CPAL{{{Red: 0xff, Alpha: 0xff}, {Green: 0xff, Alpha: 0xff}}}
	id, _ := face.NominalGlyph('█')
	block, c := uint16(id), canvas{face, image.NewRGBA(image.Rect(0, -40, 80, 10))}
	paint := func(p tables.PaintTable) bool { return c.paint(p, pixelsOf(face, 40), nil, 0) }

	must.Equal(t, paint(tables.PaintColrLayersResolved{{GlyphID: block, PaletteIndex: 1}, {GlyphID: block}}), true)
	green := tables.PaintGlyph{GlyphID: block, Paint: tables.PaintSolid{PaletteIndex: 1, Alpha: one}}
	must.Equal(t, paint(tables.PaintTranslate{Dx: int16(face.Upem()), Paint: tables.PaintScaleUniform{Scale: one / 2, Paint: green}}), true)
	must.Equal(t, [...]color.RGBA{c.image.RGBAAt(10, -10), c.image.RGBAAt(45, -10), c.image.RGBAAt(45, -30)},
		[...]color.RGBA{{R: 0xff, A: 0xff}, {G: 0xff, A: 0xff}, {}})
	must.Equal(t, paint(tables.PaintSkew{Paint: green}), false)
}
