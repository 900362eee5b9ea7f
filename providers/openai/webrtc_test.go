package openai_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/conntest"
	"earshot/providers/openai"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/openairtclab"
	"earshot/test/testkit/voicelab/rtclab"
)

func dialWebRTC(t *testing.T, options openairtclab.Options) *conntest.Rig {
	t.Parallel()
	server := voicelab.Start(t, options.Dialect())
	provider, err := openai.NewWebRTC(server.Binding.Account)
	must.Code(t, err, "")
	return conntest.Dial(t, server, provider, providers.Setup{Mode: protocol.ModeHold, Tools: []providers.Tool{{Name: "submit"}}})
}

func trackTone(length time.Duration) []int16 { return voicelab.Tone(rtclab.Rate, length) }

func trackLength(pcm []int16) time.Duration {
	return time.Duration(len(pcm)) * time.Second / rtclab.Rate
}

// expectLoudFor checks how much of a sound is its tone.
func expectLoudFor(t *testing.T, pcm []int16, want time.Duration) {
	t.Helper()
	var loud time.Duration
	for frame := range slices.Chunk(pcm, rtclab.Rate/100) {
		if voicelab.RMS(frame) > 1500 {
			loud += trackLength(frame)
		}
	}
	must.Near(t, loud, want, 40*time.Millisecond)
}

func playedUntilDone(r *conntest.Rig) (pcm []int16) {
	reply := conntest.Next[providers.ReplyAudio](r).Reply
	conntest.Next(r, func(e providers.ReplyDone) bool { return e.Reply == reply })
	for _, e := range conntest.Read[providers.ReplyAudio](r) {
		if e.Reply == reply {
			pcm = append(pcm, e.PCM...)
		}
	}
	return pcm
}

func TestWebRTCOnAzureTradesTheKeyForAToken(t *testing.T) {
	r := dialWebRTC(t, openairtclab.Options{Azure: true})
	must.Equal(t, r.Call.Seen().Setup.Tools, []string{"submit"})
	r.Hold("first", trackTone(300*time.Millisecond))
	r.Call.NextTurn().Transcribe("fix it")
	must.Equal(t, r.Final("first").Text, "fix it")
	r.OK(r.Conn.Close())
	must.Equal(t, openairtclab.HungUp(r.Call), true)
}

func TestWebRTCHoldsStayWholeWhenEventsLag(t *testing.T) {
	r := dialWebRTC(t, openairtclab.Options{})
	rtclab.With(r.Call, func(link *rtclab.Link) { link.Lag = 250 * time.Millisecond })
	r.Hold("first", trackTone(300*time.Millisecond))
	r.Hold("second", trackTone(500*time.Millisecond))
	expectLoudFor(t, r.Call.NextTurn().Audio, 300*time.Millisecond)
	expectLoudFor(t, r.Call.NextTurn().Audio, 500*time.Millisecond)
}

func TestWebRTCCommitsNeitherIdleSilenceNorLongPauses(t *testing.T) {
	r := dialWebRTC(t, openairtclab.Options{})
	r.Call.Await("idle silence", func(seen voicelab.Record) bool { return trackLength(seen.Audio) > time.Second })
	word := trackTone(200 * time.Millisecond)
	r.Hold("first", slices.Concat(word, voicelab.Silence(rtclab.Rate, 5*time.Second), word))
	turn := r.Call.NextTurn().Audio
	expectLoudFor(t, turn, 400*time.Millisecond)
	if idle := slices.IndexFunc(turn, func(sample int16) bool { return sample > 1500 }); idle > rtclab.Rate/2 || trackLength(turn) > 3*time.Second {
		t.Errorf("the turn lasts %v, and begins with %d silent samples", trackLength(turn), idle)
	}
}

func TestWebRTCRepliesSurviveLossAndReordering(t *testing.T) {
	r := dialWebRTC(t, openairtclab.Options{})
	r.Call.Await("the track", func(seen voicelab.Record) bool { return len(seen.Audio) > rtclab.Rate/10 })
	rtclab.With(r.Call, func(link *rtclab.Link) { link.Rough = true })
	r.Call.Speak("Drafted.", trackTone(time.Second))
	// A tenth of the packets are lost, so without concealment the reply would be that much shorter.
	pcm := playedUntilDone(r)
	for range 2 {
		pcm = pcm[slices.IndexFunc(pcm, func(sample int16) bool { return sample > 4000 }):]
		slices.Reverse(pcm)
	}
	must.Near(t, trackLength(pcm), time.Second, 60*time.Millisecond)
}

func TestWebRTCKeepsSpeechThatBeatsItsEvents(t *testing.T) {
	r := dialWebRTC(t, openairtclab.Options{})
	sent := make(chan struct{})
	rtclab.With(r.Call, func(link *rtclab.Link) {
		link.Play(trackTone(200 * time.Millisecond))
		link.Then(func() { close(sent) })
	})
	<-sent
	r.Call.Speak("Drafted.", trackTone(200*time.Millisecond))
	expectLoudFor(t, playedUntilDone(r), 400*time.Millisecond)
}

func TestWebRTCReplyOutlastsItsGeneration(t *testing.T) {
	r := dialWebRTC(t, openairtclab.Options{})
	reply := r.Call.Reply()
	reply.Say("A long story.", trackTone(2*voicelab.Patience))
	reply.CallTool("submit", "{}")
	reply.Done()
	conntest.Next[providers.ToolCalls](r)
	playing := conntest.Next[providers.ReplyAudio](r)
	must.Equal(t, len(conntest.Read[providers.ReplyDone](r)), 0)

	r.OK(r.Conn.Interrupt(providers.Heard{Item: playing.Item}), r.Conn.Announce("Done."))
	conntest.Next[providers.ReplyDone](r)
	r.Call.Await("the announcement", func(seen voicelab.Record) bool { return len(seen.Announcements) > 0 })
	rtclab.With(r.Call, func(link *rtclab.Link) {
		must.Contain(t, strings.Join(link.Sent, ""), "output_audio_buffer.cleared")
	})
	r.Call.Speak("Done.", trackTone(300*time.Millisecond))
	playedUntilDone(r)
}

func TestWebRTCWithoutUDPOrGreeting(t *testing.T) {
	r := dialWebRTC(t, openairtclab.Options{OnlyTCP: true, NoGreeting: true})
	r.Hold("first", trackTone(300*time.Millisecond))
	turn := r.Call.NextTurn()
	expectLoudFor(t, turn.Audio, 300*time.Millisecond)

	// An event may be binary, and larger than the usual buffer.
	words := strings.Repeat("word ", 8000) + "end"
	rtclab.With(r.Call, func(link *rtclab.Link) {
		link.SendBinary(`{"type":"conversation.item.input_audio_transcription.completed","item_id":"` + turn.ID + `","transcript":"` + words + `"}`)
	})
	must.Equal(t, r.Final("first").Text, words)
	r.OK(r.Conn.Close())
	r.Eventually("the hang-up", func() bool { return openairtclab.HungUp(r.Call) })
}

func TestWebRTCBindings(t *testing.T) {
	t.Parallel()
	server := voicelab.Start(t, openairtclab.Dialect())
	for _, path := range []string{"", "/v1/", "/v1/realtime?model=gpt-realtime", "/v1/realtime/calls"} {
		provider, err := openai.NewWebRTC(providers.Account{Endpoint: server.URL + path, Key: voicelab.Key, Voice: "nobody"})
		must.Code(t, err, "")
		_, err = provider.Dial(t.Context(), providers.Setup{})
		must.Code(t, err, notices.LiveProtocolUnsupported)
		must.Contain(t, err.Error(), "HTTP 400") // so the route was right, and only the voice wrong
	}
	for _, account := range []providers.Account{{Profile: "compat-v1", Key: "k"}, {Model: "grok-voice-latest", Endpoint: server.URL}} {
		_, err := openai.NewWebRTC(account)
		must.Code(t, err, notices.LiveProtocolUnsupported)
	}
}
