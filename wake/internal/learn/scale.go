package learn

import (
	"math"
	"slices"

	"earshot/wake/internal/features"
	"earshot/wake/internal/match"
)

const (
	// Ranks among the peaks that the background gives a scorer.
	highPeak, usualPeak = 50, 2000
	peakRows            = 6 // a peak is the highest score this far to either side

	// These are how far a scorer's unit follows the takes' own scores instead of the background's spread.
	// So takes that agree closely, as one person's do, raise the bar against sound-alikes.
	headOwnShare, warpOwnShare = 0.3, 0.55
	// jumbleShare is how far a scorer's zero follows its score for jumbles, which tells what the voice alone earns.
	jumbleShare, scoredJumbles = 0.5, 30
)

func (l *Learner) scales(head features.Rows) (headScale, warpScale match.Scale) {
	var headOwn, warpOwn, headJumbled, warpJumbled []float32
	for i, rows := range l.clean {
		headOwn = append(headOwn, slices.Max(headScores(head, rows)))
		warpOwn = append(warpOwn, slices.Max(warpScores(slices.Delete(slices.Clone(l.templates), i, i+1), rows)))
	}
	for range scoredJumbles {
		rows := l.quietScene(l.jumble(), false)
		headJumbled = append(headJumbled, slices.Max(headScores(head, rows)))
		warpJumbled = append(warpJumbled, slices.Max(warpScores(l.templates, rows)))
	}
	return scale(headScores(head, l.background), median(headOwn), median(headJumbled), headOwnShare),
		scale(warpScores(l.templates, l.background), median(warpOwn), median(warpJumbled), warpOwnShare)
}

func warpScores(templates []features.Rows, rows features.Rows) []float32 {
	var warps []*match.Warp
	for _, template := range templates {
		warps = append(warps, match.NewWarp(template))
	}
	scores := make([]float32, rows.Len())
	for i := range scores {
		scores[i] = match.MeanWarp(warps, rows.At(i))
	}
	return scores
}

func scale(background []float32, own, jumbled float32, ownShare float64) match.Scale {
	var peaks []float32
	for i := peakRows; i < len(background)-peakRows; i++ {
		if score := background[i]; score > background[i-1] && score == slices.Max(background[i-peakRows:i+peakRows+1]) {
			peaks = append(peaks, score)
		}
	}
	slices.Sort(peaks)
	high, usual := peaks[len(peaks)-highPeak], peaks[max(len(peaks)-usualPeak, 0)]
	spread := float64(high - usual)
	return match.Scale{Zero: high + jumbleShare*(jumbled-high), Unit: float32(spread * math.Pow(max(float64(own-high)/spread, 1), ownShare))}
}

// Oddest returns the take that agrees least with the others, and its median match with them: 1 for identical takes,
// and about 0 for different words.
func (l *Learner) Oddest() (take int, agreement float32) {
	agreements := make([]float32, len(l.takes))
	for i := range agreements {
		var matches []float32
		for j := range l.takes {
			if j != i {
				matches = append(matches, max(l.find(i, j), l.find(j, i)))
			}
		}
		agreements[i] = median(matches)
	}
	agreement = slices.Min(agreements)
	return slices.Index(agreements, agreement), agreement
}

// find is the best match of one take's template within another take.
func (l *Learner) find(template, within int) float32 {
	return slices.Max(warpScores(l.templates[template:template+1], l.clean[within]))
}
