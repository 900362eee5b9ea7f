package render

import (
	"image/color"

	"earshot/assets/shape"
	"earshot/tray/overlay/internal/typeset"
)

// Width is that of the overlay with its cards, and the most that the pill takes. Sizes are in pixels at scale 1.
const Width = 480

const (
	frameRadius = 16
	margin      = 12
	gap         = 8
	cardRadius  = 10
	cardPadding = 12
	textLeft    = margin + cardPadding
	textRight   = Width - textLeft
	textWidth   = textRight - textLeft
	symbolSize  = 16
)

// palette has its surfaces from back to front, its inks from strong to weak, and then its hues.
type palette struct {
	rim, ground, surface, raised    color.RGBA
	bright, dim, faint, muted       color.RGBA
	action                          color.RGBA
	blue, green, amber, red, violet color.RGBA
}

var (
	white = shape.RGB(0xffffff)
	dark  = palette{
		rim: shape.RGB(0x3a3f4a), ground: shape.RGB(0x15171c), surface: shape.RGB(0x1f2229), raised: shape.RGB(0x2d313b),
		bright: shape.RGB(0xeef0f4), dim: shape.RGB(0xb0b6c3), faint: shape.RGB(0x949cab), muted: shape.RGB(0x555c6a), action: shape.RGB(0x3a68e6),
		blue: shape.RGB(0x86abff), green: shape.RGB(0x4cd69b), amber: shape.RGB(0xf5bd57), red: shape.RGB(0xff8585), violet: shape.RGB(0xb39dff),
	}
	light = palette{
		rim: shape.RGB(0xb9bec9), ground: shape.RGB(0xfdfdfe), surface: shape.RGB(0xf1f2f6), raised: shape.RGB(0xe1e4eb),
		bright: shape.RGB(0x181b22), dim: shape.RGB(0x444b59), faint: shape.RGB(0x5c6474), muted: shape.RGB(0xa2a9b6), action: shape.RGB(0x3a68e6),
		blue: shape.RGB(0x2450c8), green: shape.RGB(0x08704a), amber: shape.RGB(0x8f5400), red: shape.RGB(0xb81f2b), violet: shape.RGB(0x613fd0),
	}
)

// tint mixes a little of a colour into the background.
func (p *palette) tint(hue color.RGBA) color.RGBA { return shape.Mix(p.ground, hue, 0.1) }

// style is a size and kind of type, in unscaled pixels.
type style struct {
	size    float64
	leading int
	kind    typeset.Kind
}

var (
	bodyType    = style{14.5, 22, typeset.Regular}
	plainType   = style{13, 19, typeset.Regular}
	titleType   = style{13, 19, typeset.Strong}
	smallType   = style{11.5, 16, typeset.Regular}
	captionType = style{11.5, 16, typeset.Strong}
	monoType    = style{12, 18, typeset.Mono}
	codeType    = style{10.5, 16, typeset.Regular}
)

var (
	crossSymbol = shape.Union(shape.Line(4.5, 4.5, 11.5, 11.5, 1.5), shape.Line(11.5, 4.5, 4.5, 11.5, 1.5))
	checkSymbol = shape.Union(shape.Line(4.7, 8.3, 7, 10.6, 1.8), shape.Line(7, 10.6, 11.3, 5.7, 1.8))
	alertSymbol = shape.Union(shape.Line(8, 4.5, 8, 8.3, 2), shape.Disc(8, 11.5, 1.2))
	infoSymbol  = shape.Union(shape.Disc(8, 4.6, 1.2), shape.Line(8, 7.7, 8, 11.5, 2))
	busySymbol  = shape.Union(shape.Disc(4.2, 8, 1.3), shape.Disc(8, 8, 1.3), shape.Disc(11.8, 8, 1.3))
	askSymbol   = shape.Union(shape.Arc(8, 6.2, 2.3, 185, 425, 1.6), shape.Line(9, 8.3, 8, 9.2, 1.6), shape.Disc(8, 12, 1.1))
	dotSymbol   = shape.Disc(8, 8, 3.5)
	voiceSymbol = shape.Union(shape.Line(3.5, 6.5, 3.5, 9.5, 2), shape.Line(8, 3.5, 8, 12.5, 2), shape.Line(12.5, 5.5, 12.5, 10.5, 2))
	micSymbol   = shape.Union(shape.Line(8, 4, 8, 7.3, 4.2), shape.Arc(8, 7.3, 4.4, 10, 170, 1.3), shape.Line(8, 12, 8, 14, 1.3))
	lockSymbol  = shape.Union(shape.Arc(8, 6, 2.3, 150, 390, 1.3), shape.Line(5.2, 8.6, 10.8, 8.6, 2.6), shape.Line(5.2, 10.2, 10.8, 10.2, 2.6),
		shape.Line(5.2, 11.7, 10.8, 11.7, 2.6))
	cloudSymbol = shape.Union(shape.Line(4.6, 9.9, 11.4, 9.9, 5.2), shape.Disc(7.8, 7.2, 3.5))
)
