package match

import (
	"earshot/internal/audio/kernel"
	"earshot/wake/internal/features"
)

const (
	// endingRows is the number of rows that place the end of the phrase.
	endingRows = 4
	// The warps' share of the score.
	shareInNoise, shareInQuiet = 0.2, 0.5
)

// Matcher follows one stream of rows.
type Matcher struct {
	pattern *Pattern
	window  features.Rows
	head    *Elastic
	scores  recent // the head's
	warps   []*Warp
}

// NewMatcher takes a valid pattern.
func NewMatcher(pattern *Pattern) *Matcher {
	m := &Matcher{pattern: pattern, window: make(features.Rows, endingRows*features.Width), head: NewElastic(pattern.Head)}
	for _, template := range pattern.Templates {
		m.warps = append(m.warps, NewWarp(template))
	}
	return m
}

// Reset leaves the matcher as a long run of one row would.
func (m *Matcher) Reset(row []float32) {
	m.head.Reset()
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
	head := m.pattern.HeadScale.apply(m.scores.push(m.head.Push(row)))
	warp := m.pattern.WarpScale.apply(MeanWarp(m.warps, row))
	return head + (warp-head)*(shareInNoise+(shareInQuiet-shareInNoise)*clarity)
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
	best := float32(never)
	for since := EarliestEnding + (endingRows-1)*features.Step; since <= LatestEnding; since++ {
		fit := float32(0)
		for back := range endingRows {
			fit += kernel.Dot(m.window.At(endingRows-1-back), m.pattern.Ending.At(since-back*features.Step-EarliestEnding))
		}
		if fit > best {
			frames, best = since, fit
		}
	}
	return frames
}
