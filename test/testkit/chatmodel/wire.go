package chatmodel

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
)

// Request is what a client asked.
type Request struct {
	Model    string
	Stream   bool
	Messages []Message
	Tools    []struct {
		Type     string
		Function struct {
			Name       string
			Parameters struct{ Type string }
		}
	}
}

// Message is one of a request's.
type Message struct {
	Role, Content string
	ToolCallID    string `json:"tool_call_id"`
	ToolCalls     []struct {
		ID       string
		Function struct{ Name, Arguments string }
	} `json:"tool_calls"`
}

// Last returns the content of the newest message.
func (r Request) Last() string { return r.Messages[len(r.Messages)-1].Content }

// ReadRequest refuses what the strictest servers and chat templates refuse.
func ReadRequest(r *http.Request) (asked Request, err error) {
	if err := json.NewDecoder(r.Body).Decode(&asked); err != nil {
		return asked, err
	}
	if r.URL.Path != "/v1/chat/completions" || asked.Model == "" || !asked.Stream || len(asked.Messages) < 2 {
		return asked, errors.New("no streamed chat with a model")
	}
	for _, tool := range asked.Tools {
		if tool.Type != "function" || tool.Function.Parameters.Type != "object" {
			return asked, errors.New("a tool that is no function of an object")
		}
	}
	follows := map[string][]string{"system": {""}, "user": {"system", "assistant", "tool"}, "assistant": {"user", "tool"}, "tool": {"assistant", "tool"}}
	var before string
	var open []string
	for i, m := range asked.Messages {
		if m.Role == "tool" && len(open) > 0 && open[0] == m.ToolCallID {
			open = open[1:]
		} else if m.Role == "tool" || len(open) > 0 || !slices.Contains(follows[m.Role], before) {
			return asked, fmt.Errorf("message %d, of %s, is out of order", i, m.Role)
		}
		for _, call := range m.ToolCalls {
			if open = append(open, call.ID); !json.Valid([]byte(call.Function.Arguments)) {
				return asked, errors.New("arguments that are no JSON")
			}
		}
		before = m.Role
	}
	if before == "assistant" || len(open) > 0 {
		return asked, errors.New("nothing to answer")
	}
	return asked, nil
}

// Done is the last event of an answer.
const Done = "[DONE]"

func quoted(text string) []byte {
	encoded, _ := json.Marshal(text)
	return encoded
}

// Text is an event with more of the answer's text.
func Text(text string) string {
	return fmt.Sprintf(`{"choices":[{"delta":{"content":%s}}]}`, quoted(text))
}

// Call is the events of a tool call, whose arguments come in two pieces.
func Call(index int, id, name string, arguments []byte) []string {
	const event = `{"choices":[{"delta":{"content":null,"tool_calls":[{"index":%d,%s"arguments":%s}}]}}]}`
	return []string{
		fmt.Sprintf(event, index, fmt.Sprintf(`"id":%s,"function":{"name":%s,`, quoted(id), quoted(name)), quoted(string(arguments[:1]))),
		fmt.Sprintf(event, index, `"function":{`, quoted(string(arguments[1:]))),
	}
}

// Finish is the event that says why an answer ends.
func Finish(reason string) string {
	return fmt.Sprintf(`{"choices":[{"delta":{},"finish_reason":%s}]}`, quoted(reason))
}

// Usage is the event that counts an answer's tokens.
func Usage(input, output int) string {
	return fmt.Sprintf(`{"choices":[],"usage":{"prompt_tokens":%d,"completion_tokens":%d}}`, input, output)
}

// Write sends one event.
func Write(w http.ResponseWriter, event string) {
	w.Header().Set("Content-Type", "text/event-stream")
	_, _ = fmt.Fprintf(w, "data: %s\n\n", event)
	_ = http.NewResponseController(w).Flush()
}
