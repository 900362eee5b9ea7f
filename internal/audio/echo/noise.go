package echo

import (
	"math"
	"math/rand/v2"

	"earshot/internal/audio"
)

const (
	noiseRise = 1.03 // a frame: 6 dB a second
	// A floor above this is a voice that has not paused yet.
	maxNoise = 1e-4
	// The least of a band's smoothed power is about this far under its mean.
	noiseBias = 1.6
)

// background follows the room's steady noise, and imitates it while the gate is shut: a server's detector adapts to
// silence, and would take the returning noise for speech.
type background struct {
	power, smoothed powers
	started         bool
	random          rand.PCG
	last            float64
}

// follow takes a frame. While that may hold echo the estimate can only fall.
func (b *background) follow(power *powers, mayRise bool) {
	if !b.started {
		b.started, b.smoothed, b.power = true, *power, *power
	}
	rise := 1.0
	if mayRise {
		rise = noiseRise
	}
	for band := range bands {
		b.smoothed[band] += 0.3 * (power[band] - b.smoothed[band])
		b.power[band] = max(min(rise*b.power[band], noiseBias*b.smoothed[band]), silence/1000)
	}
	if total := b.power.total(); total > maxNoise {
		for band := range b.power {
			b.power[band] *= maxNoise / total
		}
	}
}

func (b *background) imitate(pcm []int16) {
	const smoothing = 0.7 // most rooms rumble more than they hiss
	amplitude := (1 << 15) * math.Sqrt(3*(1-smoothing*smoothing)*b.power.total())
	for i := range pcm {
		b.last = smoothing*b.last + amplitude*float64(int64(b.random.Uint64()))/(1<<63)
		pcm[i] = audio.Clip(b.last)
	}
}
