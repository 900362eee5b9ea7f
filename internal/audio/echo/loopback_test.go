//go:build linux && cgo

package echo

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"earshot/internal/audio"
	"earshot/internal/audio/device"
	"earshot/internal/audio/playback"
	"earshot/internal/mic"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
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
	loudest       float64 // level at the microphone
	halfDuplex    int     // frames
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
	lease, err := mic.New(device.OpenInput, nil).Acquire(t.Context(), protocol.MicCall, air+".monitor")
	must.Code(t, err, "")
	t.Cleanup(func() { must.Code(t, lease.Release(), "") })
	l.lease, l.speaker = lease, open(speaker, l.canceller.Played)
	return l
}

// listen has a player say pcm, and returns what a provider would have got meanwhile.
func (l *loopback) listen(t testing.TB, who *playback.Player, pcm []int16) (sent []int16) {
	if err := who.Enqueue(who.Epoch(), "speech", pcm); err != nil {
		t.Error(err)
	}
	size, until := l.canceller.frame, time.Now()
	for frame := range l.lease.Frames() {
		for l.pending = l.resampler.Process(l.pending, frame.Samples[:]); len(l.pending) >= size; l.pending = l.pending[size:] {
			l.loudest = max(l.loudest, audio.Level(l.pending[:size]))
			l.canceller.Process(l.pending[:size])
			if !l.canceller.Working() && l.speaker.Playing() {
				l.halfDuplex++
				clear(l.pending[:size])
			}
			sent = append(sent, l.pending[:size]...)
		}
		if who.Playing() {
			until = time.Now()
		} else if frame.At.After(until) {
			return sent
		}
	}
	t.Error(l.lease.Err())
	return sent
}

// reply is listen for the speaker, and checks that its sound did reach the microphone.
func (l *loopback) reply(t testing.TB, pcm []int16) (sent []int16) {
	sent = l.listen(t, l.speaker, pcm)
	if l.loudest < 0.6 {
		t.Error("there was no echo to cancel")
	}
	return sent
}

// A starved speaker may rightly make the call half duplex, so speech on top of the reply is left to the benchmark.
func TestOnTheSoundServerTheUserIsHeardAndTheReplyIsNot(t *testing.T) {
	first, answer := slices.Concat(reply(t, "slt", loopRate)[:2*loopRate], make([]int16, loopRate)), interruption(t, 0, loopRate)
	l := newLoopback(t, 120)
	echo, user := l.reply(t, first), l.listen(t, l.user, answer)
	must.Equal(t, speechAt(echo, loopRate), nil)
	if len(speechAt(user, loopRate)) == 0 {
		t.Error("the user was not heard")
	}
}

// BenchmarkLoopback makes three calls at once. Each plays replies for b.N minutes, and is then interrupted five times.
// The time to barge in includes the 40 ms or so that the user's own player takes.
func BenchmarkLoopback(b *testing.B) {
	speech := reply(b, "slt", loopRate)
	var said [][]int16
	for index := range 5 {
		said = append(said, interruption(b, index, loopRate))
	}
	type call struct {
		*loopback
		delay       int
		echo        []int16
		interrupted [][]int16
	}
	calls := []*call{{delay: 20}, {delay: 120}, {delay: 250}}
	var running sync.WaitGroup
	for _, c := range calls {
		c.loopback = newLoopback(b, c.delay)
		running.Go(func() {
			for minute := range b.N {
				c.echo = append(c.echo, c.reply(b, replies(speech, loopRate, 60, uint64(minute)))...)
			}
			for _, pcm := range said {
				c.speaker.Interrupt()
				if err := c.speaker.Enqueue(c.speaker.Epoch(), "reply", speech); err != nil {
					b.Error(err)
				}
				c.listen(b, c.user, make([]int16, 2*loopRate))
				c.interrupted = append(c.interrupted, c.listen(b, c.user, pcm))
			}
		})
	}
	running.Wait()
	for _, c := range calls {
		var noticed []float64
		for _, sent := range c.interrupted {
			noticed = append(noticed, append(speechAt(sent, loopRate), math.Inf(1))[0])
		}
		slices.Sort(noticed)
		b.ReportMetric(float64(len(speechAt(c.echo, loopRate))), fmt.Sprintf("self-interruptions@%dms", c.delay))
		b.ReportMetric(float64(c.halfDuplex)/framesPerSecond, fmt.Sprintf("half-duplex-s@%dms", c.delay))
		b.ReportMetric(1000*noticed[len(noticed)/2], fmt.Sprintf("barge-in-median-ms@%dms", c.delay))
	}
	b.ReportMetric(0, "ns/op")
}
