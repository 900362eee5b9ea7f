package fakeagent

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/acp-go-sdk"

	"earshot/test/testkit/desktop"
)

// Editor drives one session of any ACP command, as an editor and its user would.
type Editor struct {
	lineLog
	t       testing.TB
	toAgent io.Writer
	conn    *acp.ClientSideConnection
	session acp.SessionId
	user    user
	// prompted gets a value when a prompt has been written.
	prompted chan struct{}
}

// user answers what the agent asks of the editor.
type user struct {
	acp.Client // nil: the editor offers no files and no terminal

	manual    atomic.Bool
	approvals chan struct{}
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
	e := &Editor{t: t, toAgent: toAgent, user: user{approvals: make(chan struct{})}, prompted: make(chan struct{}, 1)}
	e.conn = acp.NewClientSideConnection(&e.user, writerFunc(e.send), e.record(fromAgent))
	e.conn.SetLogger(quiet)
	call(e, e.conn.Initialize, acp.InitializeRequest{
		ProtocolVersion:    1,
		ClientCapabilities: acp.ClientCapabilities{Elicitation: &acp.ElicitationCapabilities{Form: &acp.ElicitationFormCapabilities{}}},
	})
	e.session = call(e, e.conn.NewSession, acp.NewSessionRequest{Cwd: folder, McpServers: []acp.McpServer{}}).SessionId
	return e
}

// call makes a request that must succeed.
func call[Request, Response any](e *Editor, method func(context.Context, Request) (Response, error), request Request) Response {
	e.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), desktop.Patience)
	defer cancel()
	response, err := method(ctx, request)
	check(e.t, err)
	return response
}

func (e *Editor) send(line []byte) (int, error) {
	n, err := e.toAgent.Write(line)
	if bytes.Contains(line, []byte(`"method":"`+acp.AgentMethodSessionPrompt+`"`)) {
		e.prompted <- struct{}{}
	}
	return n, err
}

// Prompt types a prompt, and returns once it is written.
// The function that it returns waits for the stop reason, which is "error" for an error.
func (e *Editor) Prompt(text string) (wait func() string) {
	stopped := make(chan acp.StopReason, 1)
	go func() {
		response, err := e.conn.Prompt(context.Background(), acp.PromptRequest{SessionId: e.session, Prompt: []acp.ContentBlock{acp.TextBlock(text)}})
		if err != nil {
			response.StopReason = "error"
		}
		stopped <- response.StopReason
	}()
	<-e.prompted
	return func() string {
		e.t.Helper()
		select {
		case reason := <-stopped:
			return string(reason)
		case <-time.After(desktop.Patience):
			e.t.Fatal("the agent did not reply")
			return ""
		}
	}
}

// Cancel presses the stop button.
func (e *Editor) Cancel() {
	_ = e.conn.Cancel(context.Background(), acp.CancelNotification{SessionId: e.session}) // a test may have killed the other end
}

// CloseSession closes the session and leaves the agent running.
func (e *Editor) CloseSession() {
	e.t.Helper()
	call(e, e.conn.CloseSession, acp.CloseSessionRequest{SessionId: e.session})
}

// Write sends bytes as they are.
func (e *Editor) Write(line string) { _, _ = io.WriteString(e.toAgent, line) }

// HoldPermissions leaves permission requests open from now on, until Approve.
func (e *Editor) HoldPermissions() { e.user.manual.Store(true) }

// Approve waits for a held permission request and allows it once.
func (e *Editor) Approve() {
	e.t.Helper()
	select {
	case e.user.approvals <- struct{}{}:
	case <-time.After(desktop.Patience):
		e.t.Fatal("no permission was asked for")
	}
}

// Texts returns the text of every valid update of one kind: user_message_chunk or agent_message_chunk.
func (e *Editor) Texts(kind string) (texts []string) {
	for _, line := range e.Lines() {
		var m struct{ Params acp.SessionNotification }
		if json.Unmarshal([]byte(line), &m) != nil {
			continue
		}
		var content acp.ContentBlock
		switch update := m.Params.Update; {
		case update.UserMessageChunk != nil && update.UserMessageChunk.SessionUpdate == kind:
			content = update.UserMessageChunk.Content
		case update.AgentMessageChunk != nil && update.AgentMessageChunk.SessionUpdate == kind:
			content = update.AgentMessageChunk.Content
		}
		if content.Text != nil {
			texts = append(texts, content.Text.Text)
		}
	}
	return texts
}

// SessionUpdate leaves updates to Texts, which reads them from the lines and so is never behind Lines.
func (*user) SessionUpdate(context.Context, acp.SessionNotification) error { return nil }

// WriteTextFile is refused. A real agent calls it although the editor has not offered it.
func (*user) WriteTextFile(context.Context, acp.WriteTextFileRequest) (acp.WriteTextFileResponse, error) {
	return acp.WriteTextFileResponse{}, acp.NewMethodNotFound(acp.ClientMethodFsWriteTextFile)
}

// CreateElicitation leaves a question open until it is withdrawn.
func (*user) CreateElicitation(ctx context.Context, _ acp.CreateElicitationRequest) (acp.CreateElicitationResponse, error) {
	<-ctx.Done()
	return acp.CreateElicitationResponse{}, ctx.Err()
}

func (u *user) RequestPermission(ctx context.Context, request acp.RequestPermissionRequest) (response acp.RequestPermissionResponse, _ error) {
	if u.manual.Load() {
		select {
		case <-u.approvals:
		case <-ctx.Done():
			return response, ctx.Err()
		}
	}
	for _, option := range request.Options {
		if option.Kind == acp.PermissionOptionKindAllowOnce {
			return acp.RequestPermissionResponse{Outcome: acp.NewRequestPermissionOutcomeSelected(option.OptionId)}, nil
		}
	}
	return acp.RequestPermissionResponse{Outcome: acp.NewRequestPermissionOutcomeCancelled()}, nil
}
