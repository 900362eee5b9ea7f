package render

import (
	"image"
	"image/color"
	"image/draw"
	"slices"

	"earshot/assets/shape"
	"earshot/tray/overlay/internal/typeset"
)

// mark is one thing drawn: text if it has any, else a symbol if it has one, else a rounded box.
// Marks are comparable, so two frames differ only where their marks do.
type mark struct {
	bounds   image.Rectangle
	ink      color.RGBA
	radius   int
	symbol   *shape.Shape
	line     typeset.Line
	style    style
	baseline image.Point
}

// changes returns the areas in which two lists of marks differ.
func changes(before, after []mark) (areas []image.Rectangle) {
	add := func(marks []mark, i int) {
		if i >= len(marks) || marks[i].bounds.Empty() {
			return
		}
		const near = 8 // adjacent areas are cheaper to paint as one
		area := marks[i].bounds
		if at := slices.IndexFunc(areas, area.Inset(-near).Overlaps); at >= 0 {
			areas[at] = areas[at].Union(area)
		} else {
			areas = append(areas, area)
		}
	}
	for i := range max(len(before), len(after)) {
		if i >= len(before) || i >= len(after) || before[i] != after[i] {
			add(before, i)
			add(after, i)
		}
	}
	return areas
}

func (r *Renderer) paint(area image.Rectangle) {
	draw.Draw(r.image, area, image.Transparent, image.Point{}, draw.Src)
	for _, m := range r.marks {
		if !m.bounds.Overlaps(area) {
			continue
		}
		dst := r.image.SubImage(m.bounds.Intersect(area)).(*image.RGBA)
		switch {
		case m.line.Text != "":
			r.setter(m.style).Draw(dst, m.baseline, m.line, m.ink)
		case m.symbol != nil:
			m.symbol.Fill(dst, m.bounds, symbolSize, m.ink)
		default:
			fillBox(dst, m.bounds, m.radius, m.ink)
		}
	}
}

// fillBox smooths only the corners; the rest is plain rectangles.
func fillBox(dst *image.RGBA, box image.Rectangle, radius int, ink color.RGBA) {
	radius = min(radius, box.Dx()/2, box.Dy()/2)
	core, source := box.Inset(radius), image.NewUniform(ink)
	draw.Draw(dst, image.Rect(box.Min.X, core.Min.Y, box.Max.X, core.Max.Y), source, image.Point{}, draw.Src)
	draw.Draw(dst, image.Rect(core.Min.X, box.Min.Y, core.Max.X, core.Min.Y), source, image.Point{}, draw.Src)
	draw.Draw(dst, image.Rect(core.Min.X, core.Max.Y, core.Max.X, box.Max.Y), source, image.Point{}, draw.Src)
	for corner := range 4 {
		right, bottom := corner%2, corner/2
		frame := image.Rect(0, 0, radius, radius).Add(box.Min).Add(image.Pt(right*(box.Dx()-radius), bottom*(box.Dy()-radius)))
		shape.Disc(float64(1-right), float64(1-bottom), 1).Fill(dst, frame, 1, ink)
	}
}
