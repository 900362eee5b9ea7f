package wake

import (
	"time"

	"earshot/wake/internal/features"
	"earshot/wake/internal/match"
	"earshot/wake/internal/mel"
)

// Hit is one wake.
type Hit struct {
	// Score is higher for a better match.
	Score float64
	// Ago is how long before the end of the audio fed so far the phrase ended.
	Ago time.Duration
}

// Detector follows one stream of audio. It is not safe for concurrent use.
type Detector struct {
	analyser  *mel.Analyser
	frames    [features.Step]mel.Frame
	filled    int
	extractor *features.Extractor
	clarity   match.Clarity
	steady    steadyDetector
	trigger   *trigger
}

// NewDetector takes a sensitivity from 0 to 1, where 0.5 is the threshold that enrolment set.
func (b *Backbone) NewDetector(model *Model, sensitivity float64) *Detector {
	d := &Detector{analyser: mel.NewAnalyser(), extractor: features.NewExtractor(b.network, model.whitening), trigger: newTrigger(model.pattern, sensitivity)}
	d.Reset()
	return d
}

// Reset gives a fresh state, as if silence came before.
func (d *Detector) Reset() {
	d.analyser.Reset()
	d.extractor.Reset()
	d.frames, d.filled, d.clarity, d.steady = [features.Step]mel.Frame{}, 0, match.Clarity{}, steadyDetector{}
	d.trigger.reset(d.extractor.Push(&d.frames))
}

// Feed takes the next samples, any number of them, and does not allocate. Of several wakes in one call it returns the first.
func (d *Detector) Feed(pcm []int16) (hit Hit, woke bool) {
	for len(pcm) > 0 {
		var filled bool
		pcm, filled = d.analyser.Push(pcm, &d.frames[d.filled])
		if !filled {
			break
		}
		d.filled = (d.filled + 1) % features.Step
		if d.filled > 0 || d.steady.push(&d.frames) {
			continue
		}
		if score, since, fired := d.trigger.push(d.extractor.Push(&d.frames), d.clarity.Push(&d.frames)); fired && !woke {
			hit, woke = Hit{float64(score), ago(since) + duration(len(pcm))}, true
		}
	}
	return hit, woke
}

// ago converts frames since the end of the phrase. A take's frames run one past its speech.
func ago(since int) time.Duration { return duration((since + 1) * mel.Hop) }
