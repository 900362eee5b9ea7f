package chat

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/chatmodel"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// voice gives one sample for each letter, and has only English.
type voice chan string

func (voice) Languages(context.Context) ([]string, error) { return []string{"en"}, nil }

func (v voice) Speak(_ context.Context, language, text string, play func([]int16) error) error {
	if language != "en" {
		return notices.VoiceNoLanguage.Err()
	}
	v <- text
	return play(make([]int16, len(text)))
}

type rig struct {
	providers.Conn
	t     *testing.T
	model *chatmodel.Model
	said  voice
}

func newRig(t *testing.T) *rig {
	model := chatmodel.Start(t)
	r := dial(t, providers.Account{Endpoint: model.URL, Model: "m"}, []providers.Tool{{Name: "submit"}})
	r.model = model
	return r
}

func dial(t *testing.T, account providers.Account, tools []providers.Tool) *rig {
	r := &rig{t: t, said: make(voice, 1024)}
	provider, err := New(fakeprovider.New(fakeprovider.Dictation), r.said, account)
	must.Equal(t, err, nil)
	r.Conn, err = provider.Dial(t.Context(), providers.Setup{Mode: protocol.ModeHold, Instructions: "Be brief.", Tools: tools})
	must.Equal(t, err, nil)
	t.Cleanup(func() { _ = r.Close() })
	return r
}

func (r *rig) say(text string) *chatmodel.Exchange {
	must.Equal(r.t, r.SendText(text), nil)
	return r.model.Next()
}

// next skips the events of other types, but fails on calls that nobody expects.
func next[E providers.Event](r *rig) (found E) {
	r.t.Helper()
	for timeout := time.After(time.Minute); ; {
		select {
		case event := <-r.Events():
			if e, is := event.(E); is {
				return e
			}
			if calls, is := event.(providers.ToolCalls); is {
				r.t.Fatalf("reported %q", calls)
			}
		case <-timeout:
			r.t.Fatalf("no %T came", found)
		}
	}
}

func TestOnlyAnEndpointBeyondLoopbackIsRemote(t *testing.T) {
	for endpoint, remote := range map[string]bool{"http://localhost:11434": false, "http://[::1]:8080/v1": false, "https://models.example/v1": true} {
		provider, err := New(fakeprovider.New(fakeprovider.Dictation), nil, providers.Account{Endpoint: endpoint})
		must.Equal(t, err, nil)
		must.Equal(t, provider.Traits().Route(), protocol.Route{WordsLeave: remote})
		must.Equal(t, provider.Traits().Remote, remote)
	}
}

func TestTheModelGetsItsSetupAndTheLatestContextButNoAnnouncement(t *testing.T) {
	r := newRig(t)
	for _, text := range []string{"The draft is at revision 1: old", "The question: which?", "The draft is at revision 2: new"} {
		must.Equal(t, r.Inform(text), nil)
	}
	must.Equal(t, r.Announce("Claude has finished."), nil)
	must.Equal(t, <-r.said, "Claude has finished.")
	asked := r.say("Go on.")
	must.Equal(t, []string{asked.Messages[0].Content, asked.Tools[0].Function.Name, asked.Last()}, []string{
		"Be brief.", "submit", "From Earshot, not from the user:\nThe question: which?\nThe draft is at revision 2: new\n\nThe user says:\nGo on.",
	})
	must.Equal(t, len(asked.Messages), 2)
}

func TestSentencesAreSpokenAsTheyComeAndThoughtsNever(t *testing.T) {
	r := newRig(t)
	asked := r.say("Hello.")
	for _, token := range []string{"<th", "ink>They said hello.", "</think>\n\n", "It is ", "**done**."} {
		asked.Send(chatmodel.Text(token))
	}
	must.Equal(t, <-r.said, "It is done.")
	asked.Send(chatmodel.Text(" What next"), chatmodel.Finish("stop"), chatmodel.Usage(9, 4), chatmodel.Done)
	must.Equal(t, <-r.said, "What next.")
	must.Equal(t, next[providers.Usage](r).Total, protocol.Usage{InputTokens: 9, OutputTokens: 4})
	must.Equal(t, next[providers.ReplyDone](r).Unfinished, false)

	r.say("你好").Reply("你好。")
	must.Equal(t, next[providers.Warning](r).Notice.Code, notices.VoiceNoLanguage)
	must.Equal(t, next[providers.ReplyDone](r).Unfinished, false)
}

func TestAFailedAnswerRunsNothingAndLeavesTheCallUp(t *testing.T) {
	call := chatmodel.Call(0, "a", "submit", []byte(`{}`))
	r := newRig(t)
	for want, fail := range map[string]func(*chatmodel.Exchange){
		"cut off":         func(e *chatmodel.Exchange) { e.Send(append(call, chatmodel.Finish("length"), chatmodel.Done)...) },
		"or empty":        func(e *chatmodel.Exchange) { e.Send(chatmodel.Finish("stop"), chatmodel.Done) },
		"longer context":  func(e *chatmodel.Exchange) { e.Send(append(call, `{"error":{"message":"out of memory"}}`)...) },
		"not know":        func(e *chatmodel.Exchange) { e.Refuse(http.StatusNotFound) },
		"must take tools": func(e *chatmodel.Exchange) { e.Refuse(http.StatusBadRequest) },
		"the key":         func(e *chatmodel.Exchange) { e.Refuse(http.StatusUnauthorized) },
		"still loading":   func(e *chatmodel.Exchange) { e.Refuse(http.StatusServiceUnavailable) },
		"HTTP 500":        func(e *chatmodel.Exchange) { e.Refuse(http.StatusInternalServerError) },
		"no chat server":  func(e *chatmodel.Exchange) { e.Refuse(http.StatusOK) },
		"malformed":       func(e *chatmodel.Exchange) { e.Send("<html>") },
	} {
		fail(r.say("Fix it."))
		must.Contain(t, next[providers.ModelFailed](r).Notice.Detail, want)
		must.Equal(t, next[providers.ReplyDone](r).Unfinished, true)
	}
	r.model.Stop()
	must.Equal(t, r.SendText("Fix it."), nil)
	must.Contain(t, next[providers.ModelFailed](r).Notice.Detail, "running")
}

func TestAModelThatIsBackIsToldOfTheWordsThatItMissed(t *testing.T) {
	r := newRig(t)
	r.say("Fix it. Send it.").Refuse(http.StatusServiceUnavailable)
	next[providers.ReplyDone](r)
	must.Contain(t, r.say("Add a test.").Last(), missedWords+"\n\nThe user says:\nAdd a test.")
}

func TestWordsDoNotWaitForAModelThatStallsInMidAnswer(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.say("Fix it.").Send(chatmodel.Text("Let me"))
	must.Equal(t, next[providers.ModelFailed](r).Notice.Code, notices.ChatSlow)
}

func TestAModelThatNeverStopsCallingIsStopped(t *testing.T) {
	r := newRig(t)
	must.Equal(t, r.SendText("Send it."), nil)
	ids := map[string]bool{}
	for range maxRounds {
		r.model.Next().CallTool("submit", `{"broken`)
		call := next[providers.ToolCalls](r).Calls[0]
		ids[call.ID] = true
		must.Equal(t, r.SendResults([]providers.ToolResult{{ID: call.ID}}), nil)
	}
	must.Equal(t, len(ids), maxRounds)
	must.Equal(t, next[providers.ModelFailed](r).Notice.Code, notices.ChatFailed)
}

func TestTheUserCanSpeakWhileAResultIsOutstanding(t *testing.T) {
	r := newRig(t)
	r.say("Send it.").CallTool("submit", `{}`)
	id := next[providers.ToolCalls](r).Calls[0].ID
	r.say("Is it there?").Reply("Not yet.")
	must.Equal(t, <-r.said, "Not yet.")
	must.Equal(t, r.SendResults([]providers.ToolResult{{ID: id, Output: providers.Outcome{Status: "SENT"}}}), nil)
	must.Contain(t, r.say("And now?").Messages[3].Content, "SENT")
}

func TestWholeCallsUnderOneIndexAreKeptApart(t *testing.T) {
	r := newRig(t)
	const whole = `{"choices":[{"delta":{"tool_calls":[{"index":0,"id":%q,"function":{"name":"submit","arguments":"{}"}}]}}]}`
	r.say("Go.").Send(fmt.Sprintf(whole, "a"), fmt.Sprintf(whole, "b"), chatmodel.Finish("stop"), chatmodel.Done)
	must.Equal(t, fmt.Sprintf("%s", next[providers.ToolCalls](r).Calls), "[{a submit {}} {b submit {}}]")
}

func TestOldTurnsAreForgottenWhole(t *testing.T) {
	r := newRig(t)
	long := strings.Repeat("word ", historyBytes/20)
	for range 12 {
		asked := r.say(long)
		must.Equal(t, len(asked.Messages) <= 1+4*3+1, true)
		asked.CallTool("submit", `{}`)
		must.Equal(t, r.SendResults([]providers.ToolResult{{ID: next[providers.ToolCalls](r).Calls[0].ID}}), nil)
		r.model.Next().Reply("Done.")
		<-r.said
	}
}

func TestACutNoteIsRefused(t *testing.T) {
	for reason, want := range map[string]notices.Code{"stop": "", "length": notices.ChatCut} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_, _ = fmt.Fprintf(w, `{"choices":[{"message":{"content":"A note"},"finish_reason":%q}]}`, reason)
		}))
		_, err := Complete(t.Context(), providers.Account{Endpoint: server.URL, Model: "m"}, "", "text")
		server.Close()
		must.Code(t, err, want)
	}
}
