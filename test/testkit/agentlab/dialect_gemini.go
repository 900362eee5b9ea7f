package agentlab

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
)

// serveGemini speaks Gemini's generateContent, streamed or not.
func (m *Model) serveGemini(w http.ResponseWriter, r *http.Request) {
	var body struct {
		Tools            []struct{ FunctionDeclarations []struct{} }
		GenerationConfig struct{ ResponseMimeType string }
		Contents         []struct {
			Parts []struct {
				Text             string
				FunctionResponse json.RawMessage
			}
		}
	}
	if !decode(w, r, &body) {
		return
	}
	asked := request{hasTools: len(body.Tools) > 0 && len(body.Tools[0].FunctionDeclarations) > 0}
	// The prompt is the very last part: the CLI's own context comes before it, and a tool's result has no text.
	if n := len(body.Contents); n > 0 {
		for _, part := range body.Contents[n-1].Parts {
			asked.prompt, asked.last = part.Text, part.FunctionResponse
		}
	}

	answer := m.respond(r.Context(), asked)
	if answer.failed {
		refuse(w)
		return
	}
	if body.GenerationConfig.ResponseMimeType == "application/json" && !asked.hasTools {
		// With its default model, the CLI first asks which model to use.
		answer.text = encode(object{"complexity_reasoning": "lab", "complexity_score": 1, "reasoning": "lab", "model_choice": "flash"})
	}
	part := object{"text": answer.text}
	if call := answer.call; call != nil {
		part = object{"functionCall": object{"name": call.name, "args": call.args}}
	}
	chunk := encode(object{"candidates": []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}}})
	if strings.HasSuffix(r.PathValue("call"), ":streamGenerateContent") {
		sendEvents(w, chunk)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = io.WriteString(w, chunk)
}
