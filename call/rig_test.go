package call

import (
	"context"
	"net/url"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"earshot/internal/audio/playback/playbacktest"
	"earshot/internal/loop"
	"earshot/internal/mic"
	"earshot/internal/mic/mictest"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/fakeprovider"
)

// rig is a real manager and lease between a fake device and a fake provider, in fake time.
// Its fields are read only after synctest.Wait, when the loop is at rest.
type rig struct {
	t        *testing.T
	loop     *loop.Loop
	manager  *Manager
	device   *mictest.Device
	speaker  *playbacktest.Speaker
	provider *fakeprovider.Provider
	call     *Call
	// sample is the constant that the microphone hears, so that audio shows when it was captured.
	sample atomic.Int32
	// speech, if set, is heard once in its place.
	speech atomic.Pointer[[]int16]

	states []protocol.CallState
	turns  []Turn
	// followed says of each turn whether the next had begun when it was delivered.
	followed []bool
	notices  []notices.Code
	causes   []notices.Code
	engaged  bool
}

// exact takes the microphone's own rate, so that no resampler blurs the samples.
var exact = providers.Traits{InputRate: mic.Rate, OutputRate: 24000, Tools: true, TypedTurns: true}.Cloud(&url.URL{Host: "voice.invalid"})

func withRig(t *testing.T, traits providers.Traits, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t, loop: loop.New(), device: mictest.New(), speaker: playbacktest.New(), provider: fakeprovider.New(traits)}
		r.manager = NewManager(r.loop, mic.New(r.device.Open, func(protocol.MicState) {}), r.speaker.Open)
		ctx, stop := context.WithCancel(context.Background())
		go r.loop.Run(ctx, func() {
			if r.call != nil {
				r.states = slices.Compact(append(r.states, r.call.state))
			}
		})
		go func() {
			for ; ctx.Err() == nil; time.Sleep(frameLength) {
				frame := slices.Repeat([]int16{int16(r.sample.Load())}, mic.FrameSamples)
				if speech := r.speech.Load(); speech != nil {
					*speech = (*speech)[copy(frame, *speech):]
				}
				r.device.Feed(frame)
			}
		}()
		defer func() {
			r.do(func() { r.manager.Shutdown(0) })
			r.wait(2 * time.Second)
			if r.device.IsOpen() || r.speaker.IsOpen() {
				t.Error("a device is still open after the last call")
			}
			stop()
			r.wait(time.Second)
		}()
		test(r)
	})
}

func (r *rig) do(task func()) {
	r.loop.Post(task)
	r.wait(time.Millisecond)
}

func (r *rig) wait(d time.Duration) {
	r.loop.Post(func() {}) // tells the race detector that what the test has read comes before what timers do next
	time.Sleep(d)
	synctest.Wait()
}

func (r *rig) request(mode protocol.CallMode) Request {
	return Request{Mode: mode, Listener: r, Line: Line{Provider: r.provider, Idle: 90 * time.Second, Limit: 30 * time.Minute}}
}

func (r *rig) start(request Request) (err error) {
	r.do(func() {
		var started *Call
		started, err = r.manager.Start(request)
		if err == nil {
			r.call = started
		}
	})
	return err
}

func (r *rig) begin(mode protocol.CallMode, actions ...Action) {
	request := r.request(mode)
	request.Actions = actions
	if err := r.start(request); err != nil {
		r.t.Fatal(err)
	}
}

// sound lets the microphone hear a constant for a while.
func (r *rig) sound(sample int32, d time.Duration) {
	r.sample.Store(sample)
	r.wait(d)
}

func (r *rig) hold(sample int32, d time.Duration) {
	r.sample.Store(sample)
	r.do(r.call.Press)
	r.wait(d)
	r.do(r.call.Release)
	r.wait(inputLatency + frameLength)
}

func (r *rig) emit(events ...providers.Event) {
	r.provider.Last().Emit(events...)
	r.wait(time.Millisecond)
}

func (r *rig) seen() fakeprovider.Record { return r.provider.Last().Seen() }

func (r *rig) texts() (texts [][]string) {
	for _, turn := range r.turns {
		texts = append(texts, turn.Segments)
	}
	return texts
}

func (r *rig) Replied()                    {}
func (r *rig) ModelFailed(notices.Notice)  {}
func (r *rig) Closed()                     {}
func (r *rig) Engaged() bool               { return r.engaged }
func (r *rig) Notice(n notices.Notice)     { r.notices = append(r.notices, n.Code) }
func (r *rig) Ending(cause notices.Notice) { r.causes = append(r.causes, cause.Code) }

func (r *rig) Turn(turn Turn) {
	r.turns, r.followed = append(r.turns, turn), append(r.followed, r.call.Unjudged(turn.Session))
}

func final(id, text string) providers.Transcript {
	return providers.Transcript{Utterance: id, Text: text, Final: true}
}

// lengthOf is how long the microphone heard a constant, going by audio at its own rate.
func lengthOf(pcm []int16, sample int16) (length time.Duration) {
	count := 0
	for _, s := range pcm {
		if s == sample {
			count++
		}
	}
	return time.Duration(count) * time.Second / mic.Rate
}

func reply(id string, length time.Duration) providers.ReplyAudio {
	return providers.ReplyAudio{Reply: id, Item: id, PCM: slices.Repeat([]int16{1000}, int(length*24000/time.Second))}
}
