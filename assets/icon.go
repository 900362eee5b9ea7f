// Package assets holds Earshot's icons, sounds and wording. Icons and sounds are computed, not stored.
package assets

import (
	"bytes"
	"image"
	"image/png"

	"earshot/assets/shape"
)

// Icon names a state of the tray icon.
type Icon string

// Each has its own figure as well as its own colour.
const (
	IconIdle      Icon = "idle"
	IconStandby   Icon = "standby"
	IconListening Icon = "listening"
	IconInCall    Icon = "in-call"
	IconMuted     Icon = "muted"
	IconWorking   Icon = "working"
	IconWaiting   Icon = "waiting"
	IconFinished  Icon = "finished"
	IconError     Icon = "error"
)

const (
	iconPixels = 64
	iconUnits  = 32
)

// PNG draws the icon as a figure on a coloured disc, which stands out on light and dark panels alike.
func (i Icon) PNG() []byte {
	img := image.NewRGBA(image.Rect(0, 0, iconPixels, iconPixels))
	disc, ink, figure := i.design()
	// The rim is hard because systray garbles the colour of translucent pixels. Panels smooth it as they scale down.
	rim := shape.Disc(iconPixels/2, iconPixels/2, iconPixels/2-1)
	for y := range iconPixels {
		for x := range iconPixels {
			if rim(float64(x)+0.5, float64(y)+0.5) < 0 {
				img.SetRGBA(x, y, shape.RGB(disc))
			}
		}
	}
	figure.Fill(img, img.Rect, iconUnits, shape.RGB(ink))
	var file bytes.Buffer
	// Compressing would allocate most of a megabyte for a picture that is decoded at once.
	_ = (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, img) // a buffer takes every write
	return file.Bytes()
}

func (i Icon) design() (disc, ink uint32, figure shape.Shape) {
	const white, slate = 0xffffff, 0x687083
	microphone := shape.Union(shape.Line(16, 9.5, 16, 15, 6.4), shape.Arc(16, 15, 6.8, 5, 175, 2.2), shape.Line(16, 22, 16, 25.5, 2.2))
	switch i {
	case IconStandby:
		return slate, 0x8cf5c4, shape.Union(shape.Disc(10, 16, 2.8), shape.Arc(10, 16, 7.2, -48, 48, 3), shape.Arc(10, 16, 13.2, -40, 40, 3))
	case IconListening:
		return 0x14a068, white, microphone
	case IconInCall:
		return 0x3f74f0, white, shape.Union(shape.Arc(16, 15.5, 8, 170, 370, 2.6), shape.Line(9.2, 18, 9.2, 21, 5), shape.Line(22.8, 18, 22.8, 21, 5))
	case IconMuted:
		slash := shape.Line(8, 8, 24, 24, 2.6)
		return 0xd9662b, white, func(x, y float64) float64 { return min(max(microphone(x, y), 1.4-slash(x, y)), slash(x, y)) }
	case IconWorking:
		return 0x7e5fe8, white, shape.Union(shape.Disc(8.5, 16, 2.7), shape.Disc(16, 16, 2.7), shape.Disc(23.5, 16, 2.7))
	case IconWaiting:
		return 0xf0ac2b, 0x2b1d00, shape.Union(shape.Arc(16, 12, 4.6, 185, 425, 3.4), shape.Line(17.9, 16.2, 16, 18.2, 3.4), shape.Disc(16, 24, 2.2))
	case IconFinished:
		return 0x0f8f9e, white, shape.Union(shape.Line(9, 16.5, 14, 21.5, 3.8), shape.Line(14, 21.5, 23, 11, 3.8))
	case IconError:
		return 0xdf3e46, white, shape.Union(shape.Line(16, 8.5, 16, 17, 4), shape.Disc(16, 23.4, 2.4))
	default:
		return slate, white, shape.Union(shape.Line(10, 13, 10, 19, 3.6), shape.Line(16, 9, 16, 23, 3.6), shape.Line(22, 12, 22, 20, 3.6))
	}
}
