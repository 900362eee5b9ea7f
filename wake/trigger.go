package wake

import (
	"math"

	"earshot/wake/internal/match"
)

const (
	// peakWait is how many frames after the phrase the trigger still waits for a rising score to peak.
	// A doubtful one gets a row more, in which it may become sure.
	peakWait, doubtfulPeakWait = 21, 29
	// A score that gains more than this in one row is still far from its peak, and the end cannot be placed yet.
	steep = 0.25
	// cooldownRows must pass after a hit, so that one phrase wakes once.
	cooldownRows = 10
)

// trigger turns the matcher's scores into hits.
type trigger struct {
	thresholds
	matcher  *match.Matcher
	pending  float32 // the best score of a hit that is not yet reported, or 0
	previous float32
	rest     int
	// better is the score that ends the rest early, so that a doubtful hit on half of the phrase does not hide the whole.
	better float32
}

func newTrigger(pattern *match.Pattern, limits thresholds) *trigger {
	return &trigger{thresholds: limits, matcher: match.NewMatcher(pattern)}
}

func (t *trigger) reset(silence []float32) {
	t.matcher.Reset(silence)
	t.pending, t.previous, t.rest = 0, 0, 0
}

// finding is a hit in the trigger's terms.
type finding struct {
	score float32
	since int // frames from the end of the phrase
	band  band
}

func (f finding) doubtful() bool { return f.score < f.band.sure }

// push takes the next row.
func (t *trigger) push(row []float32, clarity float32) (finding, bool) {
	return t.judge(t.matcher.Push(row, clarity), t.bandAt(clarity), t.matcher.SinceEnd)
}

func (t *trigger) judge(score float32, b band, sinceEnd func() int) (finding, bool) {
	above, climbing := score >= b.least, score-t.previous > steep
	t.previous = score
	if score >= t.better {
		t.rest = 0
	}
	if t.rest > 0 {
		if t.rest > 1 || !above {
			t.rest--
		}
		return finding{}, false
	}
	if !above && t.pending == 0 {
		return finding{}, false
	}
	f := finding{max(score, t.pending), sinceEnd(), b}
	if score > t.pending && (climbing || f.since < peakWait || f.doubtful() && f.since < doubtfulPeakWait) {
		t.pending = score
		return finding{}, false
	}
	t.pending, t.rest, t.better = 0, cooldownRows, math.MaxFloat32
	if f.doubtful() {
		t.better = min(f.score+steep, b.sure)
	}
	return f, true
}
