package wake

import "earshot/wake/internal/match"

const (
	// The threshold runs from strictest at sensitivity 0, through usual at 0.5, to loosest at 1.
	strictest, usual, loosest = 1.3, 0.65, 0.3

	// peakWait is how many frames after the phrase the trigger still waits for a rising score to peak.
	peakWait = 21
	// A score that gains more than this in one row is still far from its peak, and the end cannot be placed yet.
	steep = 0.25
	// cooldownRows must pass after a wake, so that one phrase wakes once.
	cooldownRows = 10
)

// trigger turns the matcher's scores into wakes.
type trigger struct {
	matcher   *match.Matcher
	threshold float32
	pending   float32 // the best score of a wake that is not yet reported, or 0
	previous  float32
	rest      int
}

func newTrigger(pattern *match.Pattern, sensitivity float64) *trigger {
	above := 2*min(max(sensitivity, 0), 1) - 1
	threshold := usual - min(above, 0)*(strictest-usual) - max(above, 0)*(usual-loosest)
	return &trigger{matcher: match.NewMatcher(pattern), threshold: float32(threshold)}
}

func (t *trigger) reset(silence []float32) {
	t.matcher.Reset(silence)
	t.pending, t.previous, t.rest = 0, 0, 0
}

// push takes the next row. With a wake it returns how many frames ago the phrase ended.
func (t *trigger) push(row []float32, clarity float32) (score float32, since int, woke bool) {
	return t.judge(t.matcher.Push(row, clarity), t.matcher.SinceEnd)
}

func (t *trigger) judge(score float32, sinceEnd func() int) (best float32, since int, woke bool) {
	above, climbing := score >= t.threshold, score-t.previous > steep
	t.previous = score
	if t.rest > 0 {
		if t.rest > 1 || !above {
			t.rest--
		}
		return 0, 0, false
	}
	if !above && t.pending == 0 {
		return 0, 0, false
	}
	since = sinceEnd()
	if score > t.pending && (climbing || since < peakWait) {
		t.pending = score
		return 0, 0, false
	}
	score, t.pending, t.rest = max(score, t.pending), 0, cooldownRows
	return score, since, true
}
