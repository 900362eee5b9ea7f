package openailab

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"earshot/test/testkit/voicelab"
)

// common holds the fields that every layout has at its top.
type common struct {
	Instructions *string `json:"instructions"`
	ToolChoice   string  `json:"tool_choice"`
	Tools        []struct {
		Type        string `json:"type"`
		Name        string `json:"name"`
		Description string `json:"description"`
		Parameters  struct {
			Type        string                     `json:"type"`
			Description string                     `json:"description"`
			Properties  map[string]json.RawMessage `json:"properties"`
			Required    []string                   `json:"required"`
			Additional  *bool                      `json:"additionalProperties"`
		} `json:"parameters"`
	} `json:"tools"`
}

type format struct {
	Type string `json:"type"`
	Rate int    `json:"rate"`
}

func (f *format) check() error {
	if f != nil && *f != (format{"audio/pcm", outputRate}) {
		return fmt.Errorf("unsupported format %v", *f)
	}
	return nil
}

type transcription struct {
	Model     string   `json:"model"`
	Language  string   `json:"language"`
	Prompt    string   `json:"prompt"`
	Languages []string `json:"languages"`
	Keywords  []string `json:"keywords"`
}

var (
	toolName     = regexp.MustCompile(`^[\w-]{1,64}$`)
	languageCode = regexp.MustCompile(`^([a-z]{2})?$`)
	transcribers = strings.Fields("gpt-4o-mini-transcribe gpt-4o-transcribe gpt-transcribe gpt-live-transcribe gpt-realtime-whisper whisper-1")
)

func configureGA(s *session, raw []byte) error {
	var config struct {
		common
		Type       string   `json:"type"`
		Model      string   `json:"model"`
		Modalities []string `json:"output_modalities"`
		Audio      struct {
			Input struct {
				Format        *format         `json:"format"`
				Transcription *transcription  `json:"transcription"`
				TurnDetection json.RawMessage `json:"turn_detection"`
			} `json:"input"`
			Output struct {
				Format *format `json:"format"`
				Voice  string  `json:"voice"`
			} `json:"output"`
		} `json:"audio"`
	}
	if err := voicelab.DecodeStrictly(raw, &config); err != nil {
		return err
	}
	if config.Type != "realtime" {
		return errors.New("session.type is required")
	}
	if len(config.Modalities) > 1 {
		return errors.New("output_modalities is audio or text, never both")
	}
	s.writes = slices.Contains(config.Modalities, "text")
	if config.Model != "" {
		s.setup.Model = config.Model
	}
	input, output := config.Audio.Input, config.Audio.Output
	return errors.Join(input.Format.check(), output.Format.check(), s.transcribeWith(input.Transcription), s.apply(config.common, output.Voice, input.TurnDetection))
}

type flatConfig struct {
	common
	Modalities    []string        `json:"modalities"`
	Voice         string          `json:"voice"`
	TurnDetection json.RawMessage `json:"turn_detection"`
}

func (c flatConfig) check() error {
	if c.Modalities != nil && !slices.Equal(slices.Sorted(slices.Values(c.Modalities)), []string{"audio", "text"}) {
		return errors.New(`modalities must be ["text","audio"] for speech`)
	}
	return nil
}

func configureCompat(s *session, raw []byte) error {
	config := struct {
		flatConfig
		InputFormat   string         `json:"input_audio_format"`
		OutputFormat  string         `json:"output_audio_format"`
		Transcription *transcription `json:"input_audio_transcription"`
	}{InputFormat: "pcm16", OutputFormat: "pcm16"}
	if err := voicelab.DecodeStrictly(raw, &config); err != nil {
		return err
	}
	if config.InputFormat != "pcm16" || config.OutputFormat != "pcm16" {
		return errors.New("unsupported format")
	}
	return errors.Join(config.check(), s.transcribeWith(config.Transcription), s.apply(config.common, config.Voice, config.TurnDetection))
}

func configureQwen(s *session, raw []byte) error {
	var config struct {
		flatConfig
		Transcription struct {
			Model string `json:"model"`
		} `json:"input_audio_transcription"`
	}
	if err := voicelab.DecodeStrictly(raw, &config); err != nil {
		return err
	}
	if s.configured && config.Instructions != nil {
		s.line.Record.Context = append(s.line.Record.Context, *config.Instructions)
	}
	s.transcribes = s.transcribes || strings.HasPrefix(config.Transcription.Model, "qwen")
	return errors.Join(config.check(), s.apply(config.common, config.Voice, config.TurnDetection))
}

func configureXAI(s *session, raw []byte) error {
	var config struct {
		common
		Voice         string                  `json:"voice"`
		TurnDetection json.RawMessage         `json:"turn_detection"`
		Reasoning     struct{ Effort string } `json:"reasoning"`
		Resumption    struct{ Enabled bool }  `json:"resumption"`
		Audio         struct {
			Input struct {
				Format        *format `json:"format"`
				Transcription struct {
					Model    string   `json:"model"`
					Language string   `json:"language_hint"`
					Keyterms []string `json:"keyterms"`
				} `json:"transcription"`
			} `json:"input"`
			Output struct {
				Format *format `json:"format"`
			} `json:"output"`
		} `json:"audio"`
	}
	if err := voicelab.DecodeStrictly(raw, &config); err != nil {
		return err
	}
	hints := config.Audio.Input.Transcription
	s.transcribes = hints.Model == "grok-transcribe"
	s.setup.Hints = strings.Join(append(hints.Keyterms, hints.Language), " ")
	return errors.Join(config.Audio.Input.Format.check(), config.Audio.Output.Format.check(), s.apply(config.common, config.Voice, config.TurnDetection))
}

func (s *session) transcribeWith(t *transcription) error {
	if t == nil {
		return nil
	}
	if s.localAI && t.Model != "" || !s.localAI && !slices.Contains(transcribers, t.Model) {
		return fmt.Errorf("no recogniser is named %q", t.Model)
	}
	if !languageCode.MatchString(t.Language) || len([]rune(t.Prompt)) > 1024 {
		return errors.New("the language must be an ISO 639-1 code, and the prompt at most 1024 characters")
	}
	takesLists := t.Model == "gpt-transcribe" || t.Model == "gpt-live-transcribe"
	switch {
	case len(t.Languages)+len(t.Keywords) > 0 && (!takesLists || s.betaNames):
		return fmt.Errorf("%s takes no languages or keywords here", t.Model)
	case t.Language != "" && t.Languages != nil:
		return errors.New("language and languages exclude each other")
	case t.Prompt != "" && t.Model == "gpt-realtime-whisper":
		return errors.New("this recogniser takes no prompt")
	case strings.ContainsAny(strings.Join(t.Keywords, ""), "<>\n"):
		return errors.New("a keyword holds a forbidden character")
	}
	s.transcribes, s.transcriber = true, t.Model
	s.setup.Hints = strings.Join(slices.Concat([]string{t.Language, t.Prompt}, t.Languages, t.Keywords), " ")
	return nil
}

// apply changes only what the update mentions.
func (s *session) apply(config common, voice string, turnDetection json.RawMessage) error {
	if config.Instructions != nil {
		s.setup.Instructions = *config.Instructions
	}
	if config.Tools != nil {
		s.setup.Tools = nil
	}
	for _, tool := range config.Tools {
		if tool.Type != "function" || !toolName.MatchString(tool.Name) || tool.Parameters.Type != "object" {
			return fmt.Errorf("tool %q is not a function with an object schema", tool.Name)
		}
		s.setup.Tools = append(s.setup.Tools, tool.Name)
	}
	if voice != "" {
		if s.voices != nil && !slices.Contains(s.voices, voice) {
			return errUnknownVoice
		}
		s.setup.Voice = voice
	}
	if turnDetection == nil {
		return nil
	}
	var detection *struct {
		Type       string  `json:"type"`
		Threshold  float64 `json:"threshold"`
		PrefixMS   int     `json:"prefix_padding_ms"`
		SilenceMS  int     `json:"silence_duration_ms"`
		Creates    bool    `json:"create_response"`
		Interrupts bool    `json:"interrupt_response"`
	}
	if err := voicelab.DecodeStrictly(turnDetection, &detection); err != nil {
		return err
	}
	s.setup.DetectTurns = detection != nil
	if detection != nil && detection.Type != "server_vad" {
		return errors.New("unsupported turn detection")
	}
	return nil
}

// errUnknownVoice is the user's mistake, so it is refused without failing the test.
var errUnknownVoice = errors.New("unknown voice")
