package call

import (
	"context"
	"sync"
	"testing"

	"earshot/internal/audio/echo"
	"earshot/internal/audio/playback"
	"earshot/internal/mic"
	"earshot/internal/mic/mictest"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/must"
)

// sink says when audio has reached the provider's adapter.
type sink struct {
	providers.Conn
	arrived chan struct{}
}

func (s sink) BeginHold(string) error { return nil }

func (s sink) SendAudio([]int16) error {
	s.arrived <- struct{}{}
	return nil
}

// The devices and the adapters have such tests of their own.
func TestAFrameAllocatesNothingFromTheMicrophoneToTheProvider(t *testing.T) {
	const rate = 24000
	for _, mode := range []protocol.CallMode{protocol.ModeHold, protocol.ModeHandsFree} {
		t.Run(string(mode), func(t *testing.T) {
			microphone := mictest.New()
			lease, err := mic.New(microphone.Open, nil).Acquire(t.Context(), protocol.MicCall, "")
			must.Code(t, err, "")
			defer func() { must.Code(t, lease.Release(), "") }()
			canceller, err := echo.New(rate, rate)
			must.Code(t, err, "")
			defer canceller.Close()
			player, err := playback.Open(mictest.New().Open, "", rate, nil)
			must.Code(t, err, "")
			defer player.Close()

			c, conn := newCapture(mode, rate, newSendQueue(rate), func(reading) {}), sink{arrived: make(chan struct{}, 1)}
			c.speaker.Store(&speaker{player, canceller})
			if mode == protocol.ModeHold {
				c.commands <- command{kind: commandPress, hold: "hold-1"}
			}
			ctx, stop := context.WithCancel(t.Context())
			var running sync.WaitGroup
			running.Go(func() { _ = c.run(ctx, lease) })
			running.Go(func() { _ = c.queue.send(ctx, conn) })
			defer running.Wait()
			defer stop()

			frame := make([]int16, mic.FrameSamples)
			for i := range frame {
				frame[i] = int16(i % 240 * 50)
			}
			// Were a frame to wait for the next, this would hang.
			must.Equal(t, testing.AllocsPerRun(200, func() {
				canceller.Played(frame[:rate/50])
				microphone.Feed(frame)
				<-conn.arrived
			}), 0)
		})
	}
}
