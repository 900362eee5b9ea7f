package geminilab

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"earshot/test/testkit/voicelab"
)

// traits are what a model insists on.
type traits struct {
	behaviors       []string // that a tool may declare; the first is its default
	thinks          bool
	noClientContent bool
}

var models = map[string]traits{
	"models/gemini-3.8-live":                               {behaviors: []string{"NON_BLOCKING", "BLOCKING"}},
	"models/gemini-3.8-live-extended-thinking":             {behaviors: []string{"NON_BLOCKING"}, thinks: true},
	"models/gemini-3.1-flash-live-preview":                 {behaviors: []string{"BLOCKING"}, noClientContent: true},
	"models/gemini-2.5-flash-native-audio-preview-09-2025": {behaviors: []string{"BLOCKING", "NON_BLOCKING"}},
	"models/gemini-2.5-flash-native-audio-preview-12-2025": {behaviors: []string{"BLOCKING", "NON_BLOCKING"}},
}

var voices = strings.Fields("Puck Charon Kore Fenrir Aoede Leda Orus Zephyr")

// clientMessage is all that a client may send. Any other field is refused.
type clientMessage struct {
	Setup         *setup
	RealtimeInput *realtimeInput
	ClientContent *struct {
		Turns        []content
		TurnComplete bool
	}
	ToolResponse *struct {
		FunctionResponses []struct {
			ID, Name string
			Response json.RawMessage
		}
	}
}

type realtimeInput struct {
	Audio *struct {
		MimeType string
		Data     []byte
	}
	Text                       string
	ActivityStart, ActivityEnd *struct{}
	AudioStreamEnd             bool
}

type content struct {
	Role  string
	Parts []struct{ Text string }
}

func (c content) text() string {
	var texts []string
	for _, part := range c.Parts {
		texts = append(texts, part.Text)
	}
	return strings.Join(texts, "\n\n")
}

type setup struct {
	Model            string
	GenerationConfig struct {
		ResponseModalities []string
		SpeechConfig       struct {
			VoiceConfig struct {
				PrebuiltVoiceConfig struct{ VoiceName string }
			}
		}
		ThinkingConfig *struct{ ThinkingLevel string }
	}
	SystemInstruction   content
	Tools               []struct{ FunctionDeclarations []declaration }
	RealtimeInputConfig struct {
		AutomaticActivityDetection struct{ Disabled bool }
	}
	InputAudioTranscription  *struct{ LanguageCodes, CustomVocabulary []string }
	OutputAudioTranscription *struct{}
	Resumption               *struct{ Handle string } `json:"sessionResumption"`
	ContextWindowCompression *struct{ SlidingWindow struct{} }
}

type declaration struct {
	Name, Description, Behavior string
	Parameters                  *schema
}

// schema is the OpenAPI subset: it has no additionalProperties, $ref, oneOf or const.
type schema struct {
	Type, Description string
	Properties        map[string]*schema
	Required, Enum    []string
	Items             *schema
	Nullable          bool
}

func (s *schema) check() error {
	switch kind := strings.ToUpper(s.Type); {
	case !slices.Contains(strings.Fields("STRING NUMBER INTEGER BOOLEAN ARRAY OBJECT"), kind):
		return fmt.Errorf("a schema has the type %q", s.Type)
	case kind == "ARRAY" && s.Items == nil:
		return errors.New("an array needs items")
	case kind == "ARRAY":
		return s.Items.check()
	}
	for _, name := range s.Required {
		if s.Properties[name] == nil {
			return fmt.Errorf("the required property %q is not defined", name)
		}
	}
	for _, property := range s.Properties {
		if err := property.check(); err != nil {
			return err
		}
	}
	return nil
}

func (m clientMessage) kinds() (count int) {
	for _, set := range []bool{m.Setup != nil, m.RealtimeInput != nil, m.ClientContent != nil, m.ToolResponse != nil} {
		if set {
			count++
		}
	}
	return count
}

func (m clientMessage) checkSetup() error {
	if m.Setup == nil || m.kinds() != 1 {
		return errors.New("the first message must be a setup")
	}
	s := m.Setup
	model, known := models[s.Model]
	switch thinking := s.GenerationConfig.ThinkingConfig; {
	case !known:
		return nil
	case !slices.Equal(s.GenerationConfig.ResponseModalities, []string{"AUDIO"}):
		return errors.New("the one response modality must be AUDIO")
	case s.voice() != "" && !slices.Contains(voices, s.voice()):
		return fmt.Errorf("there is no voice %q", s.voice())
	case model.thinks != (thinking != nil) || model.thinks && thinking.ThinkingLevel == "":
		return errors.New("thinkingConfig does not suit the model")
	}
	for _, tool := range s.declarations() {
		if tool.Behavior != "" && !slices.Contains(model.behaviors, tool.Behavior) {
			return fmt.Errorf("the model has no %s tools", tool.Behavior)
		}
		if tool.Parameters != nil {
			if err := tool.Parameters.check(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *setup) declarations() (all []declaration) {
	for _, tool := range s.Tools {
		all = append(all, tool.FunctionDeclarations...)
	}
	return all
}

func (s *setup) blocks() bool {
	return slices.ContainsFunc(s.declarations(), func(d declaration) bool {
		return d.Behavior == "BLOCKING" || d.Behavior == "" && models[s.Model].behaviors[0] == "BLOCKING"
	})
}

func (s *setup) voice() string {
	return s.GenerationConfig.SpeechConfig.VoiceConfig.PrebuiltVoiceConfig.VoiceName
}

func (s *setup) manual() bool { return s.RealtimeInputConfig.AutomaticActivityDetection.Disabled }

func (s *setup) hints() string {
	if s.InputAudioTranscription == nil {
		return ""
	}
	return strings.Join(slices.Concat(s.InputAudioTranscription.LanguageCodes, s.InputAudioTranscription.CustomVocabulary), " ")
}

func (s *setup) summary() voicelab.Setup {
	summary := voicelab.Setup{Instructions: s.SystemInstruction.text(), Model: s.Model, Voice: s.voice(), Hints: s.hints(), DetectTurns: !s.manual()}
	for _, tool := range s.declarations() {
		summary.Tools = append(summary.Tools, tool.Name)
	}
	return summary
}
