package privacy_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"slices"
	"strings"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voice"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/dialects"
	"earshot/test/testkit/voicelab/openailab"
)

func conversations() map[string]func(*user) {
	paths := map[string]func(*user){}
	for _, dialect := range dialects.All() {
		paths[dialect.Name] = func(u *user) { failInEveryWay(u, dialect) }
	}
	return paths
}

// converse starts the tray, and leaves a call up that has a transcript and a draft.
func (u *user) converse(dialect voicelab.Dialect) (*voicelab.Server, *voicelab.Call) {
	devices, server, sound := u.PlugDevices(), u.UseProvider(dialect), voice.Say(u.t, "Send it.")
	u.start()
	u.hold(devices, sound)
	call := server.Accept()
	call.NextTurn().Transcribe("It is about " + voicelab.Heard + ".")
	u.Await("the transcript", func(s protocol.Snapshot) bool { return strings.Contains(s.Transcript.User, voicelab.Heard) })
	if arguments, _ := json.Marshal(map[string]string{"draft": draft}); dialect.Can.Tools {
		call.Result(call.CallTool("update_working_draft", string(arguments)))
	} else {
		call.Result(call.Delegate(draft))
	}
	u.AwaitDraft(draft)
	return server, call
}

func (u *user) awaitFailure(code notices.Code) {
	u.t.Helper()
	u.AwaitNotice(code)
	u.Await("the end of the call", func(s protocol.Snapshot) bool { return s.Call.State == protocol.CallIdle })
	u.Forget()
}

// failInEveryWay plays the faults that come with words. Each quotes the key, the transcript and the draft.
func failInEveryWay(u *user, dialect voicelab.Dialect) {
	server, call := u.converse(dialect)
	if dialect.Can.Tools {
		call.Result(call.CallTool("update_working_draft", `{"draft":["`+voicelab.Drafted+`"]}`))
		call.Result(call.CallTool(voicelab.Heard, "{}"))
	}
	for _, fault := range slices.DeleteFunc([]voicelab.Fault{
		voicelab.OutOfQuota, voicelab.Expired, voicelab.Malformed,
		voicelab.BadKey, voicelab.BadKeyAfterUpgrade, voicelab.TooManyRequests, voicelab.Forbidden, voicelab.Redirected,
	}, func(fault voicelab.Fault) bool { return !dialect.Plays(fault) }) {
		if fault.AtHandshake() {
			server.Refuse(fault)
			u.fails(fault.Code(), "binding", "test", "lab")
		}
		if call == nil {
			u.op(protocol.OpCallStart)
		}
		if call == nil && !fault.AtHandshake() {
			call = server.Accept()
			u.Await("the call", func(s protocol.Snapshot) bool { return s.Call.State == protocol.CallConnected })
		}
		if call != nil {
			call.Break(fault)
		}
		call = nil
		u.awaitFailure(fault.Code())
	}
	must.Contain(u.t, u.Log(), "refused for") // the log does say what went wrong
}

func takeNotes(u *user) {
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		note := `{"choices":[{"message":{"content":"# ` + voicelab.Heard + " " + draft + `"}}]}`
		if strings.HasPrefix(r.URL.Path, "/cut") {
			note = note[:len(note)-4]
		}
		_, _ = io.WriteString(w, note)
	}))
	u.t.Cleanup(model.Close)
	u.Set("notes.model", "small")
	u.Set("notes.folder", u.Folder+"/blocked/notes")
	must.Equal(u.t, os.RemoveAll(u.Folder+"/blocked"), nil)
	must.Equal(u.t, os.WriteFile(u.Folder+"/blocked", nil, 0o600), nil) // so that the folder cannot be made
	u.Set("notes.endpoint", u.parrot)
	server, call := u.converse(openailab.GA())
	organise := func(want notices.Code) {
		u.Forget()
		call.CallTool("organize_notes", `{"instruction":"`+voicelab.Heard+`"}`)
		u.AwaitNotice(want)
	}
	organise(notices.NoteFailed)

	u.op(protocol.OpCallEnd)
	u.op(protocol.OpCallStart)
	call = server.Accept()
	u.Set("notes.endpoint", model.URL+"/cut")
	organise(notices.NoteFailed)
	u.Set("notes.endpoint", model.URL)
	organise(notices.NoteProposed)
	must.Contain(u.t, u.run("note", "show"), voicelab.Drafted)
	u.fails(notices.NoteNotSaved, "note", "accept")
	u.run("note", "discard")
}

// mishandleKeys has keys refused, and given where they do not belong.
func mishandleKeys(u *user) {
	u.PlugDevices()
	agentStarted := u.spy("claude", "echo 1.0")
	shell := u.Env
	examine := func() {
		u.Env = append(u.Env, append(keyVariables, "EARSHOT_MODELS="+u.Folder)...) // with no model it is quicker
		defer func() { u.Env = shell }()
		report, _ := u.Command("doctor", "--live").CombinedOutput()
		must.Equal(u.t, strings.Count(string(report), string(notices.LiveProtocolUnsupported)), 2)
		wantNone(u.t, "the doctor's report", string(report), markers)
	}
	examine()
	agentStarted()

	u.start()
	u.Set("live", "on")
	u.run("draft", "set", draft)
	for _, binding := range []string{u.ring, "variable"} {
		u.fails(notices.LiveProtocolUnsupported, "binding", "test", binding)
		u.run("binding", "use", binding)
		u.Forget()
		u.op(protocol.OpCallStart)
		u.awaitFailure(notices.LiveProtocolUnsupported)
	}
	u.fails(notices.BindingInvalid, "binding", "edit", "variable", "--key-env", variableKey)
	u.fails(notices.LiveEndpointInvalid, "binding", "edit", "variable", "--endpoint", u.parrot+"?key="+url.QueryEscape(variableKey))
	u.fails(notices.BindingUnknown, "binding", "use", voicelab.Key)
	u.fails(notices.SettingInvalid, "config", "set", "notes.key_env", notesKey)
	u.fails(notices.SettingUnknown, "config", "set", notesKey, "on")
	u.run("binding", "list", "--json")
	u.run("config", "list")
}
