package match

import (
	"earshot/wake/internal/features"
	"earshot/wake/internal/kernel"
)

// endingRows is the number of rows that place the end of the phrase.
const endingRows = 4

// Matcher follows one stream of rows.
type Matcher struct {
	pattern *Pattern
	window  features.Rows
	head    recent
	warps   []*Warp
}

// NewMatcher takes a valid pattern.
func NewMatcher(pattern *Pattern) *Matcher {
	m := &Matcher{pattern: pattern, window: make(features.Rows, len(pattern.Head))}
	for _, template := range pattern.Templates {
		m.warps = append(m.warps, NewWarp(template))
	}
	return m
}

// Reset leaves the matcher as a long run of one row would.
func (m *Matcher) Reset(row []float32) {
	for _, warp := range m.warps {
		warp.Reset()
	}
	for range MostRows + slack {
		m.Push(row, 0)
	}
}

// Push scores the phrase as having just been said.
func (m *Matcher) Push(row []float32, clarity float32) float32 {
	copy(m.window[copy(m.window, m.window[features.Width:]):], row)
	head := m.pattern.HeadScale.apply(m.head.push(kernel.Dot(m.pattern.Head, m.window)))
	warp := m.pattern.WarpScale.apply(MeanWarp(m.warps, row))
	return head + (warp-head)*clarity/2
}

// MeanWarp pushes a row to every Warp.
func MeanWarp(warps []*Warp, row []float32) (mean float32) {
	for _, warp := range warps {
		mean += warp.Push(row) / float32(len(warps))
	}
	return mean
}

// SinceEnd is the number of frames from the end of the phrase to the latest row, supposing that it was just said.
func (m *Matcher) SinceEnd() (frames int) {
	latest, best := m.window.Last(endingRows), float32(never)
	for since := EarliestEnding + (endingRows-1)*features.Step; since <= LatestEnding; since++ {
		fit := float32(0)
		for back := range endingRows {
			fit += kernel.Dot(latest.At(endingRows-1-back), m.pattern.Ending.At(since-back*features.Step-EarliestEnding))
		}
		if fit > best {
			frames, best = since, fit
		}
	}
	return frames
}
