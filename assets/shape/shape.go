// Package shape draws smooth figures at any size from their distance functions.
package shape

import (
	"image"
	"image/color"
	"math"
)

// Shape gives a point's distance from a figure's edge, negative inside.
type Shape func(x, y float64) float64

// Disc is a filled circle.
func Disc(cx, cy, radius float64) Shape {
	return func(x, y float64) float64 { return math.Hypot(x-cx, y-cy) - radius }
}

// Line is a stroke with round ends.
func Line(x0, y0, x1, y1, width float64) Shape {
	dx, dy := x1-x0, y1-y0
	return func(x, y float64) float64 {
		along := min(max(((x-x0)*dx+(y-y0)*dy)/(dx*dx+dy*dy), 0), 1)
		return math.Hypot(x-x0-along*dx, y-y0-along*dy) - width/2
	}
}

// Arc is a stroke with round ends that runs clockwise from one angle to a larger one, in degrees from three o'clock.
func Arc(cx, cy, radius, from, to, width float64) Shape {
	middle, half := (from+to)*math.Pi/360, (to-from)*math.Pi/360
	return func(x, y float64) float64 {
		turn := math.Remainder(math.Atan2(y-cy, x-cx)-middle, 2*math.Pi)
		sin, cos := math.Sincos(middle + min(max(turn, -half), half))
		return math.Hypot(x-cx-radius*cos, y-cy-radius*sin) - width/2
	}
}

// Union covers what any of the shapes covers.
func Union(shapes ...Shape) Shape {
	return func(x, y float64) float64 {
		nearest := math.Inf(1)
		for _, s := range shapes {
			nearest = min(nearest, s(x, y))
		}
		return nearest
	}
}

// Fill paints s, whose coordinates run from 0 to units across the square frame, in an opaque colour.
func (s Shape) Fill(dst *image.RGBA, frame image.Rectangle, units float64, ink color.RGBA) {
	zoom := float64(frame.Dx()) / units
	area := frame.Intersect(dst.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			distance := s((float64(x-frame.Min.X)+0.5)/zoom, (float64(y-frame.Min.Y)+0.5)/zoom) * zoom
			if distance < 0.5 {
				dst.SetRGBA(x, y, Mix(dst.RGBAAt(x, y), ink, min(0.5-distance, 1)))
			}
		}
	}
}

// Mix goes from one colour to the other as share goes from 0 to 1.
func Mix(from, to color.RGBA, share float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share + 0.5) }
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), mix(from.A, to.A)}
}

// RGB is the opaque colour 0xRRGGBB.
func RGB(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}
