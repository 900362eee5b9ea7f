package fakeagent

import (
	"context"
	"fmt"
	"io"

	"github.com/coder/acp-go-sdk"
)

// server is the agent's end of one running program.
type server struct {
	acp.Agent // nil: no test calls the other methods

	agent  *Agent
	stream io.Writer
	conn   *acp.AgentSideConnection
}

func serve(a *Agent, stream io.ReadWriter) {
	s := &server{agent: a, stream: stream}
	// The SDK starts reading before its constructor has finished, so its input is connected afterwards.
	input, feed := io.Pipe()
	s.conn = acp.NewAgentSideConnection(s, stream, input)
	s.conn.SetLogger(quiet)
	go func() {
		_, err := io.Copy(feed, a.record(stream))
		feed.CloseWithError(err)
	}()
}

func (s *server) Initialize(context.Context, acp.InitializeRequest) (response acp.InitializeResponse, _ error) {
	response.AgentInfo = &acp.Implementation{Name: "fake", Title: new("Fake Agent")}
	s.agent.locked(func() { response.ProtocolVersion = acp.ProtocolVersion(s.agent.version) })
	return response, nil
}

func (s *server) NewSession(context.Context, acp.NewSessionRequest) (response acp.NewSessionResponse, _ error) {
	s.agent.locked(func() {
		s.agent.sessions++
		response.SessionId = acp.SessionId(fmt.Sprint("session-", s.agent.sessions))
	})
	return response, nil
}

func (*server) CloseSession(context.Context, acp.CloseSessionRequest) (acp.CloseSessionResponse, error) {
	return acp.CloseSessionResponse{}, nil
}

// Cancel has nothing to do, as the SDK ends the prompt's context. Like Gemini CLI, it does so for a new prompt too.
func (*server) Cancel(context.Context, acp.CancelNotification) error { return nil }

func (s *server) Prompt(ctx context.Context, request acp.PromptRequest) (acp.PromptResponse, error) {
	turn := &Turn{ctx: ctx, server: s, session: request.SessionId}
	for _, step := range s.agent.scriptFor(request.Prompt) {
		err := step(turn)
		if ctx.Err() != nil {
			return acp.PromptResponse{StopReason: acp.StopReasonCancelled}, nil //nolint:nilerr // ACP reports a cancel as a result
		}
		if err != nil {
			return acp.PromptResponse{}, err
		}
	}
	return acp.PromptResponse{StopReason: acp.StopReasonEndTurn}, nil
}

// scriptFor records a prompt, and takes the next script.
func (a *Agent) scriptFor(prompt []acp.ContentBlock) []Step {
	var text string
	for _, block := range prompt {
		if block.Text != nil {
			text += block.Text.Text
		}
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.prompts = append(a.prompts, text)
	if len(a.scripts) == 0 {
		return []Step{Say("Done.")}
	}
	script := a.scripts[0]
	a.scripts = a.scripts[1:]
	return script
}
