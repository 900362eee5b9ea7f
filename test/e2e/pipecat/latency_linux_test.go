package pipecat_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"earshot/internal/mic"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voicelab"
)

const (
	pips    = 150
	replies = 60
	// A pip is too short for the server's voice detector.
	pipLength = 20 * time.Millisecond
	pipPause  = 60 * time.Millisecond
	// A reply comes in pieces, at four times the speed at which it plays.
	pieceLength, piecePause = 100 * time.Millisecond, 25 * time.Millisecond
	replyPieces             = 10
)

// jitter spreads events evenly over any device's period.
func jitter() time.Duration { return rand.N(40 * time.Millisecond) }

// microphoneToWire times the start of each pip, from the microphone until the server has it.
func (s *session) microphoneToWire() (timings program.Timings) {
	var train []int16
	for range pips {
		train = slices.Concat(train, voicelab.Silence(mic.Rate, pipPause+jitter()), voicelab.Tone(mic.Rate, pipLength))
	}
	spokenFrom, sentFrom := s.microphone.Len(), len(s.call.Seen().Audio)
	s.say(s.b, slices.Concat(voicelab.Silence(mic.Rate, 200*time.Millisecond), train))

	var arrivals []time.Time // of each sample
	for end := time.Now().Add(length(len(train), mic.Rate) + time.Second); time.Now().Before(end); {
		seen := s.call.Await("more audio", func(seen voicelab.Record) bool { return len(seen.Audio) > sentFrom+len(arrivals) })
		for now := time.Now(); sentFrom+len(arrivals) < len(seen.Audio); {
			arrivals = append(arrivals, now)
		}
	}

	wire := s.call.Seen().Audio[sentFrom:][:len(arrivals)]
	spoken, sent := bursts(s.microphone.From(spokenFrom), mic.Rate, pipPause/2), bursts(wire, wireRate, pipPause/2)
	if len(spoken) != pips || len(sent) != pips {
		s.b.Fatalf("of %d pips the microphone heard %d, and the server %d", pips, len(spoken), len(sent))
	}
	s.mustCarry("pips", audibleTime(wire, wireRate), audibleTime(train, mic.Rate))
	for i := range pips {
		timings = append(timings, arrivals[sent[i].first].Sub(s.microphone.captured(spokenFrom+spoken[i].first)))
	}
	return timings
}

// interruptedReplies times replies from their first piece to their first sound, and from the server's
// speech_started to their last. gaps counts those that stuttered, which is the price of too short a buffer.
func (s *session) interruptedReplies() (toSound, toSilence program.Timings, gaps int) {
	tone, block := voicelab.Tone(wireRate, replyPieces*pieceLength), s.holdSpeakerBlock()
	var played, spanned time.Duration
	for i := range replies {
		from, reply, turn := s.speaker.Len(), s.call.Reply(), "interruption-"+strconv.Itoa(i)
		time.Sleep(jitter())
		began := time.Now()
		for piece := range slices.Chunk(tone, len(tone)/replyPieces) {
			reply.Say("", piece)
			time.Sleep(piecePause)
		}
		desktop.Await(s.b, "the reply to sound", func() bool { return slices.ContainsFunc(s.speaker.From(from), audible) })
		time.Sleep(jitter())
		interrupted := time.Now()
		s.call.Peer(func(server voicelab.Peer) { server.SpeechStarted(turn) })
		s.awaitSilence()
		s.call.Peer(func(server voicelab.Peer) {
			server.SpeechStopped(turn)
			server.Transcribe(turn, "Wait.", voicelab.Final)
		})

		pcm := s.speaker.From(from)
		heard := bursts(pcm, mic.Rate, time.Millisecond)
		first, last := s.speaker.sounded(from+heard[0].first, block), s.speaker.sounded(from+heard[len(heard)-1].last, block)
		if audibleTime(pcm, mic.Rate) > audibleTime(tone, wireRate)*9/10 {
			s.b.Fatal("an interrupted reply played to its end")
		}
		toSound, toSilence = append(toSound, first.Sub(began)), append(toSilence, last.Sub(interrupted))
		spanned += last.Sub(first)
		for _, part := range heard {
			played += length(part.last-part.first, mic.Rate)
		}
		if len(heard) > 1 {
			gaps++
		}
		time.Sleep(100 * time.Millisecond) // for the turn to end
	}
	s.mustCarry("replies", played, spanned)
	if toSilence.Milliseconds(50) < 0 {
		s.b.Fatal("the replies stopped before they were interrupted")
	}
	return toSound, toSilence, gaps
}

func (s *session) awaitSilence() {
	const quiet = mic.Rate * 15 / 100
	from := s.speaker.Len()
	desktop.Await(s.b, "silence", func() bool {
		tail := s.speaker.Len() - quiet
		return tail >= from && !slices.ContainsFunc(s.speaker.From(tail), audible)
	})
}
