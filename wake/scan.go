package wake

import (
	"iter"
	"time"

	"earshot/wake/internal/backbone"
	"earshot/wake/internal/mel"
)

// Scan resets the detector and runs it over a whole recording, as if silence lay around it.
// It yields the time at which each phrase ended, and its score.
func (d *Detector) Scan(pcm []int16) iter.Seq2[time.Duration, float64] {
	const step = backbone.Step * mel.Hop
	return func(yield func(time.Duration, float64) bool) {
		d.Reset()
		for fed := 0; fed < len(pcm)+Rate; fed += step {
			var chunk [step]int16
			copy(chunk[:], pcm[min(fed, len(pcm)):])
			hit, woke := d.Feed(chunk[:])
			if woke && !yield(min(max(duration(fed+step)-hit.Ago, 0), duration(len(pcm))), hit.Score) {
				return
			}
		}
	}
}

func duration(samples int) time.Duration { return time.Duration(samples) * time.Second / Rate }
