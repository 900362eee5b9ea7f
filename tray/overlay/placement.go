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

// spot is a place for the bottom-left corner. The bar grows upwards from it, so its buttons stay put.
type spot struct {
	corner  image.Point
	monitor image.Rectangle
}

// locate brings the anchor onto the nearest monitor. With no anchor the bar is centred above where a dock would be.
func locate(anchor *image.Point, width int, monitors []image.Rectangle) spot {
	if anchor == nil {
		main := monitors[0]
		return spot{image.Pt(main.Min.X+(main.Dx()-width)/2, main.Max.Y-main.Dy()/10), main}
	}
	middle := anchor.Add(image.Pt(width/2, -1))
	distance := func(m image.Rectangle) int {
		return max(m.Min.X-middle.X, middle.X-m.Max.X+1, 0) + max(m.Min.Y-middle.Y, middle.Y-m.Max.Y+1, 0)
	}
	nearest := slices.MinFunc(monitors, func(a, b image.Rectangle) int { return cmp.Compare(distance(a), distance(b)) })
	return spot{image.Pt(max(min(anchor.X, nearest.Max.X-width), nearest.Min.X), min(anchor.Y, nearest.Max.Y)), nearest}
}

// room is the height that is free above the corner. Near the top edge the bar takes more, and moves down.
func (s spot) room() int { return max(s.corner.Y-s.monitor.Min.Y, s.monitor.Dy()/3) }

// bounds keeps the bottom edge on the monitor even if the top does not fit.
func (s spot) bounds(size image.Point) image.Rectangle {
	bottom := min(max(s.corner.Y, s.monitor.Min.Y+size.Y), s.monitor.Max.Y)
	return image.Rect(s.corner.X, bottom-size.Y, s.corner.X+size.X, bottom)
}
