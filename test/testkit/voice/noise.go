package voice

import (
	"math"
	"math/rand/v2"
)

// Noises returns sounds that must never count as speech, by name. They are synthesised, the same every time.
func Noises(rate, seconds int) map[string][]int16 {
	random := rand.New(rand.NewPCG(1, 2))
	render := func(sample func(t float64) float64) []int16 {
		pcm := make([]int16, rate*seconds)
		for i := range pcm {
			pcm[i] = int16(max(-32767, min(32767, sample(float64(i)/float64(rate)))))
		}
		return pcm
	}
	buzz := func(t, hz float64) (sum float64) {
		for harmonic := 1.0; harmonic <= 8; harmonic++ {
			sum += math.Sin(2*math.Pi*hz*harmonic*t) / harmonic
		}
		return sum
	}
	var low float64
	rumble := func() float64 {
		low += (random.NormFloat64() - low) * 1200 / float64(rate)
		return low * math.Sqrt(float64(rate)/600)
	}
	var struck, next, force, body, ring float64
	typing := func(t float64) float64 {
		if t >= next {
			struck, next = t, t+0.06+0.2*random.Float64()
			force, body, ring = 2000+6000*random.Float64(), 180+300*random.Float64(), 1000+2000*random.Float64()
		}
		t -= struck
		return force * (random.NormFloat64()*math.Exp(-t/0.004) +
			0.6*math.Sin(2*math.Pi*body*t)*math.Exp(-t/0.015) + 0.4*math.Sin(2*math.Pi*ring*t)*math.Exp(-t/0.008))
	}
	return map[string][]int16{
		"silence": make([]int16, rate*seconds),
		"hiss":    render(func(float64) float64 { return 1500 * random.NormFloat64() }),
		"hum":     render(func(t float64) float64 { return 2000*buzz(t, 120) + 30*random.NormFloat64() }),
		"fan": render(func(t float64) float64 {
			return 1200*rumble()*(1+0.2*math.Sin(2*math.Pi*7*t)) + 500*buzz(t+0.0003*math.Sin(2*t), 170)
		}),
		"typing": render(func(t float64) float64 { return typing(t) + 30*random.NormFloat64() }),
	}
}
