package wake

import (
	"earshot/wake/internal/features"
	"earshot/wake/internal/mel"
)

const (
	// lullSteps is longer than the backbone and the longest phrase reach back, so by then they hold only the steady sound.
	lullSteps = 50
	// A band that rises this far above its recent mean is a new sound. faintest keeps rounding in digital silence from being one.
	rise, faintest = 4, 5
	// following is the share of each step in that mean.
	following = 0.05
)

// lull notices when the room has been steady for four seconds. More of the same would change nothing, so the backbone can rest.
type lull struct {
	mean   mel.Frame
	steady int // steps in a row
}

// push reports whether there is a lull.
func (l *lull) push(frames *[features.Step]mel.Frame) bool {
	l.steady++
	for band, mean := range &l.mean {
		var energy float32
		for i := range frames {
			energy += frames[i][band] / features.Step
		}
		if energy > rise*mean+faintest {
			l.steady = 0
		}
		mean = min(mean, 2*rise*energy)                      // or a slammed door would hide a soft voice for seconds
		l.mean[band] = mean + following*(energy-mean) + 1e-9 // keeps silence from going denormal
	}
	return l.steady > lullSteps
}
