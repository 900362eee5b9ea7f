package wire

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"earshot/agents"
	"earshot/internal/notices"
)

// Form is an elicitation seen as a multiple-choice question.
type Form struct {
	agents.Question
	// Approval means that it is a permission in another shape, by its sender's mark or by what it asks.
	Approval bool
	fields   []field // one per part
}

type field struct {
	key    string
	values []json.RawMessage // one per option
}

type property struct {
	Type, Title, Description string
	choices
	Items choices
}

type choices struct {
	OneOf, AnyOf []struct {
		Const json.RawMessage
		Title string
	}
	Enum []string
}

// ParseForm reads an elicitation. What is no choice becomes a part without options.
func ParseForm(params *Params) *Form {
	var schema struct {
		Properties json.RawMessage
		Required   []string
	}
	_ = json.Unmarshal(params.Schema, &schema)

	form, required := &Form{}, map[string]bool{}
	for _, key := range schema.Required {
		required[key] = true
	}
	// Walk the tokens, because a map would lose the order of the parts.
	properties := json.NewDecoder(bytes.NewReader(schema.Properties))
	for _, _ = properties.Token(); properties.More(); {
		token, _ := properties.Token()
		key, ok := token.(string)
		var p property
		if !ok || properties.Decode(&p) != nil {
			form = &Form{}
			break
		}
		labels, values := p.options()
		form.Approval = form.Approval || p.isApproval(key, params.Message)
		// Agents put an optional free-text field beside each choice.
		if len(labels) > 0 || required[key] {
			text := cmp.Or(bestWording(p.Title, p.Description), params.Message)
			form.Parts = append(form.Parts, agents.Part{Text: text, Options: labels, Multiple: p.Type == "array"})
			form.fields = append(form.fields, field{key, values})
		}
	}
	switch len(form.Parts) {
	case 0:
		form.Parts = []agents.Part{{Text: params.Message}}
	case 1:
		form.Parts[0].Text = bestWording(params.Message, form.Parts[0].Text)
	}
	form.Approval = form.Approval || bytes.Contains(params.Meta, []byte("approval")) || agents.IsApproval(form.Parts[0], "")
	return form
}

// isApproval also judges the values behind the labels, and an optional boolean, which is no part of the question.
func (p property) isApproval(key, message string) bool {
	labels, values := p.options()
	if len(labels) == 0 && p.Type != "boolean" {
		return false
	}
	for _, value := range values {
		labels = append(labels, string(value))
	}
	return agents.IsApproval(agents.Part{Text: message, Options: labels}, key) ||
		agents.IsApproval(agents.Part{Text: bestWording(p.Title, p.Description), Options: labels}, p.Title)
}

func (p property) options() (labels []string, values []json.RawMessage) {
	for _, option := range slices.Concat(p.OneOf, p.AnyOf, p.Items.OneOf, p.Items.AnyOf) {
		var value string
		_ = json.Unmarshal(option.Const, &value)
		labels, values = append(labels, cmp.Or(option.Title, value, string(option.Const))), append(values, option.Const)
	}
	for _, value := range slices.Concat(p.Enum, p.Items.Enum) {
		labels, values = append(labels, value), append(values, Raw(value))
	}
	return labels, values
}

// bestWording picks the question itself over a heading. Agents disagree about which field holds which.
func bestWording(a, b string) string {
	aAsks, bAsks := strings.ContainsAny(a, "?？"), strings.ContainsAny(b, "?？")
	if aAsks && !bAsks || aAsks == bAsks && len(a) >= len(b) {
		return a
	}
	return b
}

// Accept builds the reply that picks these labels, one list per part.
func (f *Form) Accept(labels [][]string) (*Result, error) {
	if err := f.Check(labels); err != nil {
		return nil, err
	}
	content := map[string]json.RawMessage{}
	for i, part := range f.Parts {
		var picked []json.RawMessage
		for j, option := range part.Options {
			if slices.Contains(labels[i], option) {
				picked = append(picked, f.fields[i].values[j])
			}
		}
		switch {
		case len(picked) != len(labels[i]): // two of its values have the same label
			return nil, notices.ACPAnswerInvalid.Err()
		case part.Multiple:
			content[f.fields[i].key] = Raw(picked)
		default:
			content[f.fields[i].key] = picked[0]
		}
	}
	return &Result{Action: "accept", Content: content}, nil
}
