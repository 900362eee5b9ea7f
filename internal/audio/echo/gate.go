package echo

import (
	"math"
	"math/bits"
	"math/cmplx"
)

const (
	// reverberation is the power that a room keeps from one frame to the next: 60 dB in about 0.7 s.
	reverberation = 0.68
	// distortion is the share of all that is played which may turn up in any one band.
	distortion = 0.002
	// margin is how many times the expected residual a band must hold to count as a voice.
	margin = 8
	// A voice stands out in this many bands, in onsetFrames of the last onsetWindow frames.
	voiceBands               = 3
	onsetFrames, onsetWindow = 6, 9
	hangoverFrames           = 20

	// leastLeak allows for a hand or a head that moves, however well the filter did in a still room.
	leastLeak  = 0.005
	leakMemory = 0.97
	// Above any of these, what is left over is still the speaker's sound: the room, volume or delay has changed.
	maxResemblance, maxExplained, maxMatch = 0.6, 2.2, 8.5
	// Subtracting an echo that is not there adds power, and a voice is no cause of that.
	maxGrowth   = 1.4
	doubtFrames = 10
)

// gate tells a voice from what the filter leaves of the echo. It learns, band by band, how much of the playback
// leaks through, and opens for sound that is well above that.
type gate struct {
	*analyser
	finder  *finder
	ringing powers // what was played, with the room's decay
	// The ratios of residual and captured to played are the leak after and before the filter.
	played, residual, captured powers

	late [filterFrames]powers // played lately; its echo outlasts the filter
	now  int

	cross                         [bands]complex128
	leftPower, predictedPower     powers
	unusual                       []complex128 // the residual's phases in the bands that stand out
	recent                        uint         // a bit for each frame that stood out, the newest lowest
	misled                        bool
	hangover, doubt, sincePlaying int
}

func newGate(a *analyser, f *finder) *gate {
	return &gate{analyser: a, finder: f, unusual: a.newPhases()}
}

// distrust shuts the gate and has it learn the leak afresh.
func (g *gate) distrust() { g.doubt, g.hangover, g.recent = doubtFrames, 0, 0 }

// hear takes the next frame of aligned playback.
func (g *gate) hear(played *powers) {
	g.sincePlaying++
	if played.total() > audible/10 {
		g.sincePlaying = 0
	}
	g.now++
	late := &g.late[g.now%filterFrames]
	spill := distortion*played.total() + silence/1e6
	for band := range g.ringing {
		g.ringing[band] = reverberation*g.ringing[band] + played[band] + late[band]/2 + spill
	}
	*late = *played
}

// expected is the power that the playback now gives to g.residual's or g.captured's signal.
func (g *gate) expected(learnt *powers) (p powers) {
	for band := range p {
		p[band] = g.ringing[band] * learnt[band] / (g.played[band] + silence)
	}
	return p
}

// open reports whether the frame holds a voice, given that the echo is at offset.
func (g *gate) open(captured, residual *spectrum, noise *powers, offset float64) bool {
	expected, echo := g.expected(&g.residual), g.expected(&g.captured)
	for band := range expected {
		expected[band] = max(expected[band], leastLeak*echo[band])
	}
	excess := g.excess(residual, &expected, noise)

	// For two frames, because a voice's first one can resemble anything.
	wasMisled := g.misled
	g.misled = g.followsPrediction(captured, residual, noise) && residual.power.total() > 2*expected.total()+4*noise.total()
	explained := excess > 0 && g.finder.explains(g.unusual, g.recent == 0 && g.hangover == 0) > maxExplained
	if explained || g.misled && wasMisled {
		g.distrust()
	}
	g.recent = g.recent << 1 & (1<<onsetWindow - 1)
	switch {
	case g.hangover == 0 && residual.power.total() > maxGrowth*captured.power.total():
		g.recent = 0
	case excess > 0 && g.doubt == 0:
		g.recent |= 1
	}

	// An answer that follows the reply keeps its first sound.
	certain := g.hangover > 0 || excess > margin*echo.total() && g.finder.idleSince(offset)
	sustained := bits.OnesCount(g.recent) >= onsetFrames && !g.finder.unsettled(offset)
	switch {
	case g.recent&1 == 0 || !certain && !sustained:
		g.hangover = max(0, g.hangover-1)
	case g.hangover == 0 && g.finder.matches() > maxMatch:
		g.distrust()
	default:
		g.hangover = hangoverFrames
	}

	if g.sincePlaying <= 2*filterFrames {
		g.learn(&captured.power, &residual.power, &expected, noise)
		g.doubt = max(0, g.doubt-1)
	} else {
		g.doubt = 0
	}
	return g.hangover > 0
}

// excess is the power by which the residual stands out, or 0 if it does not. It fills g.unusual.
func (g *gate) excess(residual *spectrum, expected, noise *powers) (excess float64) {
	var count int
	g.phases(g.unusual, residual, 4*noise.total()+silence)
	for band, power := range &residual.power {
		if over := power - margin*expected[band] - 6*noise[band]; over > 0 {
			count, excess = count+1, excess+over
		} else {
			clear(g.unusual[min(max(g.edges[band], g.low), g.high)-g.low : min(max(g.edges[band+1], g.low), g.high)-g.low])
		}
	}
	if count < voiceBands || excess <= max(faint, residual.power.total()/10) {
		return 0
	}
	return excess
}

func (g *gate) learn(captured, residual, expected, noise *powers) {
	rate := 1 - leakMemory
	if g.hangover > 0 || g.recent != 0 {
		rate /= 10 // slowly, but a gate that opened by mistake must shut again
	}
	for band := range bands {
		left := max(residual[band]-noise[band], 0)
		if g.doubt == 0 {
			left = min(left, margin*expected[band]+noise[band]) // a voice not yet noticed must not raise the bar
		}
		g.played[band] += rate * (g.ringing[band] - g.played[band])
		g.residual[band] += rate * (left - g.residual[band])
		g.captured[band] += rate * (max(captured[band]-noise[band], 0) - g.captured[band])
	}
}

// followsPrediction reports whether the residual follows the echo that the filter predicted, which a voice does not.
func (g *gate) followsPrediction(captured, residual *spectrum, noise *powers) bool {
	var resemblance, weight float64
	for band := range bands {
		var cross complex128
		var power float64
		for bin := g.edges[band]; bin < g.edges[band+1]; bin++ {
			predicted := captured.bins[bin] - residual.bins[bin]
			cross += residual.bins[bin] * cmplx.Conj(predicted)
			power += square(predicted)
		}
		g.cross[band] = g.cross[band]/2 + cross
		g.leftPower[band] = g.leftPower[band]/2 + residual.power[band]
		g.predictedPower[band] = g.predictedPower[band]/2 + power
		if g.predictedPower[band] > 10*noise[band] {
			resemblance += math.Sqrt(square(g.cross[band]) / (g.leftPower[band]*g.predictedPower[band] + silence*silence/1e6))
			weight++
		}
	}
	return resemblance/(weight+1) > maxResemblance
}
