package assets

import (
	"math"

	"earshot/internal/notices"
)

const (
	soundRate = 24000
	noteGap   = soundRate * 95 / 1000
	noteSpan  = soundRate * 300 / 1000
	noteOnset = soundRate * 6 / 1000
	noteGain  = 0.13 * math.MaxInt16
)

// Sound returns a short, quiet mono chime: rising for success, a call for attention, falling for an error.
func Sound(tone notices.Tone) (pcm []int16, rate int) {
	pitches := []float64{659.26}
	switch tone {
	case notices.ToneSuccess:
		pitches = []float64{659.26, 987.77}
	case notices.ToneAttention:
		pitches = []float64{880, 739.99, 880}
	case notices.ToneError:
		pitches = []float64{440, 349.23}
	}
	pcm = make([]int16, noteSpan+noteGap*(len(pitches)-1))
	for n, hertz := range pitches {
		for i := range noteSpan {
			phase := 2 * math.Pi * hertz * float64(i) / soundRate
			left := 1 - float64(i)/noteSpan
			// Each note starts and ends at silence, so that it cannot click; its octave dies first, like a struck bar's.
			envelope := min(float64(i)/noteOnset, 1) * left * left * left
			pcm[n*noteGap+i] += int16(noteGain * envelope * (math.Sin(phase) + 0.25*left*math.Sin(2*phase)))
		}
	}
	return pcm, soundRate
}
