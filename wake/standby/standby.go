// Package standby is the wake word's use of the microphone: listening for it, and recording it.
package standby

import (
	"context"
	"sync/atomic"
	"time"

	"earshot/internal/audio"
	"earshot/internal/mic"
	"earshot/wake"
)

const (
	// ringSamples covers the time from the end of the phrase until a call has the microphone.
	ringSamples = 4 * mic.Rate
	// echoTail is how long our own sound may go on reaching the microphone.
	echoTail = 400 * time.Millisecond
)

// Detector is a *wake.Detector.
type Detector interface {
	Feed(pcm []int16) (wake.Hit, bool)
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
	defer close(l.stopped)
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
	}
	l.keep(frame)
	l.pcm = l.resampler.Process(l.pcm[:0], frame.Samples[:])
	hit, woke := l.detector.Feed(l.pcm)
	if ended := frame.At.Add(-hit.Ago); woke && ended.Sub(l.resumed) > echoTail && !l.playback.audibleAt(ended) {
		from := l.heard - int(hit.Ago*mic.Rate/time.Second)
		l.woke(func() []int16 { return l.handOver(from) })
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
	select {
	case l.errands <- errand:
		return <-result
	case <-l.stopped:
		return nil
	}
}
