package gemini

import (
	"strings"

	"earshot/internal/protocol"
	"earshot/providers"
)

// model is what differs between the Live models. One that is not known is taken to be like the default.
type model struct {
	name string
	// behavior is declared for each tool; "" where the model knows only blocking ones.
	behavior string
	// thinks means that it needs a thinking level, and may go on working after a turn is complete.
	thinks bool
	// realtimeText means that clientContent would close the connection, so context cannot be added silently.
	realtimeText bool
}

func modelNamed(name string) model {
	m := model{name: name, behavior: "BLOCKING"}
	if !strings.Contains(name, "/") {
		m.name = "models/" + name
	}
	switch {
	case strings.Contains(name, "extended-thinking"):
		m.behavior, m.thinks = "NON_BLOCKING", true
	case strings.Contains(name, "gemini-3.1-"):
		m.behavior, m.realtimeText = "", true
	case strings.Contains(name, "gemini-2."):
		m.behavior = ""
	}
	return m
}

func (p *provider) setupFor(call providers.Setup) setup {
	s := setup{Model: p.model.name}
	s.Generation.Modalities = []string{"AUDIO"}
	s.Generation.Speech.Voice.Prebuilt.Name = p.voice
	if p.model.thinks {
		s.Generation.Thinking = &thinkingConfig{Level: "LOW"}
	}
	if call.Instructions != "" {
		s.Instruction = &content{Parts: []part{{Text: call.Instructions}}}
	}
	if len(call.Tools) > 0 {
		s.Tools = []toolSet{{Functions: declare(call.Tools, p.model.behavior)}}
	}
	s.RealtimeInput.Detection.Disabled = call.Mode == protocol.ModeHold
	s.InputTranscription.Vocabulary = call.Vocabulary
	if call.Language != "" && call.Language != "auto" {
		s.InputTranscription.LanguageCodes = []string{call.Language}
	}
	return s
}

func declare(tools []providers.Tool, behavior string) []declaration {
	declarations := make([]declaration, len(tools))
	for i, tool := range tools {
		declarations[i] = declaration{Name: tool.Name, Description: tool.Description, Behavior: behavior}
		// An object without properties is refused.
		if tool.Parameters != nil && len(tool.Parameters.Properties) > 0 {
			declarations[i].Parameters = openAPI(tool.Parameters)
		}
	}
	return declarations
}

// openAPI copies a schema with its types in upper case.
func openAPI(schema *providers.Schema) *providers.Schema {
	if schema == nil {
		return nil
	}
	converted := *schema
	converted.Type = strings.ToUpper(schema.Type)
	converted.Items = openAPI(schema.Items)
	converted.Properties = make(map[string]*providers.Schema, len(schema.Properties))
	for name, property := range schema.Properties {
		converted.Properties[name] = openAPI(property)
	}
	return &converted
}
