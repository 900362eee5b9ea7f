package standby

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"earshot/internal/mic"
	"earshot/internal/mic/mictest"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
	"earshot/wake"
)

// trigger wakes when the test says so, on a phrase that ended 200 ms before.
type trigger struct {
	armed  bool
	resets int
	// verdicts, if set, makes each hit doubtful. Unanswered, the first stage's verdict is to wake.
	verdicts chan bool
	doubts   atomic.Int32
}

func (d *trigger) Confirm(ctx context.Context, _ wake.Hit) (bool, error) {
	d.doubts.Add(1)
	select {
	case verdict := <-d.verdicts:
		return verdict, nil
	case <-ctx.Done():
		return true, ctx.Err()
	}
}

func (d *trigger) Reset() { d.resets++ }

func (d *trigger) Feed([]int16) (wake.Hit, bool) {
	woke := d.armed
	d.armed = false
	hit := wake.Hit{Ago: 200 * time.Millisecond}
	if d.verdicts != nil {
		hit.Clip = []int16{0}
	}
	return hit, woke
}

type rig struct {
	t          *testing.T
	device     *mictest.Device
	microphone *mic.Microphone
	detector   trigger
	playback   Playback
	mu         sync.Mutex
	wakes      []func() []int16
	ended      chan error
	frames     int16
}

func (r *rig) woke(prelude func() []int16) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.wakes = append(r.wakes, prelude)
}

func (r *rig) preludes() []func() []int16 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.wakes
}

func withStandby(t *testing.T, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t, device: mictest.New(), ended: make(chan error, 1)}
		r.microphone = mic.New(r.device.Open, nil)
		lease := r.acquire(protocol.MicStandby)
		defer r.release(lease)
		go func() {
			r.ended <- Listen(t.Context(), lease, &r.detector, &r.playback, r.woke)
		}()
		r.hear(50)
		test(r)
	})
}

func (r *rig) acquire(holder protocol.MicState) *mic.Lease {
	lease, err := r.microphone.Acquire(context.Background(), holder, "")
	must.Code(r.t, err, "")
	return lease
}

func (r *rig) release(lease *mic.Lease) { must.Code(r.t, lease.Release(), "") }

// hear feeds frames that each hold their own number.
func (r *rig) hear(frames int) {
	for range frames {
		time.Sleep(20 * time.Millisecond)
		r.frames++
		r.device.Feed(slices.Repeat([]int16{r.frames}, mic.FrameSamples))
	}
	synctest.Wait()
}

func (r *rig) sayPhrase() {
	r.detector.armed = true
	r.hear(1)
}

func TestACallGetsAllSinceThePhraseAndNothingBefore(t *testing.T) {
	for late, first := range map[int]int16{2: 42, 500: 152} {
		withStandby(t, func(r *rig) {
			r.sayPhrase()
			r.hear(late)
			call := r.acquire(protocol.MicCall)
			defer r.release(call)
			r.hear(1)
			prelude := r.preludes()[0]()
			must.Equal(t, prelude[0], first)
			must.Equal(t, len(prelude), int(r.frames-first)*mic.FrameSamples)
			must.Equal(t, (<-call.Frames()).Samples[0], prelude[len(prelude)-1]+1)
			must.Equal(t, len(r.preludes()[0]()), 0)
			must.Equal(t, len(r.device.Opened()), 1)
		})
	}
}

func TestOurOwnSoundNeverWakes(t *testing.T) {
	withStandby(t, func(r *rig) {
		r.playback.While(r.sayPhrase)
		r.hear(20)
		r.sayPhrase()
		must.Equal(t, len(r.preludes()), 0)

		call := r.acquire(protocol.MicCall)
		r.hear(50)
		r.release(call)
		r.hear(20)
		r.sayPhrase()
		must.Equal(t, []int{len(r.preludes()), r.detector.resets}, []int{0, 2})

		r.hear(20)
		r.sayPhrase()
		must.Equal(t, len(r.preludes()), 1)
	})
}

func TestALostMicrophoneEndsListening(t *testing.T) {
	withStandby(t, func(r *rig) {
		r.sayPhrase()
		r.device.Unplug()
		must.Code(t, <-r.ended, notices.LiveMicLost)
		must.Equal(t, len(r.preludes()[0]()), 0)
	})
}

func TestWordsSaidWhileAWakeIsConfirmedAreKept(t *testing.T) {
	for name, answered := range map[string]bool{"the recogniser agrees": true, "the recogniser never answers": false} {
		t.Run(name, func(t *testing.T) {
			withStandby(t, func(r *rig) {
				r.detector.verdicts = make(chan bool)
				r.sayPhrase()
				r.hear(int(confirmLimit/(20*time.Millisecond)) - 1)
				must.Equal(t, len(r.preludes()), 0)
				if answered {
					r.detector.verdicts <- true
				}
				r.hear(100) // a call that is slow to start
				defer r.release(r.acquire(protocol.MicCall))
				must.Equal(t, len(r.preludes()), 1)
				prelude := r.preludes()[0]()
				must.Equal(t, []int16{prelude[0], prelude[len(prelude)-1]}, []int16{42, r.frames})
				must.Equal(t, len(prelude), int(r.frames-41)*mic.FrameSamples)
			})
		})
	}
}

func TestADoubtfulHitThatIsRefusedOrOvertakenWakesNothing(t *testing.T) {
	withStandby(t, func(r *rig) {
		r.detector.verdicts = make(chan bool)
		r.playback.While(r.sayPhrase)
		must.Equal(t, r.detector.doubts.Load(), 0)

		r.hear(50)
		r.sayPhrase()
		r.detector.verdicts <- false

		r.sayPhrase()
		r.release(r.acquire(protocol.MicCall))
		r.hear(300)
		must.Equal(t, len(r.preludes()), 0)

		r.sayPhrase()
		r.sayPhrase()
		r.detector.verdicts <- true
		r.hear(300)
		must.Equal(t, []int{len(r.preludes()), int(r.detector.doubts.Load())}, []int{1, 4})
	})
}
