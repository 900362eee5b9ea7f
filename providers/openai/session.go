package openai

import (
	"cmp"
	"strings"
	"time"

	"earshot/internal/bounded"
	"earshot/internal/protocol"
	"earshot/providers"
)

const (
	// endOfTurn is the pause after which the server answers in a hands-free call.
	endOfTurn      = 600 * time.Millisecond
	maxPromptBytes = 800
	maxKeyterms    = 100
	maxKeytermSize = 50
)

// settings are a call's choices before a layout arranges them.
type settings struct {
	providers.Setup
	voice, transcriber string
	compat             bool
}

// layout returns the session object of a session.update.
type layout func(settings) any

func (p *provider) settings(setup providers.Setup) settings {
	return settings{Setup: setup, voice: cmp.Or(p.voice, p.vendor.voice), transcriber: cmp.Or(p.transcriber, p.vendor.transcriber), compat: p.compat}
}

func (p *provider) sessionConfig(setup providers.Setup) any {
	s := p.settings(setup)
	switch {
	case p.vendor.layout != nil:
		return p.vendor.layout(s)
	case p.compat:
		return compatSession(s)
	default:
		return gaSession(s)
	}
}

type (
	gaConfig struct {
		Type             string   `json:"type"`
		Model            string   `json:"model,omitempty"` // only where no URL names it
		Instructions     string   `json:"instructions"`
		OutputModalities []string `json:"output_modalities"`
		Audio            struct {
			Input struct {
				Format        pcmFormat      `json:"format,omitzero"`
				Transcription transcription  `json:"transcription"`
				TurnDetection *turnDetection `json:"turn_detection"`
			} `json:"input"`
			Output struct {
				Format pcmFormat `json:"format,omitzero"`
				Voice  string    `json:"voice,omitempty"`
			} `json:"output"`
		} `json:"audio"`
		Tools []tool `json:"tools,omitempty"`
	}

	compatConfig struct {
		Modalities    []string       `json:"modalities"`
		Instructions  string         `json:"instructions"`
		Voice         string         `json:"voice,omitempty"`
		InputFormat   string         `json:"input_audio_format,omitempty"`
		OutputFormat  string         `json:"output_audio_format,omitempty"`
		Transcription transcription  `json:"input_audio_transcription"`
		TurnDetection *turnDetection `json:"turn_detection"`
		Tools         []tool         `json:"tools,omitempty"`
	}

	xaiConfig struct {
		Instructions  string         `json:"instructions"`
		Voice         string         `json:"voice"`
		TurnDetection *turnDetection `json:"turn_detection"`
		Audio         struct {
			Input struct {
				Format        pcmFormat `json:"format"`
				Transcription struct {
					Model    string   `json:"model"`
					Language string   `json:"language_hint,omitempty"`
					Keyterms []string `json:"keyterms,omitempty"`
				} `json:"transcription"`
			} `json:"input"`
			Output struct {
				Format pcmFormat `json:"format"`
			} `json:"output"`
		} `json:"audio"`
		Tools []tool `json:"tools,omitempty"`
	}

	pcmFormat struct {
		Type string `json:"type"`
		Rate int    `json:"rate"`
	}

	transcription struct {
		Model     string   `json:"model,omitempty"`
		Language  string   `json:"language,omitempty"`
		Prompt    string   `json:"prompt,omitempty"`
		Languages []string `json:"languages,omitempty"`
		Keywords  []string `json:"keywords,omitempty"`
	}

	// turnDetection is never omitted: hold-to-talk needs a literal null.
	turnDetection struct {
		Type      string `json:"type"`
		SilenceMS int64  `json:"silence_duration_ms"`
	}

	tool struct {
		Type        string `json:"type"`
		Name        string `json:"name"`
		Description string `json:"description"`
		Parameters  any    `json:"parameters"`
	}
)

var pcm24k = pcmFormat{Type: "audio/pcm", Rate: pcmRate}

func gaSession(s settings) gaConfig {
	config := gaConfig{Type: "realtime", Instructions: s.Instructions, OutputModalities: []string{"audio"}, Tools: s.tools()}
	input, output := &config.Audio.Input, &config.Audio.Output
	input.Format, input.Transcription, input.TurnDetection = pcm24k, s.transcription(), s.turnDetection()
	output.Format, output.Voice = pcm24k, s.voice
	return config
}

func compatSession(s settings) compatConfig {
	return compatConfig{
		Modalities: []string{"text", "audio"}, Instructions: s.Instructions, Voice: s.voice,
		InputFormat: "pcm16", OutputFormat: "pcm16",
		Transcription: s.transcription(), TurnDetection: s.turnDetection(), Tools: s.tools(),
	}
}

// qwenSession leaves the formats at their defaults, whose spelling differs between Qwen's models.
func qwenSession(s settings) any {
	config := compatSession(s)
	config.InputFormat, config.OutputFormat = "", ""
	config.Transcription = transcription{Model: s.transcriber}
	return config
}

func xaiSession(s settings) any {
	config := xaiConfig{Instructions: s.Instructions, Voice: s.voice, TurnDetection: s.turnDetection(), Tools: s.tools()}
	config.Audio.Input.Format, config.Audio.Output.Format = pcm24k, pcm24k
	hints := &config.Audio.Input.Transcription
	hints.Model, hints.Language, hints.Keyterms = s.transcriber, s.language(), s.keyterms()
	return config
}

// keyterms leaves out the terms for which a server would refuse them all.
func (s settings) keyterms() (terms []string) {
	for _, term := range s.Vocabulary {
		if len(term) <= maxKeytermSize && len(terms) < maxKeyterms && !strings.ContainsAny(term, "<>\r\n") {
			terms = append(terms, term)
		}
	}
	return terms
}

func (s settings) turnDetection() *turnDetection {
	if s.Mode == protocol.ModeHold {
		return nil
	}
	return &turnDetection{Type: "server_vad", SilenceMS: endOfTurn.Milliseconds()}
}

func (s settings) tools() []tool {
	var tools []tool
	for _, t := range s.Tools {
		declared := tool{Type: "function", Name: t.Name, Description: t.Description, Parameters: t.Parameters}
		if t.Parameters == nil {
			declared.Parameters = struct {
				Type       string   `json:"type"`
				Properties struct{} `json:"properties"`
			}{Type: "object"}
		}
		tools = append(tools, declared)
	}
	return tools
}

func (s settings) language() string {
	if s.Language == "auto" {
		return ""
	}
	code, _, _ := strings.Cut(s.Language, "-")
	return code
}

// transcription gives each family of recognisers its own fields. On Azure, a deployment's name has to hold its model's.
func (s settings) transcription() transcription {
	// A language code cannot pick a Chinese script, but the prompt's own script does.
	script := map[string]string{"zh-Hans": "以下是简体中文的谈话。", "zh-Hant": "以下是繁體中文的談話。"}[s.Language]
	t := transcription{Model: s.transcriber, Language: s.language(), Prompt: script}
	takesLists := strings.Contains(s.transcriber, "gpt-transcribe") || strings.Contains(s.transcriber, "gpt-live-transcribe")
	switch {
	case takesLists && !s.compat: // the beta protocol has no such fields
		t.Language, t.Languages, t.Keywords = "", strings.Fields(t.Language), s.keyterms()
	case strings.Contains(s.transcriber, "gpt-realtime-whisper"):
		t.Prompt = ""
	case len(s.Vocabulary) > 0:
		t.Prompt = bounded.Prefix(script+"Vocabulary: "+strings.Join(s.Vocabulary, ", "), maxPromptBytes)
	}
	return t
}
