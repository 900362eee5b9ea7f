// Package quartz converts between the overlay's pixels and AppKit's points.
// The overlay counts down from the main screen's top-left corner; AppKit counts up from its bottom-left one.
package quartz

import (
	"image"
	"math"
)

// Scale is pixels to a point. It is a Retina screen's everywhere, so that a saved position and a drag hold across
// screens of both kinds. An ordinary screen shows the picture at half its size.
const Scale = 2

// Point is an NSPoint.
type Point struct{ X, Y float64 }

// Rect is an NSRect, whose origin is its bottom-left corner.
type Rect struct{ X, Y, Width, Height float64 }

// Desktop is the frame of the screen with the menu bar, from which all others are measured.
type Desktop Rect

// Pixel is where a point is for the overlay.
func (d Desktop) Pixel(p Point) image.Point {
	return image.Pt(int(math.Floor(p.X*Scale)), int(math.Floor((d.Height-p.Y)*Scale)))
}

// Pixels is where a screen is for the overlay.
func (d Desktop) Pixels(r Rect) image.Rectangle {
	return image.Rectangle{Min: d.Pixel(Point{r.X, r.Y + r.Height}), Max: d.Pixel(Point{r.X + r.Width, r.Y})}
}

// Frame gives a window's frame, which AppKit wants in whole points, and the place of the picture within it.
func (d Desktop) Frame(bounds image.Rectangle) (frame, picture Rect) {
	exact := Rect{float64(bounds.Min.X) / Scale, d.Height - float64(bounds.Max.Y)/Scale, float64(bounds.Dx()) / Scale, float64(bounds.Dy()) / Scale}
	// The picture starts on a whole point too, or an ordinary screen would blur it at every other position.
	frame = Rect{math.Floor(exact.X), math.Floor(exact.Y), math.Ceil(exact.Width), math.Ceil(exact.Height)}
	return frame, Rect{Width: exact.Width, Height: exact.Height}
}

// pointsPerNotch is about the two rows that a notch scrolls.
const pointsPerNotch = 36

// Wheel turns a trackpad's many small movements into a wheel's notches.
type Wheel struct{ travel float64 }

// Turn takes an event's scrollingDeltaY, and returns the notches to scroll, positive towards the start of the text.
func (w *Wheel) Turn(delta float64, precise bool) (notches int) {
	if !precise {
		return int(math.Copysign(math.Ceil(math.Abs(delta)), delta))
	}
	w.travel += delta
	notches = int(w.travel / pointsPerNotch)
	w.travel -= float64(notches) * pointsPerNotch
	return notches
}
