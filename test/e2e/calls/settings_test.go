package calls_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/openailab"
)

func (c *caller) fails(want notices.Code, args ...string) {
	c.t.Helper()
	_, code := c.Try(args...)
	must.Equal(c.t, code, want)
}

func TestBindingTestTakesARealTurn(t *testing.T) {
	onEveryProvider(t, func(t *testing.T, c *caller) {
		must.Contain(t, c.Run("binding", "test", "lab"), voicelab.TestWords)
		c.server.Refuse(voicelab.BadKey)
		c.fails(notices.LiveAuthRequired, "binding", "test", "lab")
		for _, seen := range c.History() {
			must.Equal(t, seen.Mic, protocol.MicFree)
		}
	})
}

func TestAKeyLivesInTheKeyringAndACallEndsWithItsPermission(t *testing.T) {
	t.Parallel()
	c := newCaller(t, openailab.GA())
	add := c.Command("binding", "add", "pasted", "--provider", "openai", "--endpoint", c.server.Binding.Account.Endpoint+"/", "--key-stdin")
	add.Stdin = strings.NewReader(voicelab.Key + "\n")
	must.Equal(t, add.Run(), nil)
	c.Run("binding", "use", "pasted")

	c.startHandsFree()
	c.fails(notices.BindingInUse, "binding", "edit", "pasted", "--voice", "marin")
	c.Set("live", "off")
	must.Equal(t, c.awaitHangUp().Notice.Code, notices.LiveOff)
	c.fails(notices.LiveOff, "call", "start")
	must.Equal(t, c.server.Attempts(), 1)

	c.Set("live", "on")
	c.startHandsFree()
	must.Equal(t, program.FilesWith(t, c.Folder, voicelab.Key), nil)
	c.Run("binding", "remove", "pasted")
	must.Equal(t, c.awaitHangUp().Notice.Code, notices.BindingUnknown)
}

func TestACallShowsItsUsageAndEndsAtItsLimits(t *testing.T) {
	t.Parallel()
	c := newCaller(t, openailab.GA())
	c.startHandsFree()
	reply := c.call.Reply()
	reply.Usage = protocol.Usage{InputTokens: 120, OutputTokens: 30}
	reply.Done()
	c.Await("the usage", func(s protocol.Snapshot) bool { return s.Call.Metered && s.Call.Usage == reply.Usage })
	c.op(protocol.OpCallEnd)
	for _, limit := range []struct {
		setting string
		code    notices.Code
	}{{"call.idle", notices.CallIdleEnded}, {"call.limit", notices.CallLimit}} {
		c.Set(limit.setting, "1s")
		c.op(protocol.OpCallStart)
		c.AwaitNotice(limit.code)
		c.awaitHangUp()
		c.Set(limit.setting, "1h")
	}
}

func TestWithoutEchoCancellationACallIsVisiblyHalfDuplex(t *testing.T) {
	t.Parallel()
	c := newCaller(t, openailab.GA())
	c.Set("audio.echo_cancellation", "off")
	c.startHandsFree()
	must.Equal(t, c.AwaitNotice(notices.HalfDuplex).Call.HalfDuplex, true)
}

func TestNotes(t *testing.T) {
	t.Parallel()
	const note = "# Sessions\nWe chose cookies."
	asked, answer := make(chan map[string]json.RawMessage, 1), make(chan struct{})
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request map[string]json.RawMessage
		if json.NewDecoder(r.Body).Decode(&request) != nil || r.URL.Path != "/v1/chat/completions" {
			http.NotFound(w, r)
			return
		}
		asked <- request
		select {
		case <-answer:
		case <-r.Context().Done():
		}
		_, _ = io.WriteString(w, `{"choices":[{"message":{"role":"assistant","content":"<think>Hm.</think>\n# Sessions\nWe chose cookies."}}]}`)
	}))
	t.Cleanup(model.Close)
	c := newCaller(t, openailab.GA())
	c.AttachAgent()
	folder := filepath.Join(c.Folder, "my notes")
	c.Set("notes.endpoint", model.URL+"/")
	c.Set("notes.model", "small")
	c.Set("notes.folder", folder)

	c.talk().Transcribe("Cookies are simpler than tokens.")
	c.Await("the transcript", func(s protocol.Snapshot) bool { return s.Transcript.User != "" && !s.Call.Transcribing })
	must.Equal(t, c.call.Result(c.call.CallTool("organize_notes", "{}")).Outcome.Status, string(notices.NoteStarted))
	request := <-asked
	must.Contain(t, string(request["messages"]), "simpler than tokens")
	must.Equal(t, request["tools"], nil)
	c.draft(first) // the call goes on meanwhile
	close(answer)
	c.AwaitNotice(notices.NoteProposed)
	must.Equal(t, c.Run("note", "show"), note)
	must.Equal(t, program.FilesWith(t, c.Folder, "cookies"), nil)

	c.Run("note", "accept")
	saved, _ := os.ReadFile(program.FilesWith(t, folder, "cookies")[0])
	must.Equal(t, string(saved), note+"\n")
	c.fails(notices.NoteNone, "note", "show")
	for share, told := range map[string]bool{"off": false, "on": true} {
		c.op(protocol.OpCallEnd)
		c.awaitHangUp()
		c.Set("share_context", share)
		c.startHandsFree()
		must.Equal(t, strings.Contains(c.call.Seen().Setup.Instructions, "We chose cookies."), told)
	}

	c.op(protocol.OpCallEnd)
	c.Set("notes.endpoint", model.URL+"/wrong")
	c.startHandsFree()
	c.call.CallTool("organize_notes", "{}")
	must.Contain(t, c.AwaitNotice(notices.NoteFailed).Notice.Text, "HTTP 404")
}
