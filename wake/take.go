package wake

import (
	"math"
	"slices"

	"earshot/internal/notices"
	"earshot/wake/internal/mel"
)

// Limits on a take. Lengths are in frames of 10 ms.
const (
	shortestPhrase = 30
	longestPhrase  = 250
	longestPause   = 35 // within a phrase
	longestTake    = 3000

	leastContrast = 12 // dB from the background to the peak
	speechRange   = 32 // dB below the peak that still count as speech
	noiseMargin   = 8  // dB above the background where speech begins

	clippedSample = 32500
)

// takeLimits are the limits that depend on where a take comes from.
type takeLimits struct {
	quietestPeak   float64 // dB above one least significant bit
	mostClipped    float64 // share of the phrase's samples
	leastAgreement float32 // see learn.Learner.Oddest
}

// A live take can be said again on the spot. A file cannot, so it is refused only when it would spoil the model.
var (
	strict  = takeLimits{quietestPeak: 36, mostClipped: 0.02, leastAgreement: 0.33}
	lenient = takeLimits{quietestPeak: 24, mostClipped: 0.5, leastAgreement: 0.17}
)

// TakeError says which take, counted from 0, made Enroll fail. It wraps the coded reason.
type TakeError struct {
	Index int
	Err   error
}

func (e *TakeError) Error() string { return e.Err.Error() }
func (e *TakeError) Unwrap() error { return e.Err }

// CheckTake refuses one live take that is silent, clipped, too short or too long. Quiet before and after the phrase is fine.
func CheckTake(pcm []int16) error {
	_, err := findPhrase(pcm, strict)
	return err
}

// span is a run of frames.
type span struct{ start, end int }

func (s span) length() int { return s.end - s.start }

// findPhrase locates the speech in a take.
func findPhrase(pcm []int16, rules takeLimits) (span, error) {
	if len(pcm) > longestTake*mel.Hop {
		return span{}, notices.WakeTakeLong.Err()
	}
	levels := loudness(pcm)
	sorted := slices.Sorted(slices.Values(levels))
	if len(sorted) == 0 || sorted[len(sorted)-1] < rules.quietestPeak {
		return span{}, notices.WakeTakeSilent.Err()
	}
	background, peak := sorted[len(sorted)/20], sorted[len(sorted)-1]
	if peak-background < leastContrast {
		return span{}, notices.WakeTakeSilent.Err()
	}
	phrase := loudestRun(levels, max(peak-speechRange, min(background+noiseMargin, peak-leastContrast)))
	switch {
	case clippedShare(pcm[phrase.start*mel.Hop:phrase.end*mel.Hop]) > rules.mostClipped:
		return span{}, notices.WakeTakeClipped.Err()
	case phrase.length() < shortestPhrase:
		return span{}, notices.WakeTakeShort.Err()
	case phrase.length() > longestPhrase:
		return span{}, notices.WakeTakeLong.Err()
	}
	return phrase, nil
}

// loudness is the level of each frame in decibels, without rumble or a constant offset.
func loudness(pcm []int16) []float64 {
	const follow = 0.06 // a high-pass filter at about 150 Hz
	levels := make([]float64, len(pcm)/mel.Hop)
	var rumble float64
	if len(pcm) > 0 {
		rumble = float64(pcm[0])
	}
	for i := range levels {
		energy := 0.0
		for _, sample := range pcm[i*mel.Hop:][:mel.Hop] {
			value := float64(sample) - rumble
			rumble += follow * value
			energy += value * value
		}
		levels[i] = 10 * math.Log10(1+energy/mel.Hop)
	}
	return levels
}

// loudestRun joins the sounds above floor across short pauses, and returns the group with the most in it.
func loudestRun(levels []float64, floor float64) (best span) {
	const shortestSound = 4 // anything shorter is a click
	var run span
	var weight, bestWeight float64
	for start := 0; start < len(levels); start++ {
		end, excess := start, 0.0
		for ; end < len(levels) && levels[end] > floor; end++ {
			excess += levels[end] - floor
		}
		if end-start >= shortestSound {
			if weight == 0 || start-run.end > longestPause {
				run.start, weight = start, 0
			}
			run.end, weight = end, weight+excess
			if weight > bestWeight {
				best, bestWeight = run, weight
			}
		}
		start = end
	}
	return best
}

func clippedShare(pcm []int16) float64 {
	clipped := 0
	for _, sample := range pcm {
		if sample >= clippedSample || sample <= -clippedSample {
			clipped++
		}
	}
	return float64(clipped) / float64(max(len(pcm), 1))
}
