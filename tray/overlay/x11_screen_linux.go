package overlay

import (
	"image"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/jezek/xgb/randr"
	"github.com/jezek/xgb/xproto"
)

const (
	baseDPI  = 96
	maxScale = 4
)

func (w *x11Window) scale() float64 {
	var resources string
	reply, err := xproto.GetProperty(w.conn, false, w.root, xproto.AtomResourceManager, xproto.AtomString, 0, 1<<16).Reply()
	if err == nil && reply != nil {
		resources = string(reply.Value)
	}
	return scaleFrom(resources, os.Getenv("GDK_SCALE"))
}

// scaleFrom takes the larger of the two: desktops that set both have already multiplied Xft.dpi.
func scaleFrom(resources, gdkScale string) float64 {
	scale := 1.0
	consider := func(number string, unit float64) {
		if value, err := strconv.ParseFloat(strings.TrimSpace(number), 64); err == nil && value/unit > scale {
			scale = min(value/unit, maxScale)
		}
	}
	consider(gdkScale, 1)
	for line := range strings.Lines(resources) {
		if dpi, found := strings.CutPrefix(line, "Xft.dpi:"); found {
			consider(dpi, baseDPI)
		}
	}
	return scale
}

func (w *x11Window) monitors() (all []image.Rectangle) {
	if w.hasRandR {
		if reply, err := randr.GetMonitors(w.conn, w.root, true).Reply(); err == nil && reply != nil {
			for _, m := range reply.Monitors {
				at := len(all)
				if m.Primary {
					at = 0
				}
				all = slices.Insert(all, at, image.Rect(0, 0, int(m.Width), int(m.Height)).Add(image.Pt(int(m.X), int(m.Y))))
			}
		}
	}
	if len(all) == 0 {
		screen := xproto.Setup(w.conn).DefaultScreen(w.conn)
		all = append(all, image.Rect(0, 0, int(screen.WidthInPixels), int(screen.HeightInPixels)))
	}
	return all
}

func (w *x11Window) pointer() image.Point {
	reply, err := xproto.QueryPointer(w.conn, w.root).Reply()
	if err != nil || reply == nil {
		return image.Point{}
	}
	return image.Pt(int(reply.RootX), int(reply.RootY))
}
