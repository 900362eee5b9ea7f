package fakeagent

import (
	"io"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"
	"time"

	"earshot/test/testkit/desktop"
)

// Editor drives one session of any ACP command, as an editor and its user would.
type Editor struct {
	t       testing.TB
	peer    *peer
	ended   chan struct{}
	session string

	mu          sync.Mutex
	lines       []string
	texts       map[string][]string
	manual      bool
	permissions []message // not yet approved
}

// NewEditor starts cmd and opens a session in folder. When the test ends it closes cmd's input and waits for it.
func NewEditor(t testing.TB, cmd *exec.Cmd, folder string) *Editor {
	t.Helper()
	in, err := cmd.StdinPipe()
	check(t, err)
	out, err := cmd.StdoutPipe()
	check(t, err)
	if cmd.Stderr == nil {
		cmd.Stderr = os.Stderr
	}
	check(t, cmd.Start())
	t.Cleanup(func() {
		_ = in.Close()
		defer time.AfterFunc(10*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
		_ = cmd.Wait()
	})
	return Connect(t, out, in, folder)
}

// Connect is NewEditor for an agent that is already running.
func Connect(t testing.TB, fromAgent io.Reader, toAgent io.Writer, folder string) *Editor {
	t.Helper()
	e := &Editor{t: t, peer: newPeer(toAgent), ended: make(chan struct{}), texts: map[string][]string{}}
	go func() {
		defer close(e.ended)
		e.peer.read(fromAgent, e.receive)
	}()
	e.succeed(e.peer.request("initialize", `{"protocolVersion":1,"clientCapabilities":{"elicitation":{"form":{}}}}`))
	e.session = e.succeed(e.peer.request("session/new", `{"cwd":%s,"mcpServers":[]}`, quote(folder))).Result.SessionID
	return e
}

// Prompt types a prompt. The function that it returns waits for the stop reason, which is "error" for an error.
func (e *Editor) Prompt(text string) (wait func() string) {
	reply := e.peer.request("session/prompt", `{"sessionId":%s,"prompt":[{"type":"text","text":%s}]}`, quote(e.session), quote(text))
	return func() string {
		e.t.Helper()
		if m := e.await(reply); m.Error == nil {
			return m.Result.StopReason
		}
		return "error"
	}
}

// Cancel presses the stop button.
func (e *Editor) Cancel() { e.peer.notify("session/cancel", `{"sessionId":%s}`, quote(e.session)) }

// CloseSession closes the session and leaves the agent running.
func (e *Editor) CloseSession() {
	e.t.Helper()
	e.succeed(e.peer.request("session/close", `{"sessionId":%s}`, quote(e.session)))
}

// Write sends bytes as they are.
func (e *Editor) Write(line string) { e.peer.write(line) }

// HoldPermissions leaves permission requests open from now on, until Approve.
func (e *Editor) HoldPermissions() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.manual = true
}

// Approve waits for a held permission request and allows it once.
func (e *Editor) Approve() {
	e.t.Helper()
	var request message
	desktop.Await(e.t, "a permission request", func() bool {
		e.mu.Lock()
		defer e.mu.Unlock()
		if len(e.permissions) > 0 {
			request, e.permissions = e.permissions[0], e.permissions[1:]
		}
		return request.ID != nil
	})
	e.allow(request)
}

// Texts returns the text of every update of one kind, such as user_message_chunk or agent_message_chunk.
func (e *Editor) Texts(kind string) []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Clone(e.texts[kind])
}

// Lines returns every line received, as it came.
func (e *Editor) Lines() []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Clone(e.lines)
}

// receive replies from other goroutines, so that the editor never stops reading.
func (e *Editor) receive(line string, m message) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.lines = append(e.lines, line)
	switch m.Method {
	case "", "elicitation/create":
	case "session/update":
		kind := m.Params.Update.SessionUpdate
		e.texts[kind] = append(e.texts[kind], m.Params.Update.Content.Text)
	case "session/request_permission":
		if e.manual {
			e.permissions = append(e.permissions, m)
		} else {
			go e.allow(m)
		}
	case "$/cancel_request":
		go e.peer.refuse(m.Params.RequestID, requestCancelled, "Request cancelled")
	default:
		go e.peer.refuse(m.ID, methodNotFound, "Method not found")
	}
}

func (e *Editor) allow(request message) {
	for _, option := range request.Params.Options {
		if option.Kind == "allow_once" {
			e.peer.reply(request.ID, `{"outcome":{"outcome":"selected","optionId":%s}}`, quote(option.OptionID))
			return
		}
	}
}

func (e *Editor) succeed(reply <-chan message) message {
	e.t.Helper()
	m := e.await(reply)
	if m.Error != nil {
		e.t.Fatalf("the agent refused: %s", m.Error.Message)
	}
	return m
}

func (e *Editor) await(reply <-chan message) message {
	e.t.Helper()
	select {
	case m := <-reply:
		return m
	case <-e.ended:
	case <-time.After(desktop.Patience):
	}
	if len(reply) == 0 {
		e.t.Fatal("the agent did not reply")
	}
	return <-reply
}
