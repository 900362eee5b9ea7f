// Package pace feeds audio to a provider that takes it only in real time.
//
// Capture starts before the connection does, so an adapter is handed seconds of audio at once.
// A Pacer takes that without blocking and lets it out in 20 ms frames. While it is behind, it
// shortens pauses to half a second; it never skips anything that could be speech.
//
//	pacer := pace.New(rate)
//	go func() { stream.Fail(pacer.Run(stream.Done(), pace.Sink{Frame: sendFrame, Idle: sendMute})) }()
//
//	pacer.Write(pcm)       // in SendAudio
//	pacer.Mark(sendCommit) // in EndHold: runs once all the audio written before it has left
//	pacer.Linger(d)        // where the provider needs audio for a while, though nobody speaks
//
// When the audio runs out, a Sink with an Idle function is told once, and the pacer sleeps with no
// timer running. A Sink without one, such as an RTP track, is sent silence for as long as Run lasts.
//
// Run calls the Sink and the marks on its own goroutine with no lock held, so they may use the Pacer
// and take the adapter's lock. The other methods are safe anywhere.
package pace

import (
	"sync"
	"time"

	"earshot/internal/notices"
)

const (
	// Frame is the length of each piece of audio that leaves.
	Frame = 20 * time.Millisecond
	// MaxBacklog is how much audio may wait: the longest hold, and a connection's delay.
	MaxBacklog = 6 * time.Minute

	// jitter is how late captured audio may be before it counts as stopped, and so also the
	// longest burst that makes up for lateness.
	jitter = 160 * time.Millisecond
)

// Sink is where the audio goes. An error from it ends Run.
type Sink struct {
	// Frame must neither keep nor change pcm.
	Frame func(pcm []int16) error
	// Idle, if set, is called when Run starts with nothing to send and whenever frames stop.
	Idle func() error
}

// Pacer is a queue of audio and marks that drains in real time.
type Pacer struct {
	wake    chan struct{}
	silence []int16

	mu        sync.Mutex
	backlog   backlog
	fillUntil time.Time
}

// New returns a pacer for mono samples at rate.
func New(rate int) *Pacer {
	size := rate * int(Frame) / int(time.Second)
	return &Pacer{wake: make(chan struct{}, 1), silence: make([]int16, size), backlog: newBacklog(rate, size)}
}

// Write queues a copy of pcm, which may have any length. It fails, and queues nothing, beyond MaxBacklog.
func (p *Pacer) Write(pcm []int16) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.backlog.items)+len(pcm)/len(p.silence) > int(MaxBacklog/Frame) {
		return notices.LiveNetwork.Errorf("too much speech is waiting to be sent")
	}
	p.backlog.write(pcm)
	p.nudge()
	return nil
}

// Mark has Run call reached after the audio written so far, whose last frame is padded with silence.
// An error from it ends Run.
func (p *Pacer) Mark(reached func() error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.backlog.mark(reached)
	p.nudge()
}

// Linger sends silence, in place of going idle, until d from now. It replaces an earlier Linger.
func (p *Pacer) Linger(d time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.fillUntil = time.Now().Add(d)
	p.nudge()
}

func (p *Pacer) nudge() {
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

// Run paces until done is closed, when it returns nil, or until the sink or a mark fails. Call it once.
func (p *Pacer) Run(done <-chan struct{}, sink Sink) error {
	timer := time.NewTimer(0)
	defer timer.Stop()
	clock := schedule{due: time.Now()}
	clock.sendFrame = func() error { return sink.Frame(clock.frame) }
	for {
		step, wait := p.next(&clock, sink)
		if step != nil {
			if err := step(); err != nil {
				return err
			}
			select {
			case <-done:
				return nil
			default:
				continue
			}
		}
		timer.Stop()
		if wait > 0 {
			timer.Reset(wait)
		}
		select {
		case <-done:
			return nil
		case <-p.wake:
		case <-timer.C:
		}
	}
}

// schedule is Run's own state.
type schedule struct {
	due     time.Time // of the next frame
	flowing bool      // the last thing sent was captured audio, so more is expected
	idle    bool

	frame     []int16
	sendFrame func() error // made once, so that a frame allocates nothing
}

// next returns what to do now, or else how long to wait: 0 means until something is queued.
func (p *Pacer) next(s *schedule, sink Sink) (step func() error, wait time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if reached := p.backlog.takeMark(); reached != nil {
		s.flowing = false
		return reached, 0
	}
	now := time.Now()
	late := now.Sub(s.due)
	// Audio that comes in real time leaves as it comes, with no timer in between.
	live := s.flowing && len(p.backlog.items) <= 1 && late > -Frame
	if late < 0 && !live {
		return nil, -late
	}
	if len(p.backlog.items) == 0 && (s.flowing || len(p.backlog.partial) > 0) {
		if !s.flowing {
			s.flowing, s.due, late = true, now, 0
		}
		// Silence put into the middle of a word would garble it.
		if late < jitter {
			return nil, jitter - late
		}
		p.backlog.flush()
		s.flowing, s.due = false, now
	}
	frame := p.backlog.takeFrame()
	s.flowing = frame != nil
	if frame == nil {
		if sink.Idle != nil && !now.Before(p.fillUntil) {
			if s.idle {
				return nil, 0
			}
			s.idle = true
			return sink.Idle, 0
		}
		frame = p.silence
	}
	if s.idle || now.Sub(s.due) > jitter {
		s.idle, s.due = false, now
	}
	s.due, s.frame = s.due.Add(Frame), frame
	return s.sendFrame, 0
}
