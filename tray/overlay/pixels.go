//go:build !darwin

package overlay

import (
	"image"
	"slices"
)

// copyBGRA copies an area of picture in the byte order that X11, Wayland and Windows all take.
// The area's top left pixel goes to the start of to, whose rows are stride bytes apart.
func copyBGRA(to []byte, stride int, picture *image.RGBA, area image.Rectangle) {
	for y := range area.Dy() {
		row := to[y*stride:][:4*area.Dx()]
		copy(row, picture.Pix[picture.PixOffset(area.Min.X, area.Min.Y+y):])
		for pixel := range slices.Chunk(row, 4) {
			pixel[0], pixel[2] = pixel[2], pixel[0]
		}
	}
}
