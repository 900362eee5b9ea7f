package audio

import (
	"math"

	"earshot/internal/audio/kernel"
)

// The filter is a Kaiser-windowed sinc. It is flat to 84% of the lower rate's Nyquist frequency and 75 dB down beyond it.
const (
	filterReach  = 32 // samples of the lower rate on each side
	filterCutoff = 0.92
	kaiserBeta   = 8
	// Awkward ratios share this many filter phases for each sample of the lower rate.
	maxPhases = 2048
	// Long input is taken in pieces, so that the history stays small.
	pieceSamples = 4096
)

// Resampler converts one stream between two rates. Its output does not depend on how the input is cut up.
type Resampler struct {
	up, down int       // the ratio to/from in lowest terms
	taps     int       // of each phase
	phases   int       // in filter
	filter   []float32 // nil at equal rates
	history  []float32 // input from the next output's first tap on
	offset   int       // of the next output past its input sample, in 1/up
}

// NewResampler takes two positive rates in hertz.
func NewResampler(from, to int) *Resampler {
	if from == to {
		return &Resampler{}
	}
	common := from
	for rest := to; rest != 0; {
		common, rest = rest, common%rest
	}
	stretch := max(1, float64(from)/float64(to))
	reach := kernel.Lanes / 2 * int(math.Ceil(filterReach*stretch/(kernel.Lanes/2)))
	r := &Resampler{up: to / common, down: from / common, taps: 2 * reach}
	r.phases = min(r.up, int(math.Ceil(maxPhases/stretch)))
	r.filter = make([]float32, 0, r.phases*r.taps)
	cutoff, peak := filterCutoff/stretch, bessel0(kaiserBeta)
	for phase := range r.phases {
		for tap := range r.taps {
			distance := float64(tap-reach+1) - float64(phase)/float64(r.phases)
			edge := distance / float64(reach)
			window := bessel0(kaiserBeta*math.Sqrt(1-edge*edge)) / peak
			r.filter = append(r.filter, float32(cutoff*sinc(cutoff*distance)*window))
		}
	}
	r.history = make([]float32, reach-1, r.taps+max(pieceSamples, reach))
	return r
}

// Process appends the converted src to dst. The last few milliseconds wait for more input, or for Flush.
func (r *Resampler) Process(dst, src []int16) []int16 {
	if r.filter == nil {
		return append(dst, src...)
	}
	for len(src) > 0 {
		count := min(len(src), pieceSamples)
		for _, sample := range src[:count] {
			r.history = append(r.history, float32(sample))
		}
		dst, src = r.emit(dst), src[count:]
	}
	return dst
}

// Delay is how many converted samples Process holds back, at most.
func (r *Resampler) Delay() int {
	if r.filter == nil {
		return 0
	}
	return (r.taps/2*r.up + r.down - 1) / r.down
}

// Flush appends what Process held back, and makes the Resampler ready for a new stream.
func (r *Resampler) Flush(dst []int16) []int16 {
	if r.filter == nil {
		return dst
	}
	held, reach := len(r.history), r.taps/2
	r.history = r.history[:held+reach]
	clear(r.history[held:])
	dst = r.emit(dst)
	r.history, r.offset = r.history[:reach-1], 0
	clear(r.history)
	return dst
}

func (r *Resampler) emit(dst []int16) []int16 {
	start := 0
	for start+r.taps <= len(r.history) {
		phase := r.offset * r.phases / r.up
		dst = append(dst, Clip(float64(kernel.Dot(r.filter[phase*r.taps:][:r.taps], r.history[start:]))))
		r.offset += r.down
		start += r.offset / r.up
		r.offset %= r.up
	}
	r.history = r.history[:copy(r.history, r.history[start:])]
	return dst
}

func sinc(x float64) float64 {
	if x == 0 {
		return 1
	}
	return math.Sin(math.Pi*x) / (math.Pi * x)
}

// bessel0 is the modified Bessel function of the first kind and order zero.
func bessel0(x float64) float64 {
	sum := 1.0
	for k, term := 1.0, 1.0; term > 1e-9; k++ {
		term *= x * x / (4 * k * k)
		sum += term
	}
	return sum
}
