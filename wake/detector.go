package wake

import (
	"context"
	"slices"
	"time"

	"earshot/wake/internal/features"
	"earshot/wake/internal/match"
	"earshot/wake/internal/mel"
)

// Hit is the first stage's finding. It is a wake, unless it is doubtful and Confirm refuses it.
type Hit struct {
	// Score is higher for a better match.
	Score float64
	// Ago is how long before the end of the audio fed so far the phrase ended.
	Ago time.Duration
	// Clip is the audio of a doubtful hit.
	Clip []int16
	even float32 // as in its band
}

// Doubtful reports whether the hit needs Confirm.
func (h Hit) Doubtful() bool { return h.Clip != nil }

// Detector follows one stream of audio. Only Confirm is safe for concurrent use.
type Detector struct {
	model     *Model
	analyser  *mel.Analyser
	frames    [features.Step]mel.Frame
	filled    int
	extractor *features.Extractor
	clarity   match.Clarity
	steady    steadyDetector
	trigger   *trigger
	confirmer *confirmer
	recent    recentAudio
}

// NewDetector takes a sensitivity from 0 to 1, where 0.5 is the threshold that enrolment set. The recogniser may be nil.
func (b *Backbone) NewDetector(model *Model, sensitivity float64, recogniser Recogniser) *Detector {
	confirmer := newConfirmer(model, recogniser)
	d := &Detector{
		model: model, analyser: mel.NewAnalyser(), extractor: features.NewExtractor(b.network, model.whitening),
		trigger: newTrigger(model.pattern, thresholdsFor(sensitivity, confirmer)), confirmer: confirmer,
		recent: recentAudio{ring: make([]int16, model.clipSamples(match.LatestEnding))},
	}
	d.Reset()
	return d
}

// Reset gives a fresh state, as if silence came before.
func (d *Detector) Reset() {
	d.analyser.Reset()
	d.extractor.Reset()
	clear(d.recent.ring)
	d.frames, d.filled, d.clarity, d.steady = [features.Step]mel.Frame{}, 0, match.Clarity{}, steadyDetector{}
	d.trigger.reset(d.extractor.Push(&d.frames))
}

// Feed takes the next samples, any number of them, and allocates only a clip. Of several hits in one call it returns the first.
func (d *Detector) Feed(pcm []int16) (hit Hit, found bool) {
	for len(pcm) > 0 {
		rest, filled := d.analyser.Push(pcm, &d.frames[d.filled])
		d.recent.push(pcm[:len(pcm)-len(rest)])
		pcm = rest
		if !filled {
			break
		}
		d.filled = (d.filled + 1) % features.Step
		if d.filled > 0 || d.steady.push(&d.frames) {
			continue
		}
		if f, fired := d.trigger.push(d.extractor.Push(&d.frames), d.clarity.Push(&d.frames)); fired && !found {
			hit, found = d.hitOf(f, d.recent.last), true
			hit.Ago += duration(len(pcm))
		}
	}
	return hit, found
}

// hitOf takes a doubtful hit's clip from last, which returns the latest samples.
func (d *Detector) hitOf(f finding, last func(samples int) []int16) Hit {
	hit := Hit{Score: float64(f.score), Ago: ago(f.since), even: f.band.even}
	if f.doubtful() {
		clip, beyond := last(d.model.clipSamples(f.since)), max(f.since-int(f.band.tail), 0)*mel.Hop
		hit.Clip = clip[:max(len(clip)-beyond, 0)]
	}
	return hit
}

// Confirm reports whether a hit is a wake. If the recogniser fails or ctx ends, it returns the error and the first stage's verdict.
func (d *Detector) Confirm(ctx context.Context, hit Hit) (bool, error) {
	if !hit.Doubtful() {
		return true, nil
	}
	evidence, err := d.confirmer.evidence(ctx, hit)
	return hit.Score+evidence >= float64(d.trigger.waking), err
}

// recentAudio holds the latest samples.
type recentAudio struct {
	ring []int16
	next int
}

func (r *recentAudio) push(pcm []int16) {
	for len(pcm) > 0 {
		n := copy(r.ring[r.next:], pcm)
		pcm, r.next = pcm[n:], (r.next+n)%len(r.ring)
	}
}

func (r *recentAudio) last(samples int) []int16 {
	return slices.Concat(r.ring[r.next:], r.ring[:r.next])[len(r.ring)-samples:]
}

// ago converts frames since the end of the phrase. A take's frames run one past its speech.
func ago(since int) time.Duration { return duration((since + 1) * mel.Hop) }
