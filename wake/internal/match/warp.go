package match

import (
	"earshot/internal/audio/kernel"
	"earshot/wake/internal/features"
)

const (
	// warpCost is paid for each row spoken at double or half speed.
	warpCost = 0.08
	// A row less alike than weakMatch costs extra, so that a good match elsewhere cannot make up for a wrong syllable.
	weakMatch, weakCost = 0.3, 2
	// slack is the number of rows over which a scorer's best score counts, since scorers peak at slightly different times.
	slack = 3
)

// recent is a scorer's latest scores.
type recent [slack]float32

func (r *recent) reset() { *r = recent{never, never, never} }

func (r *recent) push(score float32) (best float32) {
	*r = recent{r[1], r[2], score}
	return max(r[0], r[1], r[2])
}

// cell belongs to one row of a template.
type cell struct {
	match float32 // with the latest row of the stream
	total float32 // of the best path that ends here at the latest row
	older float32 // the same, one row earlier
}

// Warp is dynamic time warping of one template against a stream, from any starting point.
type Warp struct {
	template features.Rows
	cells    []cell
	scores   recent
}

// NewWarp returns a Warp that has seen no rows.
func NewWarp(template features.Rows) *Warp {
	w := &Warp{template: template, cells: make([]cell, template.Len())}
	w.Reset()
	return w
}

// Reset forgets the stream.
func (w *Warp) Reset() {
	for i := range w.cells {
		w.cells[i] = cell{never, never, never}
	}
	w.scores.reset()
}

// Push returns the mean match along the best path that has just reached the end of the template.
func (w *Warp) Push(row []float32) float32 {
	before, twoBefore, matchBefore := cell{}, cell{total: never}, float32(0) // a path may start at any row
	for i, was := range w.cells {
		match := kernel.Dot(row, w.template[i*features.Width:])
		if match < weakMatch {
			match -= weakCost * (weakMatch - match) * (weakMatch - match)
		}
		even, fast, slow := before.total+match, twoBefore.total+matchBefore+match, before.older+(was.match+match)/2
		w.cells[i] = cell{match, max(even, fast-warpCost, slow-warpCost), was.total}
		before, twoBefore, matchBefore = was, before, match
	}
	return w.scores.push(w.cells[len(w.cells)-1].total / float32(len(w.cells)))
}
