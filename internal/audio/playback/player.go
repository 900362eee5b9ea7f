// Package playback plays replies that arrive faster than real time, and knows how much of each was heard.
package playback

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"earshot/internal/audio"
	"earshot/internal/notices"
)

const (
	// MaxQueued is the most sound that may wait to be played.
	MaxQueued = 5 * time.Minute

	openLimit  = 3 * time.Second
	closeLimit = time.Second
	// deviceDelay is about how long the device holds a sample before it sounds.
	deviceDelay = 30 * time.Millisecond
	// drainDelay covers a Bluetooth speaker, which loses what it holds when the stream is closed.
	drainDelay = 250 * time.Millisecond
)

// Opener starts a speaker.
type Opener = audio.Opener

// Player is one open speaker. Its methods may be called from any goroutine.
type Player struct {
	rate   int
	tap    func(played []int16)
	queue  atomic.Pointer[queue] // this epoch's
	silent atomic.Int64          // samples of silence since the last queued one went to the device
	done   chan struct{}
	closed chan struct{}

	mu    sync.Mutex
	epoch uint64
	items []span // in the queue, and the last one before them
	ended bool
	err   error
}

// span is an item's place in the queue. It reaches to the next span's start.
type span struct {
	item  string
	start int64
}

// Open starts the speaker, which plays silence until something is queued.
// The audio callback calls tap, unless it is nil, with exactly what goes to the device.
func Open(open Opener, deviceName string, rate int, tap func(played []int16)) (*Player, error) {
	p := &Player{rate: rate, tap: tap, done: make(chan struct{}), closed: make(chan struct{})}
	p.queue.Store(newQueue())
	p.silent.Store(p.samples(deviceDelay))
	opened := make(chan error, 1)
	go func() {
		defer close(p.closed)
		device, err := open(deviceName, rate, p.fill, p.end)
		opened <- err
		if err == nil {
			<-p.done
			_ = device.Close() // nothing more can be done for a speaker that will not close
		}
	}()
	select {
	case err := <-opened:
		if err != nil {
			return nil, notices.LiveSpeakerNotFound.Wrap(err)
		}
		return p, nil
	case <-time.After(openLimit):
		p.end(nil)
		return nil, notices.LiveSpeakerNotFound.Errorf("the sound server does not answer")
	}
}

// fill is the audio callback.
func (p *Player) fill(pcm []int16) {
	q := p.queue.Load()
	if q.length() > 0 {
		p.silent.Store(0) // first, so that Playing never sees an empty queue beside old silence
	}
	count := q.readInto(pcm)
	clear(pcm[count:])
	p.silent.Add(int64(len(pcm) - count))
	if p.tap != nil {
		p.tap(pcm)
	}
}

// Enqueue copies pcm to the end of the queue. It drops sound from before an Interrupt, or after Close.
func (p *Player) Enqueue(epoch uint64, item string, pcm []int16) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.ended || epoch != p.epoch || len(pcm) == 0 {
		return p.err
	}
	q := p.queue.Load()
	if q.length()+int64(len(pcm)) > p.samples(MaxQueued) {
		return notices.LiveReplyTooLong.Errorf("the limit is %.0f minutes", MaxQueued.Minutes())
	}
	if len(p.items) == 0 || p.items[len(p.items)-1].item != item {
		p.items = append(p.items, span{item, q.written.Load()})
		p.forgetItemsLocked(q.read.Load())
	}
	q.write(pcm)
	return nil
}

// forgetItemsLocked leaves the item that holds position first in the list.
func (p *Player) forgetItemsLocked(position int64) {
	finished := 0
	for finished+1 < len(p.items) && p.items[finished+1].start <= position {
		finished++
	}
	p.items = slices.Delete(p.items, 0, finished)
}

// Epoch is the one that Enqueue accepts.
func (p *Player) Epoch() uint64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.epoch
}

// Interrupt advances the epoch and drops the queue. It returns the item that was cut, or "" if none was, and how much
// of it is heard. That includes what the device already holds, which cannot be taken back.
func (p *Player) Interrupt() (item string, played time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.epoch++
	dropped := p.queue.Swap(newQueue())
	if position := dropped.read.Load(); position < dropped.written.Load() {
		p.forgetItemsLocked(position)
		item, played = p.items[0].item, time.Duration(position-p.items[0].start)*time.Second/time.Duration(p.rate)
	}
	p.items = p.items[:0]
	return item, played
}

// Playing reports whether sound is queued or still on its way through the device.
func (p *Player) Playing() bool {
	select {
	case <-p.done:
		return false
	default:
		return p.queue.Load().length() > 0 || p.silent.Load() < p.samples(deviceDelay)
	}
}

// Done is closed when the speaker is lost or closed.
func (p *Player) Done() <-chan struct{} { return p.done }

// Err says why the speaker was lost. It is nil while it works and after Close.
func (p *Player) Err() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.err
}

// Close drops the queue and waits up to a second for the device to close. Closing twice is harmless.
func (p *Player) Close() {
	p.Interrupt()
	p.end(nil)
	select {
	case <-p.closed:
	case <-time.After(closeLimit):
	}
}

func (p *Player) end(cause error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.ended {
		p.ended, p.err = true, cause
		close(p.done)
	}
}

func (p *Player) samples(d time.Duration) int64 { return int64(d) * int64(p.rate) / int64(time.Second) }

// Once opens the speaker, plays pcm to its end and closes the speaker again.
func Once(ctx context.Context, open Opener, deviceName string, rate int, pcm []int16) error {
	p, err := Open(open, deviceName, rate, nil)
	if err != nil {
		return err
	}
	defer p.Close()
	if err := p.Enqueue(p.Epoch(), "", pcm); err != nil {
		return err
	}
	return p.Drain(ctx)
}

// Drain waits until all that is queued has been heard.
func (p *Player) Drain(ctx context.Context) error {
	return p.await(ctx, func() bool { return !p.Playing() && p.silent.Load() >= p.samples(drainDelay) })
}

// AwaitRoom waits until no more than so much is queued.
func (p *Player) AwaitRoom(ctx context.Context, queued time.Duration) error {
	return p.await(ctx, func() bool { return p.queue.Load().length() <= p.samples(queued) })
}

// await ends without ctx too, because a device that stops pulling is reported as lost.
func (p *Player) await(ctx context.Context, ready func() bool) error {
	for !ready() {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-p.Done():
			return p.Err()
		case <-time.After(deviceDelay):
		}
	}
	return p.Err()
}
