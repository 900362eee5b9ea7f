package agentlab

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
)

// Step is one response of the model: a reply, which ends the turn, or a call of one of the agent's tools.
type Step struct {
	kind  stepKind
	text  string   // the reply, the file's content or the question
	path  string   // of the file
	items []string // the plan's steps or the question's labels
}

type stepKind int

const (
	reply stepKind = iota
	writeFile
	plan
	ask
	hold
)

// Reply ends the turn with a message.
func Reply(text string) Step { return Step{kind: reply, text: text} }

// WriteFile has the agent write a file, for which it asks permission. The path is absolute.
func WriteFile(path, content string) Step { return Step{kind: writeFile, path: path, text: content} }

// Plan has the agent set a plan whose first step is in progress.
func Plan(steps ...string) Step { return Step{kind: plan, items: steps} }

// Ask has the agent ask a multiple-choice question. OpenCode and Gemini CLI have no such tool under ACP.
func Ask(question string, labels ...string) Step {
	return Step{kind: ask, text: question, items: labels}
}

// Hold keeps the next step back until Model.Release.
func Hold() Step { return Step{kind: hold} }

// toolCall is a step in one agent's vocabulary.
type toolCall struct {
	name string
	args object
}

// object is JSON that is only ever written.
type object = map[string]any

// response has text or a call.
type response struct {
	text string
	call *toolCall
	id   string
}

// request is what every dialect's request comes down to.
type request struct {
	hasTools bool   // without tools it is a side job, such as a title
	prompt   string // empty if the request brings a tool's result
}

// Model is a scripted language model on loopback.
type Model struct {
	url      string
	tools    func(Step) toolCall
	released chan struct{}

	mu      sync.Mutex
	prompts []string
	scripts [][]Step
	playing []Step
	calls   int
}

func newModel(t testing.TB, tools func(Step) toolCall) *Model {
	m := &Model{tools: tools, released: make(chan struct{}, 64)}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/chat/completions", m.serveChat)
	mux.HandleFunc("POST /v1beta/models/{call}", m.serveGemini)
	server := httptest.NewServer(mux)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	m.url = server.URL
	return m
}

// Next queues the script for one coming prompt. When a script runs out, or there is none, the model replies "Done."
func (m *Model) Next(steps ...Step) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.scripts = append(m.scripts, steps)
}

// Release ends one Hold, now or when it is reached.
func (m *Model) Release() { m.released <- struct{}{} }

// Prompts returns the user's prompts as the agent passed them on, one per turn.
func (m *Model) Prompts() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.prompts)
}

func (m *Model) respond(ctx context.Context, r request) response {
	if !r.hasTools {
		return response{text: "Untitled"}
	}
	if r.prompt != "" {
		m.begin(r.prompt)
	}
	for ctx.Err() == nil {
		switch step, id := m.advance(); step.kind {
		case reply:
			return response{text: step.text}
		case hold:
			select {
			case <-m.released:
			case <-ctx.Done():
			}
		default:
			return response{call: new(m.tools(step)), id: id}
		}
	}
	return response{}
}

func (m *Model) begin(prompt string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.prompts, m.playing = append(m.prompts, prompt), nil
	if len(m.scripts) > 0 {
		m.playing, m.scripts = m.scripts[0], m.scripts[1:]
	}
}

func (m *Model) advance() (step Step, callID string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	step = Reply("Done.")
	if len(m.playing) > 0 {
		step, m.playing = m.playing[0], m.playing[1:]
	}
	m.calls++
	return step, fmt.Sprintf("call_%d", m.calls)
}

// decode reads a request's body whole, after which the server notices a client that hangs up.
func decode(w http.ResponseWriter, r *http.Request, body any) bool {
	raw, err := io.ReadAll(r.Body)
	if err == nil {
		err = json.Unmarshal(raw, body)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
	}
	return err == nil
}

func sendEvents(w http.ResponseWriter, events ...string) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		fmt.Fprintf(w, "data: %s\n\n", event)
	}
}

func encode(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}
