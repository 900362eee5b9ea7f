package doubao

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/conntest"
	"earshot/providers/internal/session"
	"earshot/providers/internal/transport"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/doubaolab"
)

// In every test the server fails on response.create, unpaced audio, audio while muted, and a gap with no mute event.
func TestMain(m *testing.M) { conntest.Main(m) }

type object = map[string]any

var (
	words = voicelab.Tone(inputRate, 400*time.Millisecond)
	pause = voicelab.Silence(inputRate, 800*time.Millisecond)
	blip  = voicelab.Tone(outputRate, 20*time.Millisecond)
)

type rig struct{ *conntest.Rig }

func dial(t *testing.T, mode protocol.CallMode) rig {
	return dialWith(t, doubaolab.Dialect(), providers.Setup{Mode: mode, Instructions: "Be brief.", Tools: []providers.Tool{{Name: "submit"}}})
}

func dialWith(t *testing.T, dialect voicelab.Dialect, setup providers.Setup) rig {
	t.Parallel()
	server := voicelab.Start(t, dialect)
	provider, err := New(server.Binding.Account)
	must.Code(t, err, "")
	return rig{conntest.Dial(t, server, provider, setup)}
}

func (r rig) play(move func(*doubaolab.Session)) {
	r.Call.Peer(func(p voicelab.Peer) { move(p.(*doubaolab.Session)) })
}

func (r rig) send(events ...object) {
	r.play(func(s *doubaolab.Session) {
		for _, event := range events {
			s.Send(event)
		}
	})
}

func (r rig) awaitMute() {
	r.Helper()
	r.Eventually("a mute event", func() (muted bool) {
		r.play(func(s *doubaolab.Session) { muted = s.Muted })
		return muted
	})
}

func sound(pcm []int16) []int16 {
	return slices.DeleteFunc(slices.Clone(pcm), func(sample int16) bool { return sample == 0 })
}

func TestABatchIsAnsweredBeforeAnyUpdate(t *testing.T) {
	r := dial(t, protocol.ModeHold)
	reply := r.Call.Reply()
	reply.CallTools(providers.ToolCall{ID: "a", Name: "submit"}, providers.ToolCall{ID: "b", Name: "submit", Arguments: []byte(`{"x":1}`)})
	reply.Done()
	must.Equal(t, conntest.Next[providers.ToolCalls](r.Rig).Calls, []providers.ToolCall{
		{ID: "a", Name: "submit", Arguments: []byte("{}")}, {ID: "b", Name: "submit", Arguments: []byte(`{"x":1}`)},
	})
	r.OK(r.Conn.Inform("The draft was sent."), r.Conn.SendResults([]providers.ToolResult{{ID: "a"}, {ID: "b"}}))
	seen := r.Call.Await("a result", func(seen voicelab.Record) bool { return len(seen.Results) > 0 })
	must.Equal(t, len(seen.Results), 2)
	must.Equal(t, len(seen.Context), 0)

	// The server holds this back until more audio flows, though the talk key is up.
	r.Call.Speak("Sent.", blip)
	conntest.Next[providers.ReplyAudio](r.Rig)
	r.Call.Await("the update", func(seen voicelab.Record) bool { return voicelab.Mentions(seen.Context, "The draft was sent.") })
}

func TestABacklogCatchesUpBySkippingOnlySilence(t *testing.T) {
	r := dial(t, protocol.ModeHold)
	silence := voicelab.Silence(inputRate, 5*time.Second)
	spoken := slices.Concat(silence, words, silence, words)
	r.Hold("first", spoken)
	heard := r.Call.Await("both words", func(seen voicelab.Record) bool { return len(sound(seen.Audio)) >= 2*len(sound(words)) }).Audio
	must.Equal(t, slices.Equal(sound(heard), sound(spoken)), true)
	if len(heard) > len(spoken)/2 {
		t.Errorf("%d of %d samples were sent", len(heard), len(spoken))
	}
}

func TestTheServerIsMutedWheneverItStops(t *testing.T) {
	r := dial(t, protocol.ModeHandsFree)
	r.awaitMute()
	r.OK(r.Conn.SendAudio(words), r.Conn.SetMuted(true), r.Conn.SendAudio(words))
	r.Call.NextTurn()
	r.awaitMute()
	must.Equal(t, slices.Equal(sound(r.Call.Seen().Audio), sound(words)), true)
	r.OK(r.Conn.SetMuted(false), r.Conn.SendAudio(slices.Concat(words, pause)))
	r.Call.NextTurn()
}

func TestAHoldOutlastsTheServersOwnTurns(t *testing.T) {
	r := dial(t, protocol.ModeHold)
	r.OK(r.Conn.BeginHold("first"), r.Conn.SendAudio(slices.Concat(words, pause)))
	r.Call.NextTurn().Transcribe("send it")
	r.Call.Reply().Say("Sending.", blip)
	conntest.Next[providers.ReplyAudio](r.Rig)
	r.OK(r.Conn.SendAudio(words), r.Conn.EndHold())
	r.Call.NextTurn().Transcribe("to the logger")
	must.Equal(t, r.Final("first"), providers.Transcript{Utterance: "first", Text: "send it to the logger", Final: true})
	must.Equal(t, conntest.Read[providers.ReplyDone](r.Rig), []providers.ReplyDone{{Reply: "reply-1"}})
}

func TestHowALineEnds(t *testing.T) {
	for name, c := range map[string]struct {
		ending object
		text   string
		unsure bool
	}{
		"with text":       {object{"type": wordsCompleted, "text": "发送。"}, "发送。", false},
		"with transcript": {object{"type": wordsCompleted, "transcript": "发送。"}, "发送。", false},
		"with neither":    {object{"type": wordsCompleted}, "发送", false},
		"in failure":      {object{"type": wordsFailed}, "发送", true},
		"never":           {object{"type": "something.new", "delta": 7}, "发送", true},
	} {
		t.Run(name, func(t *testing.T) {
			r := dial(t, protocol.ModeHold)
			r.Hold("first", words)
			item := r.Call.NextTurn().ID
			c.ending["item_id"] = item
			r.send(object{"type": wordsRevised, "item_id": item, "delta": "发宋"}, object{"type": wordsRevised, "item_id": item, "delta": "发送"}, c.ending)
			must.Equal(t, r.Final("first"), providers.Transcript{Utterance: "first", Text: c.text, Final: true, Unsure: c.unsure})
		})
	}
}

func TestLateEventsWithoutIdsStayCancelled(t *testing.T) {
	r := dial(t, protocol.ModeHold)
	r.send(object{"type": audioDelta, "delta": voicelab.Bytes(blip)})
	r.OK(r.Conn.Interrupt(providers.Heard{Item: conntest.Next[providers.ReplyAudio](r.Rig).Item}))
	r.Call.Await("the cancel", func(seen voicelab.Record) bool { return seen.Cancels == 1 })
	r.send(object{"type": audioDelta, "delta": voicelab.Bytes(blip)})
	must.Equal(t, r.Call.Result(r.Call.CallTool("submit", "{}")).Outcome.Status, session.NotRun.Status)
	r.send(object{"type": replyDone, "response": object{"usage": object{"input_tokens": 2, "input_token_details": object{"cached_tokens": 3}}}})
	must.Equal(t, conntest.Next[providers.Usage](r.Rig).Total.InputTokens, 5)
	must.Equal(t, len(conntest.Read[providers.ReplyAudio](r.Rig)), 1)
	must.Equal(t, len(conntest.Read[providers.ToolCalls](r.Rig)), 0)
}

func TestAnAnnouncementWaitsForTheUserAndIsCaptioned(t *testing.T) {
	r := dial(t, protocol.ModeHold)
	r.OK(r.Conn.BeginHold("first"), r.Conn.SendAudio(words))
	r.Call.Await("the speech", func(seen voicelab.Record) bool { return seen.SpeechStarts > 0 })
	r.OK(r.Conn.Announce("Claude has finished."), r.Conn.EndHold())
	r.Call.NextTurn().Transcribe("fix it")
	r.Call.Speak("Drafted.", blip)
	r.Call.Await("the announcement", func(seen voicelab.Record) bool {
		return slices.Equal(seen.Announcements, []string{"Claude has finished."})
	})
	r.Call.Speak("", blip)
	conntest.Next(r.Rig, func(e providers.ReplyText) bool { return e.Text == "Claude has finished." })
}

func TestErrorEvents(t *testing.T) {
	for _, c := range []struct {
		code    any
		message string
		want    notices.Code
	}{
		{45000000, "unknown event name", notices.LiveProtocolUnsupported},
		{"45000000", "unknown event name", notices.LiveProtocolUnsupported},
		{45000010, "invalid X-Api-Key", notices.LiveAuthRequired},
		{45000030, "requested resource not granted", notices.LiveAccessDenied},
		{45000292, "quota exceeded for types: concurrency", notices.LiveRateLimited},
		{52000033, "input timeout", notices.LiveNetwork},
		{nil, "", notices.LiveNetwork},
	} {
		t.Run(fmt.Sprintf("%#v", c.code), func(t *testing.T) {
			r := dial(t, protocol.ModeHold)
			r.awaitMute() // unread input would turn the server's close into a reset
			r.play(func(s *doubaolab.Session) { s.Fail(c.code, c.message) })
			must.Code(t, conntest.Next[providers.Closed](r.Rig).Err, c.want)
		})
	}
}

func TestHangingUpSaysSo(t *testing.T) {
	r := dial(t, protocol.ModeHandsFree)
	r.OK(r.Conn.SendAudio(words), r.Conn.Close())
	r.Call.AwaitEnd()
	r.play(func(s *doubaolab.Session) { must.Equal(t, s.ClosedPolitely, true) })
}

func TestHotwordsGoUnlessRefused(t *testing.T) {
	for want, dialect := range map[string]voicelab.Dialect{"bbolt": doubaolab.Dialect(), "": doubaolab.WithoutHotwords()} {
		t.Run(want, func(t *testing.T) {
			must.Equal(t, dialWith(t, dialect, providers.Setup{Vocabulary: []string{"bbolt"}}).Call.Seen().Setup.Hints, want)
		})
	}
}

func TestALongDraftIsCutToFitAndSaysSo(t *testing.T) {
	long := strings.Repeat("字", 24_000)
	r := dialWith(t, doubaolab.Dialect(), providers.Setup{Mode: protocol.ModeHold, Instructions: "The rules." + long})
	r.OK(r.Conn.Inform(long + "The newest words."))
	update := r.Call.Await("the update", func(seen voicelab.Record) bool { return len(seen.Context) > 0 }).Context[0]
	for _, part := range []string{"The rules.", cutMark, "The newest words."} {
		must.Contain(t, update, part)
	}
}

func TestSendingAFrameAllocatesNothing(t *testing.T) {
	c := offline(t, conntest.Sink(t), protocol.ModeHandsFree)
	defer c.Fail(notices.LiveNetwork.Err())
	defer c.Stream.Close()
	must.Equal(t, testing.AllocsPerRun(40, func() {
		for frame := range slices.Chunk(words, inputRate/50) {
			_ = c.sendFrame(frame)
		}
	}), 0)
}

// offline returns a conn that neither reads nor paces.
func offline(t *testing.T, socket *transport.Socket, mode protocol.CallMode) *conn {
	return newConn(socket, config{}, providers.Setup{Mode: mode}, transport.DeadlinesOf(t.Context()), transport.NewLog("doubao"))
}
