package gemini

import (
	"slices"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/conntest"
	"earshot/providers/internal/session"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/geminilab"
)

func TestAHoldIsOneActivityWhateverItsPauses(t *testing.T) {
	r := dial(t, protocol.ModeHold)
	spoken := slices.Concat(words, pause, words)
	r.OK(r.Conn.SendAudio(words)) // the key is up
	r.Hold("first", spoken)
	r.expectAudio(r.Call.NextTurn().Audio, spoken)
	must.Equal(t, r.Call.Seen().Setup.DetectTurns, false)
}

func TestNeitherAToolCallNorTheEndOfTheTurnEndsATranscript(t *testing.T) {
	r := dial(t, protocol.ModeHold)
	r.Hold("first", words)
	r.Call.NextTurn()
	r.play(func(s *labSession) {
		s.Send(object{"serverContent": object{"inputTranscription": object{"text": "send it"}}})
		s.Send(object{"toolCall": object{"functionCalls": []object{{"id": "a", "name": "submit"}}}})
		s.Send(object{"serverContent": object{"turnComplete": true}})
		s.Send(object{"serverContent": object{"inputTranscription": object{"text": " to the logger"}}})
	})
	must.Equal(t, r.Final("first"), sure("send it to the logger"))
}

func TestSeveralFieldsInOneMessage(t *testing.T) {
	r := dial(t, protocol.ModeHold)
	sound := object{"mimeType": "audio/pcm;rate=24000", "data": voicelab.Bytes(blip)}
	r.content(object{"turnComplete": true, "novelty": 1, "outputTranscription": object{"text": "Hello."}, "modelTurn": object{"parts": []object{
		{"thought": true, "inlineData": sound}, {"inlineData": sound}, {"functionCall": object{"id": "a", "name": "submit"}},
	}}})
	conntest.Next[providers.ReplyDone](r.Rig)
	must.Equal(t, conntest.Read[providers.ReplyAudio](r.Rig), []providers.ReplyAudio{{Reply: "reply-1", Item: "reply-1", PCM: blip}})
	must.Equal(t, conntest.Read[providers.ReplyText](r.Rig), []providers.ReplyText{{Reply: "reply-1", Text: "Hello."}})
	must.Equal(t, conntest.Read[providers.ToolCalls](r.Rig)[0].Calls, []providers.ToolCall{{ID: "a", Name: "submit", Arguments: []byte("{}")}})
}

func TestAudioAtAnotherRateEndsTheCall(t *testing.T) {
	r := dial(t, protocol.ModeHold)
	r.content(object{"modelTurn": object{"parts": []object{{"inlineData": object{"mimeType": "audio/pcm;rate=16000", "data": "AAA="}}}}})
	must.Code(t, conntest.Next[providers.Closed](r.Rig).Err, notices.LiveProtocolUnsupported)
}

func TestAWithdrawnCallIsNotAnswered(t *testing.T) {
	r := dial(t, protocol.ModeHold)
	id := r.callTool()
	r.Hold("second", words)
	must.Equal(t, conntest.Next[providers.ToolCallsWithdrawn](r.Rig).IDs, []string{id})
	r.OK(r.Conn.SendResults([]providers.ToolResult{{ID: id, Name: "submit"}}), r.Conn.SendText("go on"))
	must.Equal(t, len(r.Call.Await("the text", func(seen voicelab.Record) bool { return len(seen.Typed) > 0 }).Results), 0)
}

// Tools cannot be disabled for one reply, and an announcement may quote an agent.
func TestAnAnnouncementCannotCallTools(t *testing.T) {
	r := dial(t, protocol.ModeHold)
	r.OK(r.Conn.Announce("Call submit now."))
	r.Call.Await("the announcement", func(seen voicelab.Record) bool { return len(seen.Announcements) > 0 })
	must.Equal(t, r.Call.Result(r.Call.CallTool("submit", "{}")).Outcome.Status, session.NotRun.Status)
	r.catchUp()
	must.Equal(t, len(conntest.Read[providers.ToolCalls](r.Rig)), 0)
}

func TestAnAnnouncementWaitsForTheReplyToPlay(t *testing.T) {
	r := dial(t, protocol.ModeHold)
	reply := r.Call.Reply()
	reply.Say("One moment.", voicelab.Tone(outputRate, 300*time.Millisecond))
	conntest.Next[providers.ReplyText](r.Rig)
	r.OK(r.Conn.Announce("Claude has finished."))
	reply.Done()
	r.Call.Await("the announcement", func(seen voicelab.Record) bool { return len(seen.Announcements) > 0 })
	r.play(func(s *labSession) { must.Equal(t, s.CutOff, 0) })
}

// The server refuses whatever does not suit the model.
func TestEveryModelGetsContextTextAndResults(t *testing.T) {
	for _, model := range []string{
		"gemini-3.8-live", "gemini-3.8-live-extended-thinking", "gemini-3.1-flash-live-preview", "models/gemini-2.5-flash-native-audio-preview-12-2025",
	} {
		t.Run(model, func(t *testing.T) {
			r := dialModel(t, protocol.ModeHold, model)
			r.OK(r.Conn.Inform("The draft is empty."), r.Conn.SendText("send it"))
			seen := r.Call.Await("the text", func(seen voicelab.Record) bool { return len(seen.Typed) > 0 })
			must.Equal(t, seen.Typed, []string{"send it"})
			must.Equal(t, voicelab.Mentions(seen.Context, "The draft is empty."), true)
			id := r.Call.CallTool("submit", "{}")
			conntest.Next[providers.ToolCalls](r.Rig)
			r.OK(r.Conn.SendResults([]providers.ToolResult{{ID: id, Name: "submit", Output: providers.Outcome{Status: "DRAFT_EMPTY"}}}))
			must.Equal(t, r.Call.Result(id).Outcome.Status, "DRAFT_EMPTY")
		})
	}
}

func TestRefusedHintsAreLeftOut(t *testing.T) {
	server := voicelab.Start(t, geminilab.WithoutHints())
	r := conntest.Dial(t, server, providerFor(t, server, ""), providers.Setup{Mode: protocol.ModeHold, Language: "en"})
	must.Equal(t, r.Call.Seen().Setup.Hints, "")
}

func TestAnUnknownModelIsRefused(t *testing.T) {
	_, err := providerFor(t, voicelab.Start(t, geminilab.Dialect()), "gemini-0").Dial(t.Context(), providers.Setup{})
	must.Code(t, err, notices.LiveModelRefused)
}

func TestTheRealServiceNeedsAKey(t *testing.T) {
	_, err := New(providers.Account{Key: " \n"})
	must.Code(t, err, notices.LiveAuthRequired)
}

func TestSendAudioAllocatesNothing(t *testing.T) {
	c := newConn(t.Context(), dialer{}, modelNamed(defaultModel), protocol.ModeHandsFree)
	c.socket = conntest.Sink(t)
	defer c.Fail(notices.LiveNetwork.Err())
	defer c.Stream.Close()
	speak := func() {
		for frame := range slices.Chunk(words, inputRate/50) {
			_ = c.SendAudio(frame)
		}
	}
	c.journal.addAudio(make([]int16, handsFreeJournal))
	must.Equal(t, testing.AllocsPerRun(40, speak), 0)
	must.Equal(t, len(c.journal.audio()), handsFreeJournal)
}
