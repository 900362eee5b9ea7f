package wake

import (
	"testing"

	"earshot/test/testkit/must"
)

// A clear phrase passes the threshold just before its end, which may then seem to be 380 ms past.
func TestAClimbingScoreDoesNotWakeEarly(t *testing.T) {
	trigger := trigger{threshold: usual}
	var wakes []int
	for _, row := range []struct {
		score float32
		since int
	}{{0.31, 38}, {0.66, 38}, {1.08, 8}, {1.5, 9}, {1.73, 17}, {1.84, 28}, {1.85, 36}} {
		if _, since, woke := trigger.judge(row.score, func() int { return row.since }); woke {
			wakes = append(wakes, since)
		}
	}
	must.Equal(t, wakes, []int{28})
}
