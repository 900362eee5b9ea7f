package openai

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	"earshot/providers/internal/transport"
)

// clientEvent is any message that we send, apart from audio.
type clientEvent struct {
	Type         string          `json:"type"`
	EventID      string          `json:"event_id,omitempty"`
	Session      any             `json:"session,omitempty"`
	Item         *clientItem     `json:"item,omitempty"`
	Response     responseOptions `json:"response,omitzero"`
	ResponseID   string          `json:"response_id,omitempty"`
	ItemID       string          `json:"item_id,omitempty"`
	ContentIndex *int            `json:"content_index,omitempty"`
	AudioEndMS   *int64          `json:"audio_end_ms,omitempty"`
}

type clientItem struct {
	Type    string     `json:"type"`
	Role    string     `json:"role,omitempty"`
	Content []textPart `json:"content,omitempty"`
	CallID  string     `json:"call_id,omitempty"`
	Output  string     `json:"output,omitempty"`
}

type textPart struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

type responseOptions struct {
	ToolChoice   string `json:"tool_choice,omitempty"`
	Instructions string `json:"instructions,omitempty"`
}

func textItem(role, text string) clientEvent {
	return clientEvent{Type: "conversation.item.create", Item: &clientItem{Type: "message", Role: role, Content: []textPart{{Type: "input_text", Text: text}}}}
}

// serverEvent holds the fields that we read from any message.
type serverEvent struct {
	Type       string `json:"type"`
	ResponseID string `json:"response_id"`
	ItemID     string `json:"item_id"`
	Delta      string `json:"delta"`
	Transcript string `json:"transcript"`
	Text       string `json:"text"`
	Stash      string `json:"stash"` // Qwen's unsettled words, after Text
	serverItem        // response.function_call_arguments.done has an item's fields at the top

	Item     serverItem `json:"item"`
	Response struct {
		ID      string        `json:"id"`
		Status  string        `json:"status"`
		Details statusDetails `json:"status_details"`
		Output  []serverItem  `json:"output"`
		Usage   usage         `json:"usage"`
	} `json:"response"`
	Session serverSession `json:"session"`
	Usage   usage         `json:"usage"`
	Error   serverError   `json:"error"`
}

type serverItem struct {
	Status    string `json:"status"`
	CallID    string `json:"call_id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

type usage struct {
	InputTokens  uint32  `json:"input_tokens"`
	OutputTokens uint32  `json:"output_tokens"`
	Seconds      float64 `json:"seconds"`
	Billable     float64 `json:"billable_audio_seconds"` // xAI's
}

// used is what a response.done bills. xAI puts that beside the response.
func (e *serverEvent) used() usage { return cmp.Or(e.Response.Usage, e.Usage) }

type statusDetails struct {
	Error serverError `json:"error"`
}

type serverSession struct {
	Model string `json:"model"`
	Audio struct {
		Input struct {
			Transcription transcription `json:"transcription"`
		} `json:"input"`
	} `json:"audio"`
	Transcription transcription `json:"input_audio_transcription"`
}

func (s serverSession) transcriber() string {
	return cmp.Or(s.Audio.Input.Transcription.Model, s.Transcription.Model)
}

// gaNames lets either profile's event names through on any connection.
var gaNames = map[string]string{
	"response.audio.delta":            "response.output_audio.delta",
	"response.audio_transcript.delta": "response.output_audio_transcript.delta",
	"response.audio_transcript.done":  "response.output_audio_transcript.done",
	"response.text.delta":             "response.output_text.delta",
	"response.text.done":              "response.output_text.done",
}

// parseEvent decodes one message and checks its bounds.
func parseEvent(message []byte) (*serverEvent, error) {
	event := new(serverEvent)
	err := json.Unmarshal(message, event)
	event.Type = cmp.Or(gaNames[event.Type], event.Type)
	// Vendors give the rest other shapes, such as a string for status_details. Such a field stays empty.
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && (handlers[event.Type] == nil || !essential(mismatch.Field)) {
		err = nil
	}
	if err != nil || event.Type == "" {
		return nil, transport.Malformed()
	}
	if handlers[event.Type] != nil && !event.withinBounds() {
		return nil, transport.Oversized()
	}
	return event, nil
}

// essential reports whether an event would mislead without a field.
func essential(field string) bool {
	switch field[strings.LastIndexByte(field, '.')+1:] {
	case "delta", "transcript", "response", "status", "output", "arguments", "name", "call_id", "item_id", "response_id":
		return true
	}
	return false
}

func (e *serverEvent) withinBounds() bool {
	for _, item := range e.Response.Output {
		if !item.withinBounds() {
			return false
		}
	}
	return e.serverItem.withinBounds() && e.Item.withinBounds() && max(len(e.ResponseID), len(e.ItemID), len(e.Response.ID)) <= transport.MaxID
}

func (i serverItem) withinBounds() bool {
	return max(len(i.CallID), len(i.Name)) <= transport.MaxID && len(i.Arguments) <= transport.MaxArguments
}
