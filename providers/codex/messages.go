package codex

import (
	"encoding/json"
	"errors"
	"strings"

	"earshot/internal/bounded"
	"earshot/providers/internal/transport"
)

const (
	sessionStarted = "session.started"
	sessionClosed  = "session.closed"
	failure        = "error"
	userWords      = "input_transcript.added"
	modelWords     = "output_transcript.added"
	turnCreated    = "turn.created"
	turnDone       = "turn.done"
	delegated      = "delegation.created"
	speechCleared  = "output_audio_buffer.cleared"
	usageUpdated   = "session.usage.updated"

	// The channels of an append.
	aloud  = "speakable"
	silent = "commentary"
	// maxAppend is the most bytes of text that Codex itself puts in one append.
	maxAppend = 500
)

type callRequest struct {
	SDP     string `json:"sdp"`
	Session struct {
		Model        string `json:"model"`
		Instructions string `json:"instructions"`
		Audio        struct {
			Output struct {
				Voice string `json:"voice"`
			} `json:"output"`
		} `json:"audio,omitzero"`
		Delegation struct {
			Type string `json:"type"`
			// AckFiller is always false: the filler would promise work that waits for consent.
			AckFiller bool `json:"ack_filler"`
		} `json:"delegation"`
	} `json:"session"`
}

type clientEvent struct {
	Type       string     `json:"type"`
	Delegation string     `json:"delegation_item_id,omitempty"`
	Channel    string     `json:"channel,omitempty"`
	Content    []textPart `json:"content,omitempty"`
}

type textPart struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// appends returns the events that add text to a delegation, or to the session if that is "".
func appends(delegation, channel, text string) (events []clientEvent) {
	kind := "session.context.append"
	if delegation != "" {
		kind = "delegation.context.append"
	}
	for text = strings.ToValidUTF8(text, ""); text != ""; {
		piece := bounded.Prefix(text, maxAppend)
		events = append(events, clientEvent{Type: kind, Delegation: delegation, Channel: channel, Content: []textPart{{"input_text", piece}}})
		text = text[len(piece):]
	}
	return events
}

// serverEvent holds the fields that we read from any message.
type serverEvent struct {
	Type string `json:"type"`
	Text string `json:"text"` // where some clients have found Item.Text
	Item struct {
		ID      string     `json:"id"`
		Target  string     `json:"target"`
		Text    string     `json:"text"`
		Content []textPart `json:"content"`
	} `json:"item"`
	Turn struct {
		ID         string `json:"id"`
		Role       string `json:"role"`
		Transcript string `json:"transcript"`
	} `json:"turn"`
	Usage struct {
		AudioMS float64 `json:"audio_duration_ms"`
	} `json:"usage"`
	Reason string          `json:"reason"`
	Error  json.RawMessage `json:"error"` // an object or a string
}

// task is a delegation's text, which may be empty.
func (e serverEvent) task() string {
	var text strings.Builder
	for _, part := range e.Item.Content {
		if part.Type == "input_text" {
			text.WriteString(part.Text)
		}
	}
	return strings.TrimSpace(text.String())
}

func parse(message []byte) (serverEvent, error) {
	var event serverEvent
	err := json.Unmarshal(message, &event)
	// A field of another shape stays empty, unless that would lose the user's words.
	carriesWords := event.Type == userWords || event.Type == turnDone || event.Type == delegated
	if _, mismatch := errors.AsType[*json.UnmarshalTypeError](err); mismatch && !carriesWords {
		err = nil
	}
	switch {
	case err != nil, event.Type == "":
		return serverEvent{}, transport.Malformed()
	case carriesWords && (max(len(event.Item.ID), len(event.Turn.ID)) > transport.MaxID ||
		max(len(event.Text), len(event.Item.Text), len(event.Turn.Transcript), len(event.task())) > transport.MaxText):
		return serverEvent{}, transport.Oversized()
	}
	return event, nil
}
