// Package echo keeps the speaker's sound out of the microphone's, so that a reply does not interrupt itself.
//
// A finder locates the echo and a drift tracker holds on to it. The system's speexdsp subtracts what it can, and a gate
// replaces the rest with the room's noise unless a voice stands out. Where there is no echo, nothing is changed.
package echo

import (
	"math"
	"sync"
	"sync/atomic"

	"earshot/internal/audio"
	"earshot/internal/notices"
)

// Mean squares, where full scale is 1.
const (
	silence = 1e-8 // -80 dB
	faint   = 1e-6 // -60 dB: no detector takes this for speech
	audible = 3e-5 // -45 dB
	// With a residual above this only a shout would open the gate.
	hopeless = 1e-2
)

const (
	framesPerSecond = 50
	filterFrames    = 10
	// ringFrames is how long a room may ring after the last delay searched.
	ringFrames = 25

	// lockStrength is the sighting that proves an echo.
	lockStrength = 14
	// suspectLikeness is the sighting that shows an echo which the filter cannot model.
	suspectLikeness = 0.4
	// There is no echo after this many frames in which one was due and the microphone was quiet, or this many
	// in which it heard only something else.
	quietFrames, unrelatedFrames = 12, 50
	// verdictFrames is how long trouble, or its absence, must last to change Working.
	verdictFrames = 75
)

// filter predicts the echo in a frame from the aligned playback, and subtracts it.
type filter interface {
	cancel(residual, captured, played []int16)
	close()
}

// path is what is known of the way from the speaker to the microphone.
type path int

const (
	unknown path = iota // nothing passes while an echo could be arriving
	absent              // headphones: everything passes
	located             // the gate decides
)

// Canceller serves one call. Its methods may be called from any goroutine, Played from one at a time.
type Canceller struct {
	played  *reference
	failing atomic.Bool

	mu       sync.Mutex
	filter   filter // nil once closed
	frame    int
	analyser *analyser
	finder   *finder
	drift    *drift
	gate     *gate
	noise    background
	notch    notch

	now    int64 // the frame's number
	path   path
	offset float64 // see finder
	// Counts of frames.
	sinceSound, quiet, unrelated, elsewhere, trouble int

	highPassed, aligned, residual                       []int16
	scratch                                             []float64
	capturedSpectrum, alignedSpectrum, residualSpectrum *spectrum
}

// New takes rates of 16000 or 24000. It fails if the system has no speexdsp; the call is then half duplex.
func New(captureRate, playbackRate int) (*Canceller, error) {
	for _, rate := range []int{captureRate, playbackRate} {
		if rate != 16000 && rate != 24000 {
			return nil, notices.Internal.Errorf("no echo cancellation at %d Hz", rate)
		}
	}
	frame := captureRate / framesPerSecond
	filter, err := newFilter(captureRate, frame, filterFrames*frame)
	if err != nil {
		return nil, err
	}
	a, played := newAnalyser(captureRate, frame), newReference(playbackRate, captureRate)
	finder := newFinder(a, played, frame)
	return &Canceller{
		played: played, filter: filter, frame: frame, analyser: a, notch: newNotch(captureRate), sinceSound: ringFrames,
		finder: finder, drift: newDrift(a, frame), gate: newGate(a, finder),
		highPassed: make([]int16, frame), aligned: make([]int16, frame), residual: make([]int16, frame),
		scratch:          make([]float64, frame+2*interpolatorTaps),
		capturedSpectrum: a.newSpectrum(), alignedSpectrum: a.newSpectrum(), residualSpectrum: a.newSpectrum(),
	}, nil
}

// Played is the Player's tap: it takes all that goes to the speaker, silence included. It never blocks.
func (c *Canceller) Played(pcm []int16) { c.played.add(pcm) }

// Process cleans the next 20 ms of capture in place. A piece of any other length counts as a Reset.
func (c *Canceller) Process(pcm []int16) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.filter == nil {
		return
	}
	if whole := c.played.collect(); !whole || len(pcm) != c.frame {
		c.resetLocked()
	}
	if len(pcm) != c.frame {
		if c.mayHearEcho() {
			c.noise.imitate(pcm)
		}
		return
	}
	c.now++
	c.offset += c.drift.excess * float64(c.frame)
	for i, sample := range pcm {
		c.highPassed[i] = audio.Clip(c.notch.next(float64(sample)))
	}
	c.analyser.push(c.capturedSpectrum, c.highPassed)
	seen := c.finder.observe(c.now, c.capturedSpectrum, &c.noise.power)
	c.sinceSound++
	if seen.sounding {
		c.sinceSound = 0
		c.judgePath(seen)
	}
	switch {
	case !c.mayHearEcho():
		c.noise.follow(&c.capturedSpectrum.power, true)
	case c.path == unknown:
		c.noise.follow(&c.capturedSpectrum.power, false)
		c.noise.imitate(pcm)
	default:
		c.cancel(pcm)
	}
	if seen.overdue {
		c.judgeWorking()
	}
}

// mayHearEcho allows for ringing only where an echo was found: an answer to a short first reply must not lose words.
func (c *Canceller) mayHearEcho() bool {
	return c.path == located && c.sinceSound < ringFrames || c.path == unknown && c.sinceSound == 0
}

// judgePath moves between the three states of knowledge, and follows a delay that jumps.
func (c *Canceller) judgePath(seen sighting) {
	quiet := c.capturedSpectrum.power.total() < 3*c.noise.power.total()+faint
	if seen.strength > lockStrength {
		c.quiet, c.unrelated = 0, 0
		moved := math.Abs(seen.offset-c.offset) > float64(c.frame)/20 && seen.strength > 1.5*c.finder.strengthAt(c.offset)
		c.elsewhere++
		if !moved {
			c.elsewhere = 0
		}
		if c.path != located && !quiet || c.path == located && c.elsewhere > 2 {
			c.path, c.offset, c.elsewhere = located, seen.offset, 0
			c.drift.restart()
			c.gate.distrust()
		}
		return
	}
	if !seen.overdue || c.finder.slipping() {
		return
	}
	c.unrelated++
	c.quiet++
	if !quiet {
		c.quiet = max(0, c.quiet-3)
	}
	suspect := seen.likeness > suspectLikeness
	switch {
	case c.path == unknown && (c.quiet >= quietFrames || c.unrelated >= unrelatedFrames && seen.likeness < suspectLikeness*2/3),
		c.path == located && c.quiet >= unrelatedFrames:
		c.path = absent
	case c.path != unknown && suspect && c.quiet == 0 && c.unrelated >= unrelatedFrames:
		c.path, c.unrelated = unknown, 0
	}
}

func (c *Canceller) cancel(pcm []int16) {
	// Half a frame early, because the strongest arrival need not be the first.
	start := float64(c.now)*float64(c.frame) + c.offset + float64(c.frame/2)
	c.played.readBetween(c.aligned, start, 1+c.drift.excess, c.scratch)
	c.filter.cancel(c.residual, pcm, c.aligned)
	c.analyser.push(c.alignedSpectrum, c.aligned)
	c.analyser.push(c.residualSpectrum, c.residual)

	c.gate.hear(&c.alignedSpectrum.power)
	voice := c.gate.open(c.capturedSpectrum, c.residualSpectrum, &c.noise.power, c.offset)
	if !voice && c.alignedSpectrum.power.total() > audible {
		c.drift.observe(c.now, c.capturedSpectrum, c.alignedSpectrum, c.noise.power.total())
	}
	echo := c.gate.expected(&c.gate.captured)
	harmless := margin*echo.total() < c.noise.power.total()+faint && c.finder.idleSince(c.offset)
	c.noise.follow(&c.capturedSpectrum.power, harmless)
	switch {
	case harmless:
	case voice:
		copy(pcm, c.residual)
	default:
		c.noise.imitate(pcm)
	}
}

// judgeWorking counts the frames in which a voice could not have come through.
func (c *Canceller) judgeWorking() {
	if c.path == unknown || c.path == located && margin*c.gate.residual.total() > hopeless {
		c.trouble = min(c.trouble+1, verdictFrames)
	} else {
		c.trouble = max(c.trouble-1, 0)
	}
	if c.trouble == 0 || c.trouble == verdictFrames {
		c.failing.Store(c.trouble > 0)
	}
}

// Reset says that the next frame does not follow the last, as after a mute. What was learnt of the room is kept.
func (c *Canceller) Reset() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.resetLocked()
}

func (c *Canceller) resetLocked() {
	c.finder.reset()
	c.quiet, c.unrelated = 0, 0
	if c.path == located {
		c.path = unknown
	}
}

// Working is false while the echo is too loud or too distorted for a voice to be told from it; the call is then half
// duplex. Go on calling Process, so that it can turn true again.
func (c *Canceller) Working() bool { return !c.failing.Load() }

// Close frees the filter. Process then changes nothing. Closing twice is harmless.
func (c *Canceller) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.filter != nil {
		c.filter.close()
		c.filter = nil
	}
}
