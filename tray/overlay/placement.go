package overlay

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
)

// positionKey is the setting that remembers a drag.
const positionKey = "overlay.position"

func parsePosition(text string) *image.Point {
	left, bottom, _ := strings.Cut(text, ",")
	x, errX := strconv.ParseInt(strings.TrimSpace(left), 10, 16)
	y, errY := strconv.ParseInt(strings.TrimSpace(bottom), 10, 16)
	if errX != nil || errY != nil {
		return nil
	}
	return &image.Point{X: int(x), Y: int(y)}
}

func formatPosition(p image.Point) string { return fmt.Sprintf("%d,%d", p.X, p.Y) }

// spot is a place for the bottom-right corner. The overlay grows upwards and leftwards from it, so its buttons stay put.
type spot struct {
	corner  image.Point
	monitor image.Rectangle
}

// locate finds the monitor for an anchor, which is where the bottom-left corner is while the overlay has its full width.
// With no anchor it is on the right, where a terminal's lines have mostly ended, and above the prompt of a full-screen one.
func locate(anchor *image.Point, fullWidth int, monitors []image.Rectangle) spot {
	if anchor == nil {
		main := monitors[0]
		return spot{main.Max.Sub(image.Pt(fullWidth/20, main.Dy()/4)), main}
	}
	corner := anchor.Add(image.Pt(fullWidth, 0))
	inside := corner.Sub(image.Pt(fullWidth/4, 1)) // even of the pill
	distance := func(m image.Rectangle) int {
		return max(m.Min.X-inside.X, inside.X-m.Max.X+1, 0) + max(m.Min.Y-inside.Y, inside.Y-m.Max.Y+1, 0)
	}
	nearest := slices.MinFunc(monitors, func(a, b image.Rectangle) int { return cmp.Compare(distance(a), distance(b)) })
	return spot{image.Pt(corner.X, min(corner.Y, nearest.Max.Y)), nearest}
}

// room is the height that is free above the corner. Near the top edge the overlay takes more, and moves down.
func (s spot) room() int { return max(s.corner.Y-s.monitor.Min.Y, s.monitor.Dy()/3) }

// bounds keeps the bottom edge on the monitor even if the top does not fit.
func (s spot) bounds(size image.Point) image.Rectangle {
	bottom := min(max(s.corner.Y, s.monitor.Min.Y+size.Y), s.monitor.Max.Y)
	right := max(min(s.corner.X, s.monitor.Max.X), s.monitor.Min.X+size.X)
	return image.Rect(right-size.X, bottom-size.Y, right, bottom)
}
