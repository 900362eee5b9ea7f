// Package standby is the wake word's use of the microphone: listening for it, and recording it.
package standby

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"earshot/internal/audio"
	"earshot/internal/mic"
	"earshot/internal/notices"
	"earshot/wake"
)

const (
	// confirmLimit is how long a doubtful hit waits for the recogniser, which may have to load. Then the first stage decides.
	confirmLimit = 4 * time.Second
	// ringSamples covers the time from the end of the phrase until a call has the microphone, confirmLimit included.
	ringSamples = 8 * mic.Rate
	// echoTail is how long our own sound may go on reaching the microphone.
	echoTail = 400 * time.Millisecond
)

// Detector is a *wake.Detector.
type Detector interface {
	Feed(pcm []int16) (wake.Hit, bool)
	Confirm(context.Context, wake.Hit) (bool, error)
	Reset()
}

// Playback is when Earshot last made a sound outside a call. The zero value is ready for use from any goroutine.
type Playback struct {
	playing atomic.Int32
	ended   atomic.Pointer[time.Time]
}

// While runs play, and keeps standby from waking on what it plays.
func (p *Playback) While(play func()) {
	p.playing.Add(1)
	defer p.playing.Add(-1)
	play()
	p.ended.Store(new(time.Now()))
}

func (p *Playback) audibleAt(at time.Time) bool {
	ended := p.ended.Load()
	return p.playing.Load() > 0 || (ended != nil && at.Before(ended.Add(echoTail)))
}

type listener struct {
	detector Detector
	playback *Playback
	woke     func(prelude func() []int16)
	errands  chan func()
	stopped  chan struct{}
	// wanted ends when the hits that are being confirmed no longer matter.
	wanted context.Context
	unwant context.CancelFunc

	lease     *mic.Lease
	resampler *audio.Resampler
	pcm       []int16
	epoch     uint64
	resumed   time.Time
	// ring holds the samples from kept to heard, which count from the start.
	ring        [ringSamples]int16
	kept, heard int
}

// Listen calls woke at each wake, until ctx ends or the lease is lost. Once a call has taken the microphone
// over, prelude returns all that was heard between the end of the phrase and that moment, at mic.Rate.
func Listen(ctx context.Context, lease *mic.Lease, detector Detector, playback *Playback, woke func(prelude func() []int16)) error {
	l := &listener{
		detector: detector, playback: playback, woke: woke, errands: make(chan func()), stopped: make(chan struct{}),
		lease: lease, resampler: audio.NewResampler(mic.Rate, wake.Rate),
	}
	l.wanted, l.unwant = context.WithCancel(context.Background())
	defer close(l.stopped)
	defer l.dropDoubts()
	for {
		select {
		case frame, open := <-lease.Frames():
			if !open {
				return lease.Err()
			}
			l.hear(&frame)
		case errand := <-l.errands:
			errand()
		case <-ctx.Done():
			return nil
		}
	}
}

func (l *listener) hear(frame *mic.Frame) {
	if frame.Epoch != l.epoch {
		// A call came between, whose last words may still be in the air.
		l.epoch, l.resumed, l.kept = frame.Epoch, frame.At, l.heard
		l.resampler.Flush(l.pcm[:0])
		l.detector.Reset()
		l.dropDoubts()
	}
	l.keep(frame)
	l.pcm = l.resampler.Process(l.pcm[:0], frame.Samples[:])
	hit, found := l.detector.Feed(l.pcm)
	if ended := frame.At.Add(-hit.Ago); !found || ended.Sub(l.resumed) <= echoTail || l.playback.audibleAt(ended) {
		return
	}
	from := l.heard - int(hit.Ago*mic.Rate/time.Second)
	if hit.Doubtful() {
		l.confirm(hit, from)
	} else {
		l.wake(from)
	}
}

func (l *listener) wake(from int) {
	l.dropDoubts()
	l.woke(func() []int16 { return l.handOver(from) })
}

// confirm does not wait, so that the ring goes on filling with what is said after the phrase.
func (l *listener) confirm(hit wake.Hit, from int) {
	wanted := l.wanted
	go func() {
		ctx, cancel := context.WithTimeout(wanted, confirmLimit)
		defer cancel()
		confirmed, err := l.detector.Confirm(ctx, hit)
		slog.Debug("a doubtful wake", "score", hit.Score, "confirmed", confirmed, "code", notices.CodeOf(err))
		if confirmed {
			l.run(func() {
				if wanted.Err() == nil {
					l.wake(from)
				}
			})
		}
	}()
}

// dropDoubts gives up the hits that are being confirmed.
func (l *listener) dropDoubts() {
	l.unwant()
	l.wanted, l.unwant = context.WithCancel(context.Background())
}

// run has the listener's goroutine run an errand, unless it has stopped.
func (l *listener) run(errand func()) bool {
	select {
	case l.errands <- errand:
		return true
	case <-l.stopped:
		return false
	}
}

// keep relies on the ring being a whole number of frames long.
func (l *listener) keep(frame *mic.Frame) {
	l.heard += copy(l.ring[l.heard%ringSamples:], frame.Samples[:])
	l.kept = max(l.kept, l.heard-ringSamples)
}

// handOver runs on the call's goroutine.
func (l *listener) handOver(from int) []int16 {
	result := make(chan []int16, 1)
	errand := func() {
		for range len(l.lease.Frames()) {
			frame := <-l.lease.Frames()
			l.keep(&frame)
		}
		var pcm []int16
		for i := max(from, l.kept); i < l.heard; i++ {
			pcm = append(pcm, l.ring[i%ringSamples])
		}
		clear(l.ring[:])
		l.kept = l.heard
		result <- pcm
	}
	if !l.run(errand) {
		return nil
	}
	return <-result
}
