package wake

import (
	"testing"

	"earshot/test/testkit/must"
)

// A clear phrase passes the threshold just before its end, which may then seem to be 380 ms past.
func TestAClimbingScoreDoesNotWakeEarly(t *testing.T) {
	trigger := trigger{thresholds: thresholdsFor(0.5, nil)}
	var wakes []int
	for _, row := range []struct {
		score float32
		since int
	}{{0.31, 38}, {0.66, 38}, {1.08, 8}, {1.5, 9}, {1.73, 17}, {1.84, 28}, {1.85, 36}} {
		if f, woke := trigger.judge(row.score, trigger.inQuiet, func() int { return row.since }); woke {
			wakes = append(wakes, f.since)
		}
	}
	must.Equal(t, wakes, []int{28})
}

func TestADoubtfulHitHidesItsOwnTailButNotABetterMatch(t *testing.T) {
	for name, c := range map[string]struct {
		clarity     float32
		scores, hit []float32
	}{
		"one phrase":     {1, []float32{0.2, 0.4, 0.45, 0.5, 0.4}, []float32{0.4}},
		"its first half": {1, []float32{0.2, 0.4, 0.3, 0.5, 0.7, 0.7}, []float32{0.4, 0.7}},
		"become sure":    {1, []float32{1, 1, 1.15, 1.3, 1.6}, []float32{1, 1.15}},
		"faint in quiet": {1, []float32{0.2, 0.2}, nil},
		"faint in noise": {0, []float32{0.2, 0.2}, []float32{0.2}},
	} {
		t.Run(name, func(t *testing.T) {
			trigger := trigger{thresholds: thresholdsFor(0.5, &confirmer{mayRefuse: true})}
			var hits []float32
			for _, score := range c.scores {
				if f, found := trigger.judge(score, trigger.bandAt(c.clarity), func() int { return doubtfulPeakWait }); found {
					hits = append(hits, f.score)
				}
			}
			must.Equal(t, hits, c.hit)
		})
	}
}
