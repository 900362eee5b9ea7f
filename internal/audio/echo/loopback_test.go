//go:build linux && cgo

package echo

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"earshot/internal/audio"
	"earshot/internal/audio/device"
	"earshot/internal/audio/playback"
	"earshot/internal/mic"
	"earshot/internal/testkit/desktop"
	"earshot/internal/testkit/must"
	"earshot/internal/view"
)

func TestMain(m *testing.M) { desktop.Main(m, "tray", "keyring", "wm") }

const loopRate = 24000

// loopback is a hands-free call on the real sound server, with its speaker looped into its microphone.
type loopback struct {
	canceller     *Canceller
	lease         *mic.Lease
	speaker, user *playback.Player
	resampler     *audio.Resampler
	pending       []int16
	halfDuplex    int // frames
}

func newLoopback(t testing.TB, delayMillis int) *loopback {
	speaker, air := fmt.Sprint("speaker", delayMillis), fmt.Sprint("air", delayMillis)
	for _, module := range []string{
		"module-null-sink rate=48000 norewinds=1 sink_name=" + speaker,
		"module-null-sink rate=48000 norewinds=1 channels=1 sink_name=" + air,
		fmt.Sprintf("module-loopback source=%s.monitor sink=%s latency_msec=%d adjust_time=0", speaker, air, delayMillis),
	} {
		index := desktop.Run(t, "pactl", strings.Fields("load-module "+module)...)
		t.Cleanup(func() { desktop.Run(t, "pactl", "unload-module", index) })
	}
	open := func(sink string, tap func([]int16)) *playback.Player {
		player, err := playback.Open(device.OpenOutput, sink, loopRate, tap)
		must.Code(t, err, "")
		t.Cleanup(player.Close)
		return player
	}
	l := &loopback{canceller: newCanceller(t, loopRate, loopRate), resampler: audio.NewResampler(mic.Rate, loopRate), user: open(air, nil)}
	lease, err := mic.New(device.OpenInput, nil).Acquire(t.Context(), view.MicCall, air+".monitor")
	must.Code(t, err, "")
	t.Cleanup(func() { must.Code(t, lease.Release(), "") })
	l.lease, l.speaker = lease, open(speaker, l.canceller.Played)
	return l
}

// listen has a player say pcm. It returns what the microphone heard until then, and what a provider would have got.
func (l *loopback) listen(t testing.TB, who *playback.Player, pcm []int16) (heard, sent []int16) {
	if err := who.Enqueue(who.Epoch(), "speech", pcm); err != nil {
		t.Error(err)
	}
	for size := l.canceller.frame; who.Playing(); {
		frame, open := <-l.lease.Frames()
		if !open {
			t.Error(l.lease.Err())
			break
		}
		for l.pending = l.resampler.Process(l.pending, frame.Samples[:]); len(l.pending) >= size; l.pending = l.pending[size:] {
			heard = append(heard, l.pending[:size]...)
			l.canceller.Process(l.pending[:size])
			if !l.canceller.Working() && l.speaker.Playing() {
				l.halfDuplex++
				clear(l.pending[:size])
			}
			sent = append(sent, l.pending[:size]...)
		}
	}
	return heard, sent
}

// selfInterruptions plays pcm and lists when it was taken for the user.
func (l *loopback) selfInterruptions(t testing.TB, pcm []int16) []float64 {
	heard, sent := l.listen(t, l.speaker, pcm)
	if len(speechAt(heard, loopRate)) == 0 {
		t.Error("there was no echo to cancel")
	}
	return speechAt(sent, loopRate)
}

// A starved speaker may rightly make the call half duplex, so speech on top of the reply is left to the benchmark.
func TestOnTheSoundServerTheUserIsHeardAndTheReplyIsNot(t *testing.T) {
	first, answer := slices.Concat(reply(t, "slt", loopRate)[:3*loopRate], make([]int16, loopRate)), interruptions(t, loopRate)[0]
	l := newLoopback(t, 120)
	must.Equal(t, l.selfInterruptions(t, first), nil)
	if _, sent := l.listen(t, l.user, answer); len(speechAt(sent, loopRate)) == 0 {
		t.Error("the user was not heard")
	}
}

// BenchmarkLoopback makes three calls at once. Each plays replies for b.N minutes, and is then interrupted five times.
func BenchmarkLoopback(b *testing.B) {
	speech, said := reply(b, "slt", loopRate), interruptions(b, loopRate)
	var calls sync.WaitGroup
	var reporting sync.Mutex
	for _, delay := range []int{20, 120, 250} {
		l := newLoopback(b, delay)
		calls.Go(func() {
			var leaks int
			for minute := range b.N {
				leaks += len(l.selfInterruptions(b, replies(speech, loopRate, 60, uint64(minute))))
			}
			var noticed []float64
			for _, pcm := range said {
				l.speaker.Interrupt()
				if err := l.speaker.Enqueue(l.speaker.Epoch(), "reply", speech); err != nil {
					b.Error(err)
				}
				l.listen(b, l.user, make([]int16, 2*loopRate))
				_, sent := l.listen(b, l.user, pcm)
				noticed = append(noticed, append(speechAt(sent, loopRate), math.Inf(1))[0])
			}
			slices.Sort(noticed)
			reporting.Lock()
			defer reporting.Unlock()
			b.ReportMetric(float64(leaks), fmt.Sprintf("self-interruptions@%dms", delay))
			b.ReportMetric(float64(l.halfDuplex)/framesPerSecond, fmt.Sprintf("half-duplex-s@%dms", delay))
			b.ReportMetric(1000*noticed[len(noticed)/2], fmt.Sprintf("barge-in-median-ms@%dms", delay))
		})
	}
	calls.Wait()
	b.ReportMetric(0, "ns/op")
}
