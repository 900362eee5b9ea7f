package wake

import (
	"earshot/wake/internal/features"
	"earshot/wake/internal/mel"
)

const (
	// steadySteps exceeds the history of the backbone and of the longest phrase, so by then both hold only the steady sound.
	steadySteps = 50
	// A band that rises this far above its recent mean is a new sound. faintest keeps rounding in digital silence from being one.
	rise, faintest = 4, 5
	// meanRate is the share of each step in that mean.
	meanRate = 0.05
)

// steadyDetector notices when the sound has been steady for four seconds. The backbone's output would not change, so it need not run.
type steadyDetector struct {
	mean  mel.Frame
	steps int // steady ones in a row
}

// push reports whether the sound is steady.
func (d *steadyDetector) push(frames *[features.Step]mel.Frame) bool {
	d.steps++
	for band, mean := range &d.mean {
		var energy float32
		for i := range frames {
			energy += frames[i][band] / features.Step
		}
		if energy > rise*mean+faintest {
			d.steps = 0
		}
		mean = min(mean, 2*rise*energy)                     // or a slammed door would hide a soft voice for seconds
		d.mean[band] = mean + meanRate*(energy-mean) + 1e-9 // keeps silence from going denormal
	}
	return d.steps > steadySteps
}
