package calls_test

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"earshot/internal/mic"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/dialects"
	"earshot/test/testkit/voicelab/openailab"
	"earshot/test/testkit/voicelab/rtclab"
)

const assistantLine = "I have put that in the draft. Shall I send it? Just say send it. Yes. Send it."

const replyTarget = 60 * time.Millisecond

func benchEveryProvider(b *testing.B, bench func(*testing.B, *caller)) {
	for _, dialect := range dialects.All() {
		b.Run(dialect.Name, func(b *testing.B) { bench(b, newCaller(b, dialect)) })
	}
}

// BenchmarkReply times a reply's start and its interruption at the speaker, in a hands-free call.
func BenchmarkReply(b *testing.B) {
	benchEveryProvider(b, func(b *testing.B, c *caller) {
		key, tape := desktop.Keyboard(b), c.devices.TapeSpeaker()
		c.Set("hotkey.talk", desktop.FunctionKey)
		c.startHandsFree()
		tone := voicelab.Tone(c.server.Dialect.OutputRate, 2*time.Second)
		var toSound, truncationError program.Timings
		play := func(interrupt func() time.Time) time.Duration {
			from, reply, truncations := tape.Len(), c.call.Reply(), len(c.call.Seen().Truncations)
			sent := time.Now()
			words := "Hello." // on Codex only words tell one reply from the last
			for piece := range slices.Chunk(tone, len(tone)/20) {
				reply.Say(words, piece)
				words = ""
			}
			time.Sleep(600 * time.Millisecond)
			interrupted := interrupt()
			time.Sleep(500 * time.Millisecond)
			reply.Cancel()
			time.Sleep(200 * time.Millisecond) // for a WebRTC track to fall silent
			first, last := tape.Sound(from)
			if first < 0 {
				b.Fatal("the reply was not heard")
			}
			c.call.Peer(func(server voicelab.Peer) {
				if linked, ok := server.(rtclab.Linked); ok {
					sent = linked.RTC().Began // until then the reply waited in the server for its packet
				}
			})
			toSound = append(toSound, tape.Arrival(first).Sub(sent))
			for _, cut := range c.call.Seen().Truncations[truncations:] {
				truncationError = append(truncationError, (cut.Played - time.Duration(last-first)*time.Second/mic.Rate).Abs())
			}
			return tape.Arrival(last).Sub(interrupted)
		}
		var byKey, byServer program.Timings
		for range 20 {
			byKey = append(byKey, play(func() time.Time {
				defer key(false)
				return key(true)
			}))
		}
		for i := range 20 {
			turn := "turn-b" + strconv.Itoa(i)
			byServer = append(byServer, play(func() (now time.Time) {
				c.call.Peer(func(server voicelab.Peer) {
					now = time.Now()
					server.SpeechStarted(turn)
					server.SpeechStopped(turn)
					server.Transcribe(turn, "Wait.", voicelab.Final)
				})
				return now
			}))
		}
		toSound.Require(b, "sound", replyTarget)
		byKey.Require(b, "key", replyTarget)
		byServer.Require(b, "server", replyTarget)
		if len(truncationError) > 0 {
			b.ReportMetric(truncationError.Milliseconds(100), "truncation-worst-ms")
		}
	})
}

// converse has the model say a line every few seconds.
func converse(line []int16, length time.Duration, callers ...*caller) {
	pause := time.Duration(len(line))*time.Second/time.Duration(callers[0].server.Dialect.OutputRate) + 1500*time.Millisecond
	for began := time.Now(); time.Since(began) < length; time.Sleep(pause) {
		for _, c := range callers {
			c.call.Speak(assistantLine, line)
		}
	}
}

// BenchmarkCallCost compares the providers. The target for a call is relative to pipecat, and BenchmarkPeer checks it.
func BenchmarkCallCost(b *testing.B) {
	benchEveryProvider(b, func(b *testing.B, c *caller) {
		line := voice.Samples(b, voice.Say(b, assistantLine), c.server.Dialect.OutputRate)
		c.AttachAgent()
		c.devices.Echo(60 * time.Millisecond)
		c.startHandsFree()
		c.ReportCost(b, "call", program.Cost{}, func() { converse(line, 40*time.Second, c) })
	})
}

// BenchmarkEcho runs four calls side by side, each with its speaker looped into its microphone.
func BenchmarkEcho(b *testing.B) {
	delays := []time.Duration{20, 80, 160, 250}
	line := voice.Samples(b, voice.Say(b, assistantLine), openailab.GA().OutputRate)
	var callers []*caller
	for _, delay := range delays {
		c := newCaller(b, openailab.GA())
		c.devices.Echo(delay * time.Millisecond)
		callers = append(callers, c)
	}
	for _, c := range callers {
		c.startHandsFree()
	}
	converse(line, 10*time.Minute, callers...)
	b.ReportMetric(0, "ns/op")
	for i, c := range callers {
		name := fmt.Sprintf("%dms-", delays[i])
		b.ReportMetric(float64(c.call.Seen().SpeechStarts), name+"self-interruptions")
		b.ReportMetric(halfDuplexTime(c.History()).Seconds(), name+"half-duplex-s")

		c.call.Reply().Say(assistantLine, slices.Repeat(line, 4))
		time.Sleep(2 * time.Second)
		began := time.Now()
		c.devices.Play(voice.Read(b)[1].Path)
		at := slices.IndexFunc(c.History(), func(s program.Seen) bool { return s.At.After(began) && !s.Call.Speaking })
		if at < 0 || c.Now().Call.State != protocol.CallConnected {
			b.Fatalf("a voice did not interrupt at %d ms", delays[i])
		}
		b.ReportMetric(float64(c.History()[at].At.Sub(began).Milliseconds()), name+"barge-in-ms")
	}
}

func halfDuplexTime(history []program.Seen) (total time.Duration) {
	for i, seen := range history[1:] {
		if history[i].Call.HalfDuplex {
			total += seen.At.Sub(history[i].At)
		}
	}
	return total
}
