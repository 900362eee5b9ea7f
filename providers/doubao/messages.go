package doubao

import (
	"encoding/json"
	"errors"
	"slices"

	"earshot/providers"
	"earshot/providers/internal/transport"
)

type clientEvent struct {
	Type string `json:"type"`
	*config
	Text  string       `json:"text,omitempty"`
	Items []toolResult `json:"items,omitempty"`
}

// config is the body of both session.create and session.update.
type config struct {
	Session   sessionConfig `json:"session"`
	Extension struct {
		ASR struct {
			Audio audioInfo    `json:"audio_info"`
			Extra *recognition `json:"extra,omitempty"`
		} `json:"asr"`
	} `json:"extension"`
}

type sessionConfig struct {
	Type         string `json:"type"`
	ID           string `json:"id"`
	Model        string `json:"model"`
	Instructions string `json:"instructions"`
	Audio        struct {
		Input struct {
			Format format `json:"format"`
		} `json:"input"`
		Output struct {
			Format format `json:"format"`
			Voice  string `json:"voice"`
		} `json:"output"`
	} `json:"audio"`
	Tools []tool `json:"tools,omitempty"`
}

type format struct {
	Type string `json:"type"`
	Rate int    `json:"rate"`
}

type tool struct {
	Type        string     `json:"type"`
	Name        string     `json:"name"`
	Description string     `json:"description"`
	Parameters  parameters `json:"parameters"`
}

type parameters struct {
	Type       string                       `json:"type"`
	Properties map[string]*providers.Schema `json:"properties"`
	Required   []string                     `json:"required,omitempty"`
}

type audioInfo struct {
	Format   string `json:"format"`
	Rate     int    `json:"sample_rate"`
	Channels int    `json:"channel"`
}

// recognition carries hotwords, which count only in the second pass.
type recognition struct {
	TwoPass bool `json:"enable_asr_twopass"`
	Context struct {
		Hotwords []hotword `json:"hotwords"`
	} `json:"context"`
}

type hotword struct {
	Word string `json:"word"`
}

type toolResult struct {
	CallID  string     `json:"call_id"`
	Role    string     `json:"role"`
	Content []textPart `json:"content"`
}

type textPart struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// The server events that matter to us.
const (
	sessionCreated = "session.created"
	sessionClosed  = "session.closed"
	failure        = "error"
	wordsStarted   = "conversation.item.input_audio_transcription.started"
	wordsRevised   = "conversation.item.input_audio_transcription.delta"
	wordsCompleted = "conversation.item.input_audio_transcription.completed"
	wordsFailed    = "conversation.item.input_audio_transcription.failed"
	textDelta      = "response.output_text.delta"
	textDone       = "response.output_text.done"
	audioStarted   = "response.output_audio.started"
	audioDelta     = "response.output_audio.delta"
	audioDone      = "response.output_audio.done"
	callsDone      = "response.function_call_arguments.done"
	replyDone      = "response.done"
	replyCanceled  = "response.canceled"
)

// eventsWithData must fit serverEvent. Any other may use the same names for other things.
var eventsWithData = []string{wordsStarted, wordsRevised, wordsCompleted, textDelta, textDone, audioDelta, callsDone}

type serverEvent struct {
	Type       string         `json:"type"`
	ItemID     string         `json:"item_id"`
	ResponseID string         `json:"response_id"`
	Delta      string         `json:"delta"`
	Text       string         `json:"text"`
	Transcript string         `json:"transcript"`
	Speech     string         `json:"tts_type"`
	Calls      []functionCall `json:"items"`
	Response   struct {
		Usage struct {
			Input   uint32 `json:"input_tokens"`
			Output  uint32 `json:"output_tokens"`
			Details struct {
				Cached uint32 `json:"cached_tokens"` // not included in Input
			} `json:"input_token_details"`
		} `json:"usage"`
	} `json:"response"`
}

type functionCall struct {
	ID        string `json:"call_id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

func parse(data []byte) (event serverEvent, err error) {
	err = json.Unmarshal(data, &event)
	_, misfit := errors.AsType[*json.UnmarshalTypeError](err)
	hasData := slices.Contains(eventsWithData, event.Type)
	if event.Type == "" || err != nil && (hasData || !misfit) {
		return event, transport.Malformed()
	}
	if max(len(event.ItemID), len(event.ResponseID)) > transport.MaxID {
		return event, transport.Oversized()
	}
	if !hasData || event.Type == audioDelta {
		return event, nil
	}
	if max(len(event.Delta), len(event.Text), len(event.Transcript)) > transport.MaxText || len(event.Calls) > transport.MaxCalls {
		return event, transport.Oversized()
	}
	for _, call := range event.Calls {
		if call.ID == "" {
			return event, transport.Malformed()
		}
		if max(len(call.ID), len(call.Name)) > transport.MaxID || len(call.Arguments) > transport.MaxArguments {
			return event, transport.Oversized()
		}
	}
	return event, nil
}
