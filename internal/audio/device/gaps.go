package device

import "time"

const (
	// A speaker is starved once it has run dry for audibleGap this often within gapWindow.
	starvingGaps = 3
	gapWindow    = 5 * time.Second
	audibleGap   = 4 * time.Millisecond
	// Each piece counts as one part in this many shorter, or a slow device clock would come to hide every gap.
	clockTolerance = 2000
)

// gaps notices a speaker that keeps running dry, which no backend reports.
type gaps struct {
	dryAt  time.Time               // when all that the device was given has been played
	latest [starvingGaps]time.Time // the newest first
}

// add takes a piece of sound that the device gets now.
func (g *gaps) add(now time.Time, length time.Duration) {
	if !g.dryAt.IsZero() && now.Sub(g.dryAt) > audibleGap {
		copy(g.latest[1:], g.latest[:])
		g.latest[0] = now
	}
	if now.After(g.dryAt) {
		g.dryAt = now
	}
	g.dryAt = g.dryAt.Add(length - length/clockTolerance)
}

func (g *gaps) starved() bool {
	oldest := g.latest[starvingGaps-1]
	return !oldest.IsZero() && g.latest[0].Sub(oldest) < gapWindow
}
