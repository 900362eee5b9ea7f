package mic

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"earshot/internal/mic/mictest"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
)

type fixture struct {
	*testing.T
	*Microphone
	device *mictest.Device
	next   int16

	statesMu sync.Mutex
	states   []protocol.MicState
}

// scenario checks at its end that the device is closed and that exactly these states were shown.
func scenario(t *testing.T, test func(*fixture), states ...protocol.MicState) {
	synctest.Test(t, func(t *testing.T) {
		f := &fixture{T: t, device: mictest.New()}
		f.Microphone = New(f.device.Open, func(state protocol.MicState) {
			f.statesMu.Lock()
			defer f.statesMu.Unlock()
			f.states = append(f.states, state)
		})
		test(f)
		synctest.Wait()
		if f.device.IsOpen() || !slices.Equal(f.states, states) {
			t.Errorf("open %v; showed %v, want %v", f.device.IsOpen(), f.states, states)
		}
	})
}

func (f *fixture) acquire(holder protocol.MicState, deviceName string) *Lease {
	f.Helper()
	lease, err := f.Acquire(f.Context(), holder, deviceName)
	if err != nil {
		f.Fatal(err)
	}
	return lease
}

func (f *fixture) release(lease *Lease) {
	f.Helper()
	f.is(lease.Release(), "")
}

func (f *fixture) refused(holder protocol.MicState, code notices.Code) {
	f.Helper()
	_, err := f.Acquire(f.Context(), holder, "")
	f.is(err, code)
}

func (f *fixture) is(err error, code notices.Code) {
	f.Helper()
	if notices.CodeOf(err) != code {
		f.Errorf("got %v, want %q", err, code)
	}
}

// say captures that many frames of a signal that counts up, in pieces that do not fit a frame.
func (f *fixture) say(frames float64) []int16 {
	pcm := make([]int16, int(frames*FrameSamples))
	for i := range pcm {
		f.next++
		pcm[i] = f.next
	}
	for piece := range slices.Chunk(pcm, 441) {
		f.device.Feed(piece)
	}
	return pcm
}

// hears reads what is waiting, as a holder does.
func (f *fixture) hears(lease *Lease, want []int16) {
	f.Helper()
	var got []int16
	for range len(lease.Frames()) {
		if frame := <-lease.Frames(); lease.Current(frame.Epoch) {
			got = append(got, frame.Samples[:]...)
		}
	}
	if !slices.Equal(got, want) {
		f.Errorf("%s heard %d samples, and not the %d expected", lease.holder, len(got), len(want))
	}
}

func (f *fixture) lost(lease *Lease, code notices.Code) {
	f.Helper()
	if _, open := <-lease.Frames(); open {
		f.Error("a frame arrived")
	}
	f.is(lease.Err(), code)
}

func TestFramesOutliveTheReleaseAndTheNextAcquireWorks(t *testing.T) {
	scenario(t, func(f *fixture) {
		for range 2 {
			lease := f.acquire(protocol.MicCall, "")
			said := f.say(200)
			f.release(lease)
			if f.device.IsOpen() {
				f.Error("open after Release")
			}
			f.release(lease)
			f.hears(lease, said)
			f.lost(lease, "")
		}
	}, protocol.MicCall, protocol.MicFree, protocol.MicCall, protocol.MicFree)
}

func TestAFrameIsStampedWhenItIsFull(t *testing.T) {
	scenario(t, func(f *fixture) {
		lease := f.acquire(protocol.MicCall, "")
		defer f.release(lease)
		f.say(0.5)
		time.Sleep(time.Second)
		f.say(0.5)
		if age := time.Since((<-lease.Frames()).At); age != 0 {
			f.Errorf("stamped %v ago", age)
		}
	}, protocol.MicCall, protocol.MicFree)
}

func TestFramesThatComeTogetherAreDatedApart(t *testing.T) {
	scenario(t, func(f *fixture) {
		lease := f.acquire(protocol.MicCall, "")
		defer f.release(lease)
		f.device.Feed(make([]int16, 3*FrameSamples))
		for _, want := range []time.Duration{40 * time.Millisecond, 20 * time.Millisecond, 0} {
			if age := time.Since((<-lease.Frames()).At); age != want {
				f.Errorf("stamped %v ago, want %v", age, want)
			}
		}
	}, protocol.MicCall, protocol.MicFree)
}

func TestOnlyStandbyIsBatched(t *testing.T) {
	scenario(t, func(f *fixture) {
		standby := f.acquire(protocol.MicStandby, "")
		defer f.release(standby)
		must.Equal(f, f.device.Batched(), true)
		call := f.acquire(protocol.MicCall, "")
		must.Equal(f, f.device.Batched(), false)
		f.release(call)
		must.Equal(f, f.device.Batched(), true)
	}, protocol.MicStandby, protocol.MicCall, protocol.MicStandby, protocol.MicFree)
}

func TestACallTakesOverFromStandbyWithNoGap(t *testing.T) {
	scenario(t, func(f *fixture) {
		standby := f.acquire(protocol.MicStandby, "")
		defer f.release(standby)
		before, epoch := f.say(2.5), standby.epoch.Load()
		call := f.acquire(protocol.MicCall, "")
		during := f.say(1.5)
		f.hears(standby, before[:2*FrameSamples])
		f.hears(call, append(before[2*FrameSamples:], during...))
		f.refused(protocol.MicEnrolment, notices.LiveMicBusy)
		f.refused(protocol.MicStandby, notices.LiveMicBusy)
		f.release(call)
		f.hears(standby, f.say(2))
		if standby.Current(epoch) || len(f.device.Opened()) != 1 {
			f.Errorf("standby kept its epoch, or the device was opened again: %q", f.device.Opened())
		}
	}, protocol.MicStandby, protocol.MicCall, protocol.MicStandby, protocol.MicFree)
}

func TestStandbyWaitsForItsOwnDevice(t *testing.T) {
	scenario(t, func(f *fixture) {
		enrolment := f.acquire(protocol.MicEnrolment, "headset")
		standby := f.acquire(protocol.MicStandby, "desk")
		defer f.release(standby)
		f.hears(enrolment, f.say(1))
		f.release(enrolment)
		synctest.Wait()
		f.hears(standby, f.say(1))
		if opened := f.device.Opened(); !slices.Equal(opened, []string{"headset", "desk"}) {
			f.Errorf("opened %q", opened)
		}
	}, protocol.MicEnrolment, protocol.MicStandby, protocol.MicFree)
}

func TestNoMutedOrStaleSampleIsHeard(t *testing.T) {
	scenario(t, func(f *fixture) {
		lease := f.acquire(protocol.MicCall, "")
		defer f.release(lease)
		f.say(1.5)
		lease.SetMuted(true)
		f.say(1000.25)
		lease.SetMuted(false)
		said := f.say(2)
		lease.SetMuted(false)
		f.hears(lease, said)
	}, protocol.MicCall, protocol.MicFree)
}

func TestFallingBehindEndsTheLeaseWithNoHole(t *testing.T) {
	scenario(t, func(f *fixture) {
		lease := f.acquire(protocol.MicCall, "")
		said := f.say(300)
		f.hears(lease, said[:Backlog*Rate/time.Second])
		f.say(1)
		f.lost(lease, notices.LiveMicOverrun)
	}, protocol.MicCall, protocol.MicFree)
}

func TestUnplugging(t *testing.T) {
	scenario(t, func(f *fixture) {
		standby, call := f.acquire(protocol.MicStandby, ""), f.acquire(protocol.MicCall, "")
		said := f.say(3)
		f.device.Unplug()
		f.hears(call, said)
		f.lost(call, notices.LiveMicLost)
		f.lost(standby, notices.LiveMicLost)
		f.release(call)
		f.refused(protocol.MicCall, notices.LiveMicNotFound)
		f.device.Plug()
		synctest.Wait()
		call = f.acquire(protocol.MicCall, "")
		f.hears(call, f.say(1))
		f.release(call)
	}, protocol.MicStandby, protocol.MicCall, protocol.MicFree, protocol.MicCall, protocol.MicFree)
}

func TestACloseThatHangsQuarantines(t *testing.T) {
	scenario(t, func(f *fixture) {
		lease, finish, start := f.acquire(protocol.MicCall, ""), f.device.HangClose(), time.Now()
		f.is(lease.Release(), notices.LiveMicQuarantined)
		f.refused(protocol.MicCall, notices.LiveMicQuarantined)
		f.say(1)
		f.lost(lease, "")
		if waited := time.Since(start); waited != closeLimit {
			f.Errorf("waited %v", waited)
		}
		finish()
		synctest.Wait()
		f.is(f.acquire(protocol.MicCall, "").Release(), "")
	}, protocol.MicCall, protocol.MicQuarantined, protocol.MicFree, protocol.MicCall, protocol.MicFree)
}

func TestAcquireWaitsForASlowClose(t *testing.T) {
	scenario(t, func(f *fixture) {
		first := f.acquire(protocol.MicCall, "")
		time.AfterFunc(closeLimit/2, f.device.HangClose())
		go func() { f.release(first) }()
		synctest.Wait()
		second := f.acquire(protocol.MicCall, "")
		time.Sleep(time.Minute)
		f.hears(second, f.say(1))
		f.release(second)
	}, protocol.MicCall, protocol.MicFree)
}

func TestADeviceThatOpensTooLateIsClosed(t *testing.T) {
	scenario(t, func(f *fixture) {
		f.open = func(name string, rate int, captured func([]int16), lost func(error)) (io.Closer, error) {
			time.Sleep(time.Minute)
			return f.device.Open(name, rate, captured, lost)
		}
		f.refused(protocol.MicCall, notices.LiveMicNotFound)
		time.Sleep(time.Hour)
		ctx, cancel := context.WithTimeout(f.Context(), time.Second)
		defer cancel()
		if _, err := f.Acquire(ctx, protocol.MicCall, ""); !errors.Is(err, context.DeadlineExceeded) {
			f.Error(err)
		}
		time.Sleep(time.Hour)
	}, protocol.MicQuarantined, protocol.MicFree, protocol.MicQuarantined, protocol.MicFree)
}

func TestHoldersRaceWithCapture(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		device := mictest.New()
		m := New(device.Open, nil)
		var holders sync.WaitGroup
		for _, holder := range []protocol.MicState{protocol.MicStandby, protocol.MicCall, protocol.MicEnrolment} {
			holders.Go(func() {
				for range 30 {
					lease, err := m.Acquire(t.Context(), holder, "")
					if err == nil {
						device.Feed(make([]int16, 2*FrameSamples))
						err = lease.Release()
					}
					if err != nil && notices.CodeOf(err) != notices.LiveMicBusy {
						t.Error(err)
					}
				}
			})
		}
		holders.Wait()
		synctest.Wait()
		if device.IsOpen() {
			t.Error("open with no holder")
		}
	})
}

func TestCaptureDoesNotAllocate(t *testing.T) {
	c, lease, pcm := newCapture("", new(atomic.Uint64)), newLease(New(nil, nil), protocol.MicCall, ""), make([]int16, FrameSamples)
	c.lease.Store(lease)
	if count := testing.AllocsPerRun(50, func() { c.receive(pcm); <-lease.Frames() }); count > 0 {
		t.Errorf("%v allocations a frame", count)
	}
}
