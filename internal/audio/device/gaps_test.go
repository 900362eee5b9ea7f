package device

import (
	"testing"
	"time"

	"earshot/test/testkit/must"
)

func TestOnlyASpeakerThatKeepsRunningDryIsStarved(t *testing.T) {
	const buffer, piece, pieces = 28 * time.Millisecond, 7 * time.Millisecond, 250_000 // half an hour
	for name, c := range map[string]struct {
		clockError  time.Duration // in each piece
		from, every int           // which pieces are late
		late        time.Duration
		starved     bool
	}{
		"late, but within the buffer":  {0, 0, 10, 15 * time.Millisecond, false},
		"a fast clock":                 {-2 * time.Microsecond, pieces, 1, 0, false},
		"a slow clock":                 {2 * time.Microsecond, pieces, 1, 0, false},
		"a rare long stall":            {0, 0, 1000, time.Second, false},
		"a gap every second":           {0, 0, 140, 40 * time.Millisecond, true},
		"the same, after a fast clock": {-2 * time.Microsecond, pieces - 1000, 140, 40 * time.Millisecond, true},
	} {
		t.Run(name, func(t *testing.T) {
			var g gaps
			now, starved := time.Unix(1, 0), false
			g.add(now, buffer)
			for i := range pieces {
				wait := piece
				if i >= c.from && i%c.every == 0 {
					wait += c.late
				}
				now = now.Add(wait + c.clockError)
				g.add(now, min(wait, buffer))
				starved = starved || g.starved()
			}
			must.Equal(t, starved, c.starved)
		})
	}
}
