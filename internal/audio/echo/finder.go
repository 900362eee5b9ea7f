package echo

import (
	"math"
	"slices"
)

const (
	// lags is how many frames back the echo is looked for: 560 ms.
	lags = 28
	// anchorFrames is how long the closest approach of capture to playback is remembered.
	anchorFrames = 100

	phaseMemory   = 0.93
	fluxMemory    = 0.985
	suspectMemory = 0.85
	// fewBins agree by chance whenever two voices share a harmonic.
	fewBins = 30
)

// finder looks for the speaker's sound in the microphone's, at every delay at once.
//
// The two devices share no clock, so it works in offsets: the echo in captured sample n is of played sample n+offset.
type finder struct {
	*analyser
	played *reference
	frame  int64

	// ahead holds how many samples playback led capture by. An echo cannot be of anything newer than the least of them.
	ahead []int64
	now   int64 // the captured frame's number
	top   int64 // the newest offset searched, in frames
	// slipped is when playback last fell further behind than it lately has. The speaker may have run dry then.
	slipped int64

	frames     [lags]playedFrame // by frame number
	candidates [lags]candidate   // by offset
	scratch    *spectrum
	heard      []complex128
	heardLevel powers
	peak       float64 // the loudest that playback has lately been
	correlated []float64
}

type playedFrame struct {
	number        int64
	complete      bool
	power, weight float64
	phases        []complex128
	level, flux   powers
}

// candidate is the evidence for an echo within half a frame of one offset.
type candidate struct {
	offset        int64
	cross         []complex128
	power, chance float64 // cross's squared length, and what unrelated sound would give
	// Whether the two signals get louder and softer together, which holds even if the waveform does not survive.
	flux, heardFlux, playedFlux float64
	// As cross and chance, for the sound that the gate is judging.
	suspect       []complex128
	suspectChance float64
}

// sighting is what the finder makes of the frames so far.
type sighting struct {
	offset   float64
	strength float64 // of the waveform's match at offset, in standard deviations of chance
	likeness float64 // the best correlation of changes in loudness
	sounding bool    // something was played within the range searched
	overdue  bool    // the oldest frame in that range was loud, so any echo of it has come by now
}

func newFinder(a *analyser, played *reference, frame int) *finder {
	f := &finder{
		analyser: a, played: played, frame: int64(frame), ahead: make([]int64, 0, anchorFrames),
		scratch: a.newSpectrum(), heard: a.newPhases(), correlated: make([]float64, fftSize),
	}
	for i := range lags {
		f.frames[i].phases, f.candidates[i].cross, f.candidates[i].suspect = a.newPhases(), a.newPhases(), a.newPhases()
	}
	return f
}

// reset forgets how the two streams lined up.
func (f *finder) reset() {
	f.ahead = f.ahead[:0]
	for i := range f.candidates {
		f.candidates[i].reset(0)
	}
}

func (c *candidate) reset(offset int64) {
	clear(c.cross)
	clear(c.suspect)
	*c = candidate{offset: offset, cross: c.cross, suspect: c.suspect}
}

// observe takes captured frame number now.
func (f *finder) observe(now int64, captured *spectrum, noise *powers) (seen sighting) {
	if len(f.ahead) == anchorFrames {
		f.ahead = slices.Delete(f.ahead, 0, 1)
	}
	ahead := f.played.length - (now+1)*f.frame
	if len(f.ahead) > 0 && ahead < slices.Min(f.ahead)-f.frame/5 {
		f.slipped = now
	}
	f.ahead = append(f.ahead, ahead)
	f.top = int64(math.Floor(float64(slices.Min(f.ahead)) / float64(f.frame)))

	f.now = now
	var flux powers
	heardFlux := changeOfLevel(&flux, &f.heardLevel, &captured.power, noise.total()/bands+silence)
	f.phases(f.heard, captured, 2*noise.total()+silence)
	var best *candidate
	for offset := f.top - lags + 1; offset <= f.top; offset++ {
		played, c := f.playedFrame(now+offset), &f.candidates[slot(offset)]
		if c.offset != offset {
			c.reset(offset)
		}
		if played.power > silence {
			seen.sounding = true
			c.power = accumulate(c.cross, f.heard, played.phases, phaseMemory)
			c.chance = phaseMemory*phaseMemory*c.chance + played.weight
			c.flux, c.heardFlux, c.playedFlux = fluxMemory*c.flux, fluxMemory*c.heardFlux+heardFlux, fluxMemory*c.playedFlux
			for band, change := range &played.flux {
				c.flux += change * flux[band]
				c.playedFlux += change * change
			}
		}
		seen.likeness = max(seen.likeness, c.flux/math.Sqrt(c.heardFlux*c.playedFlux+1))
		if best == nil || c.score() > best.score() {
			best = c
		}
	}
	if !seen.sounding {
		return seen
	}
	f.peak = max(0.99*f.peak, f.playedFrame(now+f.top).power)
	seen.overdue = f.playedFrame(now+f.top-lags+1).power > max(audible, f.peak/30)

	delay, height := f.peakOf(best.cross)
	seen.offset, seen.strength = float64(best.offset*f.frame-delay), height/best.deviation()
	return seen
}

// peakOf finds the delay, in samples, on which the phases of a cross spectrum best agree.
func (f *finder) peakOf(cross []complex128) (best int64, height float64) {
	clear(f.scratch.bins)
	copy(f.scratch.bins[f.low:], cross)
	f.fft.Inverse(f.correlated, f.scratch.bins)
	for delay := -f.frame * 3 / 4; delay <= f.frame*3/4; delay++ {
		if value := math.Abs(f.correlated[delay&(fftSize-1)]) / 2; value > height {
			best, height = delay, value
		}
	}
	return best, height
}

// One frame's worth is added to chance, so that a few faint bins that happen to agree prove nothing.
func (c *candidate) deviation() float64 { return math.Sqrt((c.chance + float64(len(c.cross))) / 2) }
func (c *candidate) score() float64     { return c.power / (c.chance + float64(len(c.cross))) }

// strengthAt is sighting.strength for a given offset.
func (f *finder) strengthAt(offset float64) float64 {
	nearest := int64(math.Round(offset / float64(f.frame)))
	c := &f.candidates[slot(nearest)]
	if c.offset != nearest {
		return 0
	}
	sin, cos := math.Sincos(2 * math.Pi * (float64(nearest*f.frame) - offset) / fftSize)
	var sum complex128
	for _, bin := range slices.Backward(c.cross) {
		sum = sum*complex(cos, sin) + bin
	}
	return math.Sqrt(square(sum)) / c.deviation()
}

// explains takes the next frame of a sound, and says how well the playback at any one delay accounts for that sound
// so far. Chance gives about 1.
func (f *finder) explains(phases []complex128, first bool) (best float64) {
	for i := range f.candidates {
		c := &f.candidates[i]
		if first {
			clear(c.suspect)
			c.suspectChance = 0
		}
		played := f.playedFrame(f.now + c.offset)
		if played.power <= silence {
			continue
		}
		c.suspectChance *= suspectMemory * suspectMemory
		for bin, phase := range phases {
			c.suspectChance += square(phase) * square(played.phases[bin])
		}
		best = max(best, accumulate(c.suspect, phases, played.phases, suspectMemory)/(c.suspectChance+fewBins))
	}
	return best
}

// matches is sighting.strength for the sound given to explains. It tells sooner than explains does that the delay
// has jumped, but costs a transform for each delay.
func (f *finder) matches() (strength float64) {
	for i := range f.candidates {
		if c := &f.candidates[i]; c.suspectChance > 0 {
			_, height := f.peakOf(c.suspect)
			strength = max(strength, height/math.Sqrt((c.suspectChance+fewBins)/2))
		}
	}
	return strength
}

// slipping reports whether the echo of a slip may be arriving, at a delay that has yet to be found.
func (f *finder) slipping() bool { return f.now-f.slipped <= lags }

// unsettled reports whether the echo may no longer be at offset.
func (f *finder) unsettled(offset float64) bool {
	return f.slipping() || offset > float64((f.top+1)*f.frame)
}

// idleSince reports whether nothing was played from a little before offset on.
func (f *finder) idleSince(offset float64) bool {
	oldest := f.top - lags + 1
	if !f.unsettled(offset) {
		oldest = max(oldest, int64(offset)/f.frame-onsetWindow)
	}
	for at := oldest; at <= f.top; at++ {
		if f.playedFrame(f.now+at).power > audible/10 {
			return false
		}
	}
	return true
}

func (f *finder) playedFrame(number int64) *playedFrame {
	p := &f.frames[slot(number)]
	if p.number == number && p.complete {
		return p
	}
	p.number, p.complete, p.power = number, (number+1)*f.frame <= f.played.length, 0
	p.level = f.frames[slot(number-1)].level
	f.played.read(f.scratch.samples, (number-1)*f.frame)
	if slices.ContainsFunc(f.scratch.samples, func(sample float64) bool { return sample != 0 }) {
		f.transform(f.scratch)
		p.power, p.weight = f.scratch.power.total(), f.phases(p.phases, f.scratch, audible/10)
	} else {
		f.scratch.power = powers{}
	}
	changeOfLevel(&p.flux, &p.level, &f.scratch.power, audible/100)
	return p
}

// changeOfLevel updates level to the logarithm of power, stores the step in flux, and returns the step's sum of squares.
func changeOfLevel(flux, level, power *powers, floor float64) (squares float64) {
	for band := range power {
		now := math.Log(power[band] + floor)
		flux[band], level[band] = min(max(now-level[band], -2), 2), now
		squares += flux[band] * flux[band]
	}
	return squares
}

func slot(number int64) int64 { return (number%lags + lags) % lags }
