package agentlab

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// toolCall is a step in one agent's vocabulary.
type toolCall struct {
	name string
	args object
}

// object is JSON that is only ever written.
type object = map[string]any

// response has text or a call, or is a failure.
type response struct {
	text   string
	call   *toolCall
	id     string
	failed bool
}

// request is what every dialect's request comes down to.
type request struct {
	hasTools bool            // without tools it is a side job, such as a title
	prompt   string          // empty if the request brings a tool's result
	last     json.RawMessage // the end of the conversation, in the dialect's own form
}

// Model is a scripted language model on loopback.
type Model struct {
	url      string
	tools    func(Step) []toolCall
	released chan struct{}

	mu      sync.Mutex
	prompts []string
	result  string
	scripts [][]Step
	playing []Step
	calls   int
	planned int // steps in all plans so far
}

func newModel(t testing.TB, tools func(Step) []toolCall) *Model {
	m := &Model{tools: tools, released: make(chan struct{}, 64)}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/chat/completions", m.serveChat)
	mux.HandleFunc("POST /v1/messages", m.serveMessages)
	mux.HandleFunc("POST /v1/responses", m.serveResponses)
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

// LastResult is JSON that holds what the latest tool gave the model, such as the answer to a question.
func (m *Model) LastResult() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.result
}

func (m *Model) respond(ctx context.Context, r request) response {
	if !r.hasTools || strings.Contains(r.prompt, "[SUGGESTION MODE") { // Claude Code guesses the next prompt
		return response{text: "Untitled"}
	}
	if _, task, isChild := strings.Cut(r.prompt, childMark); isChild && !strings.Contains(r.prompt, "<task-notification>") {
		report, held := strings.CutPrefix(task, heldMark)
		if held {
			m.awaitRelease(ctx)
		}
		report, _, _ = strings.Cut(report, "\n")
		if path, writes := strings.CutPrefix(report, writeMark); writes {
			return response{call: &m.tools(WriteFile(path, "by a sub-agent"))[0], id: childCall}
		}
		return m.report(report)
	}
	if r.prompt == "" && strings.Contains(string(r.last), childCall) {
		return m.report("I have dealt with the file.")
	}
	if r.prompt != "" {
		m.begin(r.prompt)
	} else {
		m.mu.Lock()
		m.result = string(r.last)
		m.mu.Unlock()
	}
	for ctx.Err() == nil {
		switch step, id := m.advance(); step.kind {
		case reply:
			return response{text: step.text, id: id}
		case hold:
			m.awaitRelease(ctx)
		case fail:
			return response{failed: true}
		default:
			return response{call: &step.call, id: id}
		}
	}
	return response{}
}

// report ends a sub-agent's work, which in Gemini CLI takes a tool.
func (m *Model) report(text string) response {
	if calls := m.tools(Step{kind: childReport, text: text}); len(calls) > 0 {
		return response{call: &calls[0]}
	}
	return response{text: text}
}

func (m *Model) awaitRelease(ctx context.Context) {
	select {
	case <-m.released:
	case <-ctx.Done():
	}
}

func (m *Model) begin(prompt string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	failing := len(m.playing) > 0 && m.playing[0].kind == fail
	if failing && len(m.scripts) == 0 && prompt == m.prompts[len(m.prompts)-1] {
		return // the agent tries again
	}
	m.prompts, m.playing = append(m.prompts, prompt), nil
	if len(m.scripts) == 0 {
		return
	}
	for _, step := range m.scripts[0] {
		if step.kind == reply || step.kind == hold || step.kind == fail {
			m.playing = append(m.playing, step)
			continue
		}
		if step.kind == plan && step.done == 0 {
			m.planned += len(step.items)
		}
		step.firstTask = m.planned - len(step.items) + 1
		for _, step.call = range m.tools(step) {
			m.playing = append(m.playing, step)
		}
	}
	m.scripts = m.scripts[1:]
}

func (m *Model) advance() (step Step, callID string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	step = Reply("Done.")
	if len(m.playing) > 0 {
		step = m.playing[0]
		if step.kind != fail {
			m.playing = m.playing[1:]
		}
	}
	m.calls++
	return step, fmt.Sprintf("call_%d", m.calls)
}

// refuse answers with an error that every dialect can read and that is not worth a retry.
func refuse(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(http.StatusBadRequest)
	_, _ = io.WriteString(w, encode(object{"type": "error", "error": object{
		"type": "invalid_request_error", "status": "FAILED_PRECONDITION", "message": Refusal,
	}}))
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

// sendTyped sends events that are named after their own type.
func sendTyped(w http.ResponseWriter, events ...object) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], encode(event))
	}
}

func encode(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}
