package match

import (
	"math"
	"slices"

	"earshot/internal/audio/kernel"
	"earshot/wake/internal/features"
)

// stretchCost is paid for each row of the stream that is skipped or used twice, as a share of a head row's usual length.
const stretchCost = 0.15

// Elastic weighs a stream with a head, and lets each part of the phrase take more or less time than the head gives it.
type Elastic struct {
	head features.Rows
	cost float32
	// For each row of the head, the total of the best path that ends there at the latest row of the stream, and one earlier.
	latest, older []float32
}

// NewElastic returns an Elastic that has seen no rows.
func NewElastic(head features.Rows) *Elastic {
	usualLength := float32(math.Sqrt(float64(kernel.Dot(head, head)) / float64(head.Len())))
	e := &Elastic{head: head, cost: stretchCost * usualLength, latest: make([]float32, head.Len()), older: make([]float32, head.Len())}
	e.Reset()
	return e
}

// Reset forgets the stream.
func (e *Elastic) Reset() {
	for i := range e.latest {
		e.latest[i], e.older[i] = never, never
	}
}

// Push returns the total of the best path that has just reached the end of the head.
func (e *Elastic) Push(row []float32) (total float32) {
	var even, slow float32 // a path may start at any row
	for i := range e.latest {
		total = kernel.Dot(row, e.head.At(i)) + max(even, total-e.cost, slow-e.cost)
		even, slow = e.latest[i], e.older[i]
		e.latest[i], e.older[i] = total, even
	}
	return total
}

// Align returns, for each row of the head, its row of the stream on the best path that ends within the last few.
func Align(head, stream features.Rows, last int) features.Rows {
	e := NewElastic(head)
	unreached := slices.Clone(e.latest)
	totals := [][]float32{unreached, unreached} // by row of the stream, from two before its start
	var ends []float32
	for at := range stream.Len() {
		ends = append(ends, e.Push(stream.At(at)))
		totals = append(totals, slices.Clone(e.latest))
	}
	ends = ends[len(ends)-last:]
	at := stream.Len() - last + slices.Index(ends, slices.Max(ends))
	aligned := make(features.Rows, len(head))
	for i := head.Len() - 1; i > 0; i-- {
		copy(aligned.At(i), stream.At(at))
		byStep := []float32{totals[at+2][i-1] - e.cost, totals[at+1][i-1], totals[at][i-1] - e.cost}
		at -= slices.Index(byStep, slices.Max(byStep))
	}
	copy(aligned, stream.At(at))
	return aligned
}
