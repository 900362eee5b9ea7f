package wake

import "earshot/wake/internal/match"

const (
	// The threshold runs from strictest at sensitivity 0, through usual at 0.5, to loosest at 1.
	strictest, usual, loosest = 1.3, 0.65, 0.3

	// The second stage's band lies this far below and above the threshold. In quiet the phrase rarely scores low,
	// and the recogniser is seldom wrong. In noise it garbles the phrase, so it may add much and take away little.
	belowInQuiet, aboveInQuiet, evenInQuiet = 0.3, 0.45, 0.75
	belowInNoise, aboveInNoise, evenInNoise = 0.55, 0.2, 0.4
	// A clip goes on this many frames after the phrase. Half of the next word often makes Parakeet write only "Yeah.",
	// but in noise the end of the phrase is too uncertain to cut at.
	tailInQuiet, tailInNoise = 10, match.LatestEnding
	// likenessWeight turns likeness into score.
	likenessWeight = 2
	// faintestHit bounds how often talk in the room runs the recogniser, at any sensitivity.
	faintestHit = 0.1
)

// band is the scores at which a hit is doubtful: from least, up to sure.
type band struct {
	least, sure float32
	// even is the likeness between the recogniser's text and the phrase that leaves a score as it is.
	even float32
	tail float32
}

// thresholds are all that a sensitivity sets.
type thresholds struct {
	// waking is the score that wakes, with whatever the second stage has added or taken away.
	waking           float32
	inQuiet, inNoise band
}

// thresholdsFor gives empty bands if there is no second stage.
func thresholdsFor(sensitivity float64, second *confirmer) thresholds {
	above := 2*min(max(sensitivity, 0), 1) - 1
	waking := float32(usual - min(above, 0)*(strictest-usual) - max(above, 0)*(usual-loosest))
	around := func(below, above, even, tail float32) band {
		b := band{waking, waking, even, tail}
		if second != nil {
			b.least = max(waking-below, faintestHit)
		}
		if second != nil && second.mayRefuse {
			b.sure += above
		}
		return b
	}
	return thresholds{waking, around(belowInQuiet, aboveInQuiet, evenInQuiet, tailInQuiet), around(belowInNoise, aboveInNoise, evenInNoise, tailInNoise)}
}

// bandAt takes a clarity from 0 for noisy to 1 for quiet.
func (t thresholds) bandAt(clarity float32) band {
	between := func(noise, quiet float32) float32 { return noise + (quiet-noise)*clarity }
	n, q := t.inNoise, t.inQuiet
	return band{between(n.least, q.least), between(n.sure, q.sure), between(n.even, q.even), between(n.tail, q.tail)}
}
