package assets

import (
	"image"
	"math"

	"earshot/assets/shape"
)

// MacIcon draws the app's icon as macOS wants it: a rounded square of 824 parts in 1024.
func MacIcon(pixels int) *image.RGBA {
	const units, half, radius = 1024, 412, 185
	img := image.NewRGBA(image.Rect(0, 0, pixels, pixels))
	ground, ink, _ := IconInCall.design()
	_, _, figure := IconIdle.design()
	shape.Shape(func(x, y float64) float64 {
		return math.Hypot(max(math.Abs(x-units/2)-half+radius, 0), max(math.Abs(y-units/2)-half+radius, 0)) - radius
	}).Fill(img, img.Rect, units, shape.RGB(ground))
	figure.Fill(img, img.Rect.Inset(pixels/10), iconUnits, shape.RGB(ink))
	return img
}
