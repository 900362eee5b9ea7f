package chat

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"earshot/internal/notices"
	"earshot/providers/internal/transport"
)

// silenceLimit is how long a server may send nothing. It allows for a model that is loaded from disk at the first request.
const silenceLimit = 2 * time.Minute

var errBrokenOff = errors.New("the stream ended before its answer")

// answer is a streamed answer so far.
type answer struct {
	content []byte
	calls   []toolCall
	indexes []int // the server's own, for each of calls
	finish  string
	usage   tokens
}

type tokens struct {
	Prompt     int `json:"prompt_tokens"`
	Completion int `json:"completion_tokens"`
}

type chunk struct {
	Choices []struct {
		Delta struct {
			Content   string
			ToolCalls []callDelta `json:"tool_calls"`
		}
		FinishReason string `json:"finish_reason"`
	}
	Usage *tokens
	Error *json.RawMessage
}

type callDelta struct {
	Index    int
	ID       string
	Function struct{ Name, Arguments string }
}

// stream asks for an answer, and gives wrote the whole of its text whenever that has grown.
func stream(ctx context.Context, target transport.Target, asked request, wrote func(text string)) (a answer, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	silence := time.AfterFunc(silenceLimit, cancel)
	defer silence.Stop()
	response, err := transport.Request(ctx, target, asked.encode())
	if err != nil {
		return a, err
	}
	defer response.Body.Close()
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, transport.MaxMessage)
	for lines.Scan() {
		silence.Reset(silenceLimit)
		data, isData := bytes.CutPrefix(lines.Bytes(), []byte("data:"))
		if !isData {
			continue
		}
		if string(bytes.TrimSpace(data)) == "[DONE]" {
			return a, checkFinish(a.finish)
		}
		written := len(a.content)
		if err := a.add(data, target.Log); err != nil {
			return a, err
		}
		if len(a.content) > written {
			wrote(withoutThoughts(string(a.content)))
		}
	}
	switch {
	case errors.Is(lines.Err(), bufio.ErrTooLong):
		return a, transport.Oversized()
	case a.finish == "":
		return a, errBrokenOff
	}
	return a, checkFinish(a.finish)
}

func (a *answer) add(data []byte, log *transport.Log) error {
	var c chunk
	if json.Unmarshal(data, &c) != nil {
		return transport.Malformed()
	}
	if c.Error != nil {
		log.Words("an error in mid-answer", string(*c.Error))
		return notices.ChatCut.Err()
	}
	if c.Usage != nil {
		a.usage = *c.Usage
	}
	for _, choice := range c.Choices[:min(len(c.Choices), 1)] {
		a.content = append(a.content, choice.Delta.Content...)
		if choice.FinishReason != "" {
			a.finish = choice.FinishReason
		}
		for _, delta := range choice.Delta.ToolCalls {
			a.addToCall(delta)
		}
	}
	tooLong := func(c toolCall) bool {
		return len(c.Function.Arguments) > transport.MaxArguments || len(c.ID)+len(c.Function.Name) > transport.MaxID
	}
	if len(a.content) > transport.MaxText || len(a.calls) > transport.MaxCalls || slices.ContainsFunc(a.calls, tooLong) {
		return transport.Oversized()
	}
	return nil
}

// addToCall also takes servers that send each call whole, all under index 0, as Ollama has done.
func (a *answer) addToCall(delta callDelta) {
	at := len(a.calls) - 1
	for at >= 0 && a.indexes[at] != delta.Index {
		at--
	}
	if at < 0 || delta.Function.Name != "" && a.calls[at].Function.Name != "" && delta.ID != a.calls[at].ID {
		at = len(a.calls)
		a.calls, a.indexes = append(a.calls, toolCall{ID: delta.ID, Type: "function"}), append(a.indexes, delta.Index)
	}
	call := &a.calls[at].Function
	call.Arguments += delta.Function.Arguments
	if delta.Function.Name != "" {
		call.Name = delta.Function.Name
	}
}
