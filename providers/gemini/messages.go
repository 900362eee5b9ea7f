package gemini

import (
	"encoding/json"
	"slices"

	"earshot/providers"
	"earshot/providers/internal/transport"
)

// clientMessage has exactly one field set.
type clientMessage struct {
	Setup         *setup         `json:"setup,omitempty"`
	RealtimeInput *realtimeInput `json:"realtimeInput,omitempty"`
	ClientContent *clientContent `json:"clientContent,omitempty"`
	ToolResponse  *toolResponse  `json:"toolResponse,omitempty"`
}

type setup struct {
	Model      string `json:"model"`
	Generation struct {
		Modalities []string `json:"responseModalities"`
		Speech     struct {
			Voice struct {
				Prebuilt struct {
					Name string `json:"voiceName"`
				} `json:"prebuiltVoiceConfig"`
			} `json:"voiceConfig"`
		} `json:"speechConfig"`
		Thinking *thinkingConfig `json:"thinkingConfig,omitempty"`
	} `json:"generationConfig"`
	Instruction   *content  `json:"systemInstruction,omitempty"`
	Tools         []toolSet `json:"tools,omitempty"`
	RealtimeInput struct {
		Detection struct {
			Disabled bool `json:"disabled"`
		} `json:"automaticActivityDetection"`
	} `json:"realtimeInputConfig,omitzero"`
	InputTranscription  transcriptionConfig `json:"inputAudioTranscription"`
	OutputTranscription struct{}            `json:"outputAudioTranscription"`
	Resumption          struct {
		Handle string `json:"handle,omitempty"`
	} `json:"sessionResumption"`
	// Compression lifts the limit of 15 minutes of audio.
	Compression struct {
		SlidingWindow struct{} `json:"slidingWindow"`
	} `json:"contextWindowCompression"`
}

type thinkingConfig struct {
	Level string `json:"thinkingLevel"`
}

type transcriptionConfig struct {
	LanguageCodes []string `json:"languageCodes,omitempty"`
	Vocabulary    []string `json:"customVocabulary,omitempty"`
}

type toolSet struct {
	Functions []declaration `json:"functionDeclarations"`
}

type declaration struct {
	Name        string            `json:"name"`
	Description string            `json:"description"`
	Behavior    string            `json:"behavior,omitempty"`
	Parameters  *providers.Schema `json:"parameters,omitempty"`
}

type realtimeInput struct {
	Text          string    `json:"text,omitempty"`
	ActivityStart *struct{} `json:"activityStart,omitempty"`
	ActivityEnd   *struct{} `json:"activityEnd,omitempty"`
	StreamEnd     bool      `json:"audioStreamEnd,omitempty"`
}

type clientContent struct {
	Turns        []content `json:"turns"`
	TurnComplete bool      `json:"turnComplete,omitempty"`
}

type toolResponse struct {
	Responses []functionResponse `json:"functionResponses"`
}

type functionResponse struct {
	ID       string   `json:"id"`
	Name     string   `json:"name"`
	Response response `json:"response"`
}

type response struct {
	providers.Outcome
	Context string `json:"context,omitempty"`
}

type content struct {
	Role  string `json:"role,omitempty"`
	Parts []part `json:"parts"`
}

type part struct {
	Text         string        `json:"text,omitempty"`
	Thought      bool          `json:"thought,omitempty"`
	InlineData   *blob         `json:"inlineData,omitempty"`
	FunctionCall *functionCall `json:"functionCall,omitempty"`
}

type blob struct {
	MIMEType string `json:"mimeType"`
	Data     []byte `json:"data"`
}

type functionCall struct {
	ID   string          `json:"id"`
	Name string          `json:"name"`
	Args json.RawMessage `json:"args"`
}

// serverMessage may have several fields set.
type serverMessage struct {
	SetupComplete *struct{}     `json:"setupComplete"`
	Content       serverContent `json:"serverContent"`
	ToolCall      struct {
		Calls []functionCall `json:"functionCalls"`
	} `json:"toolCall"`
	Cancellation struct {
		IDs []string `json:"ids"`
	} `json:"toolCallCancellation"`
	Usage *struct {
		Prompt   uint32 `json:"promptTokenCount"`
		Response uint32 `json:"responseTokenCount"`
		Thoughts uint32 `json:"thoughtsTokenCount"`
	} `json:"usageMetadata"`
	Activity struct {
		Type string `json:"type"`
	} `json:"voiceActivity"`
	GoAway     *struct{} `json:"goAway"`
	Resumption *struct {
		Handle    string `json:"newHandle"`
		Resumable bool   `json:"resumable"`
	} `json:"sessionResumptionUpdate"`
}

type serverContent struct {
	ModelTurn    content       `json:"modelTurn"`
	Input        transcription `json:"inputTranscription"`
	Output       transcription `json:"outputTranscription"`
	Interrupted  bool          `json:"interrupted"`
	Generated    bool          `json:"generationComplete"`
	TurnComplete bool          `json:"turnComplete"`
	Status       string        `json:"interactionStatus"`
}

type transcription struct {
	Text     string `json:"text"`
	Finished bool   `json:"finished"`
}

// parse checks a message's bounds, leaves out the model's thoughts, and gathers its calls in ToolCall.
func parse(data []byte) (message serverMessage, err error) {
	if json.Unmarshal(data, &message) != nil {
		return message, transport.Malformed()
	}
	turn := &message.Content.ModelTurn
	turn.Parts = slices.DeleteFunc(turn.Parts, func(p part) bool { return p.Thought })
	for _, p := range turn.Parts {
		if p.FunctionCall != nil {
			message.ToolCall.Calls = append(message.ToolCall.Calls, *p.FunctionCall)
		}
	}
	if len(message.ToolCall.Calls) > transport.MaxCalls || max(len(message.Content.Input.Text), len(message.Content.Output.Text)) > transport.MaxText {
		return message, transport.Oversized()
	}
	for _, call := range message.ToolCall.Calls {
		if call.ID == "" {
			return message, transport.Malformed()
		}
		if max(len(call.ID), len(call.Name)) > transport.MaxID || len(call.Args) > transport.MaxArguments {
			return message, transport.Oversized()
		}
	}
	return message, nil
}
