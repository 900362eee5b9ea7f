package codex

import (
	"strings"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/internal/conntest"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/codexlab"
	"earshot/test/testkit/voicelab/rtclab"
)

func TestMain(m *testing.M) { conntest.Main(m) }

func dial(t *testing.T) *conntest.Rig {
	t.Parallel()
	server := voicelab.Start(t, codexlab.Dialect())
	provider, err := New(server.Binding.Account)
	must.Code(t, err, "")
	return conntest.Dial(t, server, provider, providers.Setup{Mode: protocol.ModeHold})
}

func TestALongRefusalIsSplitBetweenCharacters(t *testing.T) {
	r := dial(t)
	id, message := r.Call.Delegate(""), strings.Repeat("草稿为空。", 50)
	must.Equal(t, conntest.Next[providers.Delegation](r), providers.Delegation{ID: id})
	r.OK(r.Conn.SendResults([]providers.ToolResult{{ID: id, Output: providers.Outcome{Message: message}}}))
	results := r.Call.Await("both pieces", func(seen voicelab.Record) bool { return len(seen.Results) == 2 }).Results
	must.Equal(t, results[0].Text+results[1].Text, message+refusalSuffix)
}

func TestAnAnnouncementWaitsForTheReply(t *testing.T) {
	r := dial(t)
	r.Call.Speak("Drafted.", voicelab.Tone(rtclab.Rate, 600*time.Millisecond))
	conntest.Next[providers.ReplyAudio](r)
	r.OK(r.Conn.Announce("Claude has finished."))
	must.Equal(t, r.Call.Await("the announcement", func(seen voicelab.Record) bool { return len(seen.Announcements) > 0 }).Cancels, 0)
}

func TestOnlySomeErrorsEndTheCall(t *testing.T) {
	r := dial(t)
	rtclab.With(r.Call, func(link *rtclab.Link) {
		link.SendRaw(`{"type":"error","error":{"type":"invalid_request_error","code":"content_filter"}}`)
		link.SendRaw(`{"type":"turn.delta","turn":7}`)
		link.SendBinary(`{"type":"session.usage.updated","usage":{"audio_duration_ms":2500}}`)
		link.SendRaw(`{"type":"error","status":401,"error":"no"}`)
	})
	must.Equal(t, conntest.Next[providers.Usage](r).Total.AudioSeconds, 2.5)
	err := conntest.Next[providers.Closed](r).Err
	must.Code(t, err, notices.LiveAuthRequired)
	must.Contain(t, err.Error(), "codex login")
}

func TestHangingUpClosesTheSession(t *testing.T) {
	r := dial(t)
	r.OK(r.Conn.Close())
	r.Call.AwaitEnd()
	rtclab.With(r.Call, func(link *rtclab.Link) { must.Equal(t, link.Received, []string{`{"type":"session.close"}`}) })
}

func TestRefusalsNameTheLikelyCause(t *testing.T) {
	t.Parallel()
	server := voicelab.Start(t, codexlab.Dialect())
	endpoint := server.Binding.Account.Endpoint
	for cause, account := range map[string]providers.Account{
		"unknown voice": {Endpoint: endpoint, Voice: "marin"},
		"unknown model": {Endpoint: endpoint, Model: "gpt-realtime"},
	} {
		provider, err := New(account)
		must.Code(t, err, "")
		_, err = provider.Dial(t.Context(), providers.Setup{})
		must.Contain(t, err.Error(), cause)
		if words := notices.AsError(err).Cause.Error(); strings.Contains(words, "eyJ") {
			t.Errorf("the token is in %q", words)
		}
	}
}
