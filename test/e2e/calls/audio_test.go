package calls_test

import (
	"bytes"
	"math"
	"math/cmplx"
	"slices"
	"strings"
	"testing"
	"time"

	"earshot/internal/audio"
	"earshot/internal/mic"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
	"earshot/test/testkit/voicelab"
)

const (
	noteSamples = mic.Rate * 3 / 10
	// private is the note played while nothing may leave.
	private = 2000
)

var tune = []int{300, 500, 700, 900, 1100, 1300, 1500}

// notes writes a sound whose order can be heard even through a codec.
func notes(t testing.TB, hertz ...int) string {
	var pcm []int16
	for _, pitch := range hertz {
		for i := range noteSamples {
			pcm = append(pcm, int16(9000*math.Sin(2*math.Pi*float64(pitch*i)/mic.Rate)))
		}
	}
	return program.Sound(t, pcm, mic.Rate)
}

// heard lists the notes in pcm: those that hold most of the energy of a 20 ms window.
func heard(pcm []int16, rate int) (hertz []int) {
	for window := range slices.Chunk(pcm, rate/50) {
		level := voicelab.RMS(window)
		for _, pitch := range append([]int{private}, tune...) {
			var sum complex128
			step := cmplx.Rect(1, 2*math.Pi*float64(pitch)/float64(rate))
			for _, sample := range window {
				sum = sum*step + complex(float64(sample), 0)
			}
			if len(window) == rate/50 && level > 500 && cmplx.Abs(sum)*math.Sqrt2/float64(len(window)) > 0.8*level {
				hertz = append(hertz, pitch)
			}
		}
	}
	return slices.Compact(hertz)
}

// within reports whether sent is, sample for sample, a stretch of what the microphone heard.
func within(sent []int16, rate int, microphone []int16) bool {
	edge := rate / 100 // where the resampler starts from silence and ends in it
	middle := audio.AppendBytes(nil, sent[edge:len(sent)-edge])
	for phase := range mic.Rate / rate {
		if bytes.Contains(audio.AppendBytes(nil, audio.NewResampler(mic.Rate, rate).Process(nil, microphone[phase:])), middle) {
			return true
		}
	}
	return false
}

// letPass waits until the microphone has heard that much more.
func letPass(t testing.TB, tape *program.Tape, length time.Duration) {
	until := tape.Len() + int(length*mic.Rate/time.Second)
	desktop.Await(t, "the microphone", func() bool { return tape.Len() >= until })
}

// awaitNotes checks all that the provider has heard in this call.
func (c *caller) awaitNotes(want []int) {
	c.t.Helper()
	var got []int
	desktop.Await(c.t, "the notes", func() bool {
		got = heard(c.call.Seen().Audio, c.server.Dialect.InputRate)
		return len(got) >= len(want)
	})
	must.Equal(c.t, got, want)
}

func TestAllThatMayLeaveDoesAndNothingElse(t *testing.T) {
	onEveryProvider(t, func(t *testing.T, c *caller) {
		rate, tape, secret := c.server.Dialect.InputRate, c.devices.TapeMicrophone(), notes(t, private)
		release := c.server.HoldHandshake()
		c.op(protocol.OpTalkDown)
		c.awaitListening()
		c.devices.Play(notes(t, tune...))
		letPass(t, tape, 100*time.Millisecond)
		c.op(protocol.OpTalkUp)
		letPass(t, tape, 400*time.Millisecond)
		c.devices.Play(secret)
		release()
		c.call = c.server.Accept()
		turn := c.call.NextTurn()
		if c.server.Dialect.Exact && !within(turn.Audio, rate, tape.From(0)) {
			t.Error("the provider did not get the microphone's samples")
		}
		turn.Transcribe("A tune.")

		c.devices.Play(secret)
		letPass(t, tape, 300*time.Millisecond)
		c.awaitNotes(tune)
		c.op(protocol.OpTalkDown)
		c.awaitListening()
		c.devices.Play(notes(t, tune[0]))
		c.op(protocol.OpTalkUp)
		c.awaitNotes(append(slices.Clone(tune), tune[0]))
		c.op(protocol.OpCallEnd)
		c.awaitHangUp()

		c.startHandsFree()
		c.op(protocol.OpCallMute)
		c.devices.Play(secret)
		letPass(t, tape, 300*time.Millisecond)
		c.op(protocol.OpCallUnmute)
		c.awaitListening()
		c.devices.Play(notes(t, tune[:2]...))
		c.awaitNotes(tune[:2])
	})
}

func TestAVoiceOverOurOwnInterruptsButCannotSend(t *testing.T) {
	// This test runs alone, two calls at a time: on a starved sound server the echo's delay jumps, and calls go half duplex.
	places := make(chan struct{}, 2)
	inParallel(t, func(t *testing.T, c *caller) {
		places <- struct{}{}
		defer func() { <-places }()
		defer c.op(protocol.OpCallEnd)
		agent := c.AttachAgent()
		c.Run("draft", "set", first)
		stopEcho := c.devices.Echo(60 * time.Millisecond)
		speaker, rate := c.devices.TapeSpeaker(), c.server.Dialect.OutputRate
		own := voice.Samples(t, voice.Say(t, "Shall I send it? Just say send it. Yes. Send it."), rate)
		user := voice.Read(t)[1].Path
		c.startHandsFree()

		c.call.Reply().Say("Send it.", slices.Repeat(own, 30))
		c.Await("the reply", func(s protocol.Snapshot) bool { return s.Call.Speaking })
		letPass(t, speaker, 3*time.Second)
		tries := 0
		desktop.Await(t, "the interruption", func() bool {
			tries++
			if tries > 1 && strings.Contains(c.Log(), "keeps running dry") {
				t.Log("the machine is too busy for echo cancellation, so this goes on as with headphones")
				stopEcho()
				c.op(protocol.OpCallMute) // has the canceller look for the echo afresh
				c.op(protocol.OpCallUnmute)
				letPass(t, speaker, 4*time.Second)
			}
			c.devices.Play(user)
			return !c.Now().Call.Speaking
		})
		c.call.NextTurn().Transcribe("Send it.")
		desktop.Await(t, "“send this?”", func() bool {
			return slices.Contains(c.Notices(), notices.SendConfirm) || len(agent.Prompts()) > 0
		})
		must.Equal(t, len(agent.Prompts()), 0)
	})
}
