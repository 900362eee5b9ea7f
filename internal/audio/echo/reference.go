package echo

import (
	"math"
	"sync/atomic"

	"earshot/internal/audio"
)

const (
	inboxSamples   = 1 << 16 // over two seconds between two calls of Process
	historySamples = 1 << 17 // over five seconds: as far as the microphone's reader can fall behind

	interpolatorTaps   = 16
	interpolatorPhases = 128
)

// reference is what the speaker was given, at the capture rate, indexed by samples since the start.
type reference struct {
	inbox   [inboxSamples]atomic.Int32
	arrived atomic.Int64
	taken   int64

	resampler      *audio.Resampler
	raw, converted []int16
	history        [historySamples]int16
	length         int64
	interpolator   [interpolatorPhases][interpolatorTaps]float64
}

func newReference(from, to int) *reference {
	const piece = 1024
	r := &reference{resampler: audio.NewResampler(from, to), raw: make([]int16, piece), converted: make([]int16, 2*piece)}
	for phase := range r.interpolator {
		for tap := range interpolatorTaps {
			x := math.Pi*(float64(tap-interpolatorTaps/2+1)-float64(phase)/interpolatorPhases) + 1e-9
			r.interpolator[phase][tap] = math.Sin(x) / x * (1 + math.Cos(x/(interpolatorTaps/2))) / 2
		}
	}
	return r
}

// add runs in the audio callback.
func (r *reference) add(pcm []int16) {
	at := r.arrived.Load()
	for i, sample := range pcm {
		r.inbox[(at+int64(i))%inboxSamples].Store(int32(sample))
	}
	r.arrived.Store(at + int64(len(pcm)))
}

// collect moves the inbox into the history. It reports false if some of it had been overwritten.
func (r *reference) collect() (whole bool) {
	arrived := r.arrived.Load()
	whole = arrived-r.taken <= inboxSamples
	if !whole {
		r.taken = arrived - inboxSamples/2
	}
	for r.taken < arrived {
		raw := r.raw[:min(int64(len(r.raw)), arrived-r.taken)]
		for i := range raw {
			raw[i] = int16(r.inbox[r.taken%inboxSamples].Load())
			r.taken++
		}
		for _, sample := range r.resampler.Process(r.converted[:0], raw) {
			r.history[r.length%historySamples] = sample
			r.length++
		}
	}
	return whole
}

// read fills dst from start on, with silence for what is not in the history.
func (r *reference) read(dst []float64, start int64) {
	oldest := max(0, r.length-historySamples)
	for i := range dst {
		dst[i] = 0
		if at := start + int64(i); at >= oldest && at < r.length {
			dst[i] = float64(r.history[at%historySamples])
		}
	}
}

// readBetween reads from a position between two samples. scratch is twice interpolatorTaps longer than dst.
func (r *reference) readBetween(dst []int16, position, step float64, scratch []float64) {
	start := math.Floor(position) - 1
	r.read(scratch, int64(start)-interpolatorTaps/2+1)
	for i := range dst {
		at := int((position - start + float64(i)*step) * interpolatorPhases)
		samples := scratch[at/interpolatorPhases:][:interpolatorTaps]
		var sum float64
		for tap, weight := range &r.interpolator[at%interpolatorPhases] {
			sum += weight * samples[tap]
		}
		dst[i] = audio.Clip(sum)
	}
}
