package gemini

import (
	"slices"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/conntest"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
)

// leave has the adapter give up its connection, and holds the next one back until release.
func (r rig) leave() (release func()) {
	r.offerHandle()
	release = r.Server.HoldHandshake()
	r.play((*labSession).GoAway)
	r.Eventually("a second dial", func() bool { return r.Server.Attempts() == 2 })
	return release
}

func (r rig) expectAudio(got, want []int16) {
	r.Helper()
	if !slices.Equal(got, want) {
		r.Fatalf("the server has %d samples, which differ from the %d spoken", len(got), len(want))
	}
}

func TestAHoldDuringTheSwitchArrivesOnce(t *testing.T) {
	r := dial(t, protocol.ModeHold)
	release := r.leave()
	r.Hold("first", words)
	release()
	r.Call.NextTurn().Transcribe("fix the test")
	must.Equal(t, r.Final("first"), sure("fix the test"))
	r.expectAudio(r.Call.Seen().Audio, words)
}

func TestHandsFreeSpeechAcrossTheSwitchArrivesOnce(t *testing.T) {
	r := dial(t, protocol.ModeHandsFree)
	release := r.leave()
	r.OK(r.Conn.SendAudio(words[:1001]))
	release()
	r.awaitConnections(2)
	r.OK(r.Conn.SendAudio(words[1001:]), r.Conn.SendAudio(pause))
	seen := r.Call.Await("the speech", func(seen voicelab.Record) bool { return len(seen.Audio) >= len(words)+len(pause) })
	r.expectAudio(seen.Audio, slices.Concat(words, pause))
}

func TestGoAwayWaitsForTheTurnAndAFreshHandle(t *testing.T) {
	r := dial(t, protocol.ModeHold)
	r.offerHandle()
	r.OK(r.Conn.BeginHold("first"), r.Conn.SendAudio(words))
	r.play((*labSession).GoAway)
	r.catchUp()
	r.OK(r.Conn.EndHold())
	r.Call.NextTurn().Transcribe("fix the test")
	r.Call.Speak("Drafted.", blip)
	must.Equal(t, r.Final("first"), sure("fix the test"))
	r.catchUp()
	must.Equal(t, r.Server.Attempts(), 1)

	var fresh string
	r.play(func(s *labSession) { fresh = s.OfferHandle() })
	r.awaitConnections(2)
	r.play(func(s *labSession) { must.Equal(t, s.ResumedWith, fresh) })
	r.OK(r.Conn.SendText("go on"))
	r.expectAudio(r.Call.Await("the text", func(seen voicelab.Record) bool { return len(seen.Typed) > 0 }).Audio, words)
}

func TestADropInMidHoldReplaysItOntoTheHandleFromBefore(t *testing.T) {
	r := dial(t, protocol.ModeHold)
	before := r.offerHandle()
	r.OK(r.Conn.BeginHold("first"), r.Conn.SendAudio(words[:3000]))
	r.recognise("fix the")
	r.offerHandle() // it may hold the first half, which would then be heard twice
	r.Call.Break(voicelab.Drop)
	r.awaitConnections(2)
	r.OK(r.Conn.SendAudio(words[3000:]), r.Conn.EndHold())
	turn := r.Call.NextTurn()
	turn.Transcribe("fix the test")
	r.expectAudio(turn.Audio, words)
	must.Equal(t, r.Final("first"), sure("fix the test"))
	r.play(func(s *labSession) { must.Equal(t, s.ResumedWith, before) })
}

func TestADropAfterTheAnswerReplaysNothingAndLeavesTheWordsUnsure(t *testing.T) {
	r := dial(t, protocol.ModeHold)
	r.offerHandle()
	r.Hold("first", words)
	r.Call.NextTurn()
	r.Call.Reply().Say("", blip)
	conntest.Next[providers.ReplyAudio](r.Rig)
	r.Call.Break(voicelab.Drop)
	conntest.Next[providers.ReplyDone](r.Rig)
	r.awaitConnections(2)
	r.recognise("send it")
	must.Equal(t, r.Final("first"), unsure("send it"))
	r.expectAudio(r.Call.Seen().Audio, words)
}

func TestACallThatLostItsConnectionIsAnsweredAndItsResultBecomesContext(t *testing.T) {
	r := dial(t, protocol.ModeHold)
	r.offerHandle()
	id := r.callTool()
	r.Call.Break(voicelab.Drop)
	must.Equal(t, r.Call.Result(id).Outcome.Status, outcomeFollows.Status)
	r.Call.Speak("Let me try again.", blip)
	r.OK(r.Conn.SendResults([]providers.ToolResult{{ID: id, Name: "submit", Output: providers.Outcome{OK: true, Status: "SENT"}}}))
	seen := r.Call.Await("the outcome", func(seen voicelab.Record) bool { return voicelab.Mentions(seen.Context, "SENT") })
	must.Equal(t, len(seen.Results), 1)
	r.catchUp()
	must.Equal(t, len(conntest.Read[providers.ReplyAudio](r.Rig)), 0)
}

func TestARefusedHandleStartsAfreshWithTheContext(t *testing.T) {
	r := dial(t, protocol.ModeHold)
	r.OK(r.Conn.Inform("The draft says hello."))
	r.offerHandle()
	r.OK(r.Conn.BeginHold("first"), r.Conn.SendAudio(words))
	r.play((*labSession).ExpireHandles)
	r.Call.Break(voicelab.Drop)
	fresh := r.Server.Accept()
	r.OK(r.Conn.EndHold())
	r.expectAudio(fresh.NextTurn().Audio, words)
	must.Contain(t, fresh.Seen().Setup.Instructions, "Be brief.")
	must.Contain(t, fresh.Seen().Setup.Instructions, "The draft says hello.")
}

func TestAFailedResumeEndsWithACodeAndKeepsTheWords(t *testing.T) {
	for fault, attempts := range map[voicelab.Fault]int{voicelab.BadKeyAfterUpgrade: 1, voicelab.TooManyRequests: 1, voicelab.Unavailable: maxAttempts} {
		t.Run(string(fault), func(t *testing.T) {
			r := dial(t, protocol.ModeHold)
			r.offerHandle()
			r.OK(r.Conn.BeginHold("first"), r.Conn.SendAudio(words))
			r.recognise("send it")
			r.Server.Refuse(fault)
			r.Call.Break(voicelab.Drop)
			must.Code(t, conntest.Next[providers.Closed](r.Rig).Err, fault.Code())
			must.Equal(t, r.Final("first"), unsure("send it"))
			must.Equal(t, r.Server.Attempts(), 1+attempts)
		})
	}
}

func TestAServerThatKeepsDroppingIsGivenUp(t *testing.T) {
	r := dial(t, protocol.ModeHold)
	for connection := 1; connection <= 1+maxAttempts; connection++ {
		r.awaitConnections(connection)
		r.offerHandle()
		r.Call.Break(voicelab.Drop)
	}
	must.Code(t, conntest.Next[providers.Closed](r.Rig).Err, notices.LiveNetwork)
}

func TestHangingUpDuringTheSwitch(t *testing.T) {
	r := dial(t, protocol.ModeHold)
	r.leave()
	r.OK(r.Conn.Close(), conntest.Next[providers.Closed](r.Rig).Err)
}

// None of these is worth a resumption, though there is a handle.
func TestCloseFramesThatEndTheCall(t *testing.T) {
	for _, c := range []struct {
		status int
		reason string
		want   notices.Code
	}{
		{1007, "API key expired. Please renew the API key.", notices.LiveAuthRequired},
		{1007, "User location is not supported for the API use.", notices.LiveAccessDenied},
		{1007, "Request contains an invalid argument.", notices.LiveProtocolUnsupported},
		{1008, "Operation is not implemented, or supported, or enabled.", notices.LiveProtocolUnsupported},
		{1011, "Resource has been exhausted (e.g. check quota).", notices.LiveRateLimited},
	} {
		t.Run(c.reason, func(t *testing.T) {
			r := dial(t, protocol.ModeHold)
			r.offerHandle()
			r.play(func(s *labSession) { s.Close(c.status, c.reason) })
			must.Code(t, conntest.Next[providers.Closed](r.Rig).Err, c.want)
			must.Equal(t, r.Server.Attempts(), 1)
		})
	}
}

func TestAnInternalErrorIsResumed(t *testing.T) {
	r := dial(t, protocol.ModeHold)
	r.offerHandle()
	r.play(func(s *labSession) { s.Close(1011, "Internal error encountered.") })
	r.awaitConnections(2)
	r.catchUp()
}
