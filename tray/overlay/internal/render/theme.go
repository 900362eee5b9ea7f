package render

import (
	"image/color"

	"earshot/assets/shape"
)

// Sizes are in pixels at scale 1.
const (
	barWidth    = 480
	barRadius   = 16
	margin      = 12
	gap         = 8
	cardRadius  = 10
	cardPadding = 12
	textLeft    = margin + cardPadding
	textRight   = barWidth - textLeft
	textWidth   = textRight - textLeft
	symbolSize  = 16
)

var (
	ground = shape.RGB(0x15171c)
	rim    = shape.RGB(0x343842)
	card   = shape.RGB(0x1f2229)
	raised = shape.RGB(0x2d313b)
	white  = shape.RGB(0xffffff)
	bright = shape.RGB(0xeef0f4)
	dim    = shape.RGB(0xa3aab8)
	faint  = shape.RGB(0x7f8797)
	muted  = shape.RGB(0x555c6a)
	action = shape.RGB(0x3f6ff0)
	blue   = shape.RGB(0x86abff)
	green  = shape.RGB(0x4cd69b)
	amber  = shape.RGB(0xf5bd57)
	red    = shape.RGB(0xff8080)
	violet = shape.RGB(0xb39dff)
)

// tint mixes a little of a colour into the background.
func tint(hue color.RGBA) color.RGBA { return shape.Mix(ground, hue, 0.12) }

var (
	bodyType    = style{size: 14.5, leading: 21}
	plainType   = style{size: 13, leading: 19}
	titleType   = style{size: 13, leading: 19, strong: true}
	smallType   = style{size: 11.5, leading: 16}
	captionType = style{size: 11.5, leading: 16, strong: true}
	codeType    = style{size: 10.5, leading: 16, strong: true}
)

var (
	crossSymbol = shape.Union(shape.Line(4.5, 4.5, 11.5, 11.5, 1.5), shape.Line(11.5, 4.5, 4.5, 11.5, 1.5))
	checkSymbol = shape.Union(shape.Line(4.7, 8.3, 7, 10.6, 1.8), shape.Line(7, 10.6, 11.3, 5.7, 1.8))
	alertSymbol = shape.Union(shape.Line(8, 4.5, 8, 8.3, 2), shape.Disc(8, 11.5, 1.2))
	infoSymbol  = shape.Union(shape.Disc(8, 4.6, 1.2), shape.Line(8, 7.7, 8, 11.5, 2))
	voiceSymbol = shape.Union(shape.Line(3.5, 6.5, 3.5, 9.5, 2), shape.Line(8, 3.5, 8, 12.5, 2), shape.Line(12.5, 5.5, 12.5, 10.5, 2))
	micSymbol   = shape.Union(shape.Line(8, 4, 8, 7.3, 4.2), shape.Arc(8, 7.3, 4.4, 10, 170, 1.3), shape.Line(8, 12, 8, 14, 1.3))
)
