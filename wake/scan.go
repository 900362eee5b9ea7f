package wake

import (
	"context"
	"time"

	"earshot/wake/internal/backbone"
	"earshot/wake/internal/mel"
)

// Wake is a phrase that was found in a recording.
type Wake struct {
	End time.Duration
	// Score is the first stage's.
	Score float64
}

// Scan resets the detector and runs both stages over a whole recording, as if silence lay around it.
// If the recogniser fails, it returns the wakes so far with the error.
func (d *Detector) Scan(ctx context.Context, pcm []int16) (wakes []Wake, err error) {
	const step = backbone.Step * mel.Hop
	d.Reset()
	restUntil := 0 // a confirmed hit may be followed by a better one for the same phrase
	for fed := step; fed < len(pcm)+Rate+step; fed += step {
		var chunk [step]int16
		copy(chunk[:], pcm[min(fed-step, len(pcm)):])
		hit, found := d.Feed(chunk[:])
		if !found || fed <= restUntil {
			continue
		}
		woke, err := d.Confirm(ctx, hit)
		if err != nil {
			return wakes, err
		}
		if woke {
			wakes = append(wakes, Wake{min(max(duration(fed)-hit.Ago, 0), duration(len(pcm))), hit.Score})
			restUntil = fed + cooldownRows*step
		}
	}
	return wakes, nil
}

func duration(samples int) time.Duration { return time.Duration(samples) * time.Second / Rate }
