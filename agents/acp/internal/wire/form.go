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

// noneOfThese is the option that Codex's adapter adds, to go with the user's own words.
const noneOfThese = "None of the above"

// Form is an elicitation seen as a question.
type Form struct {
	agents.Question
	// Approval means that it is a permission in another shape, by its sender's mark or by what it asks.
	Approval bool
	// Async means that the agent works on, and takes the answer even after the turn.
	Async  bool
	fields []field // one per part
}

type field struct {
	key    string
	values []json.RawMessage // one per option
	// ownWordsKey takes free text: the key itself, or that of a field beside it.
	ownWordsKey string
}

type property struct {
	Type, Title, Description string
	choices
	Items choices
	Meta  codexMeta `json:"_meta"`
}

// codexMeta is what Codex's adapter says of a form or of a property.
type codexMeta struct {
	Codex *struct {
		Delivery string
		IsSecret bool
	}
}

func (p property) takesWords() bool {
	labels, _, _ := p.options()
	return p.Type == "string" && len(labels) == 0 && (p.Meta.Codex == nil || !p.Meta.Codex.IsSecret)
}

type choices struct {
	OneOf, AnyOf []struct {
		Const              json.RawMessage
		Title, Description string
	}
	Enum []string
}

// ParseForm reads an elicitation. What is neither a choice nor text becomes a part that takes no answer.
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
		form.Approval = form.Approval || p.isApproval(key, params.Message)
		form.add(key, p, required[key], params.Message)
	}
	var meta codexMeta
	_ = json.Unmarshal(params.Meta, &meta)
	form.Async = meta.Codex != nil && meta.Codex.Delivery == "async"
	switch {
	case len(form.Parts) == 0:
		form.Parts = []agents.Part{{Text: params.Message}}
	case len(form.Parts) == 1 && meta.Codex == nil: // Codex's message is always the same
		form.Parts[0].Text = bestWording(params.Message, form.Parts[0].Text)
	}
	form.Approval = form.Approval || bytes.Contains(params.Meta, []byte("approval")) || agents.IsApproval(form.Parts[0], "")
	return form
}

// add makes a property a part, unless it is the text field that Claude and Codex put beside a choice, or is optional.
func (f *Form) add(key string, p property, required bool, message string) {
	if i := slices.IndexFunc(f.fields, func(choice field) bool { return key == choice.key+"_custom" || key == choice.key+"_note" }); i >= 0 && !required {
		if p.takesWords() {
			f.Parts[i].FreeText, f.fields[i].ownWordsKey = true, key
		}
		return
	}
	labels, descriptions, values := p.options()
	if len(labels) == 0 && !required && p.Meta.Codex == nil {
		return
	}
	text := cmp.Or(bestWording(p.Title, p.Description), message)
	if p.Meta.Codex != nil {
		text = p.Title
	}
	part := agents.Part{Text: text, Options: labels, Multiple: p.Type == "array", FreeText: p.takesWords()}
	if strings.Join(descriptions, "") != "" {
		part.Descriptions = descriptions
	}
	f.Approval = f.Approval || (part.FreeText && agents.IsApproval(part, key))
	f.Parts, f.fields = append(f.Parts, part), append(f.fields, field{key, values, key})
}

// isApproval also judges the values behind the labels, and an optional boolean, which is no part of the question.
func (p property) isApproval(key, message string) bool {
	labels, _, values := p.options()
	if len(labels) == 0 && p.Type != "boolean" {
		return false
	}
	for _, value := range values {
		labels = append(labels, string(value))
	}
	return agents.IsApproval(agents.Part{Text: message, Options: labels}, key) ||
		agents.IsApproval(agents.Part{Text: bestWording(p.Title, p.Description), Options: labels}, p.Title)
}

func (p property) options() (labels, descriptions []string, values []json.RawMessage) {
	for _, option := range slices.Concat(p.OneOf, p.AnyOf, p.Items.OneOf, p.Items.AnyOf) {
		var value string
		_ = json.Unmarshal(option.Const, &value)
		labels, values = append(labels, cmp.Or(option.Title, value, string(option.Const))), append(values, option.Const)
		descriptions = append(descriptions, option.Description)
	}
	for _, value := range slices.Concat(p.Enum, p.Items.Enum) {
		labels, descriptions, values = append(labels, value), append(descriptions, ""), append(values, Raw(value))
	}
	return labels, descriptions, values
}

// bestWording picks the question itself over a heading. Agents disagree about which field holds which.
func bestWording(a, b string) string {
	aAsks, bAsks := strings.ContainsAny(a, "?？"), strings.ContainsAny(b, "?？")
	if aAsks && !bAsks || aAsks == bAsks && len(a) >= len(b) {
		return a
	}
	return b
}

// Accept builds the reply that gives these labels or own words, one list per part.
func (f *Form) Accept(labels [][]string) (*Result, error) {
	if err := f.Check(labels); err != nil {
		return nil, err
	}
	content := map[string]json.RawMessage{}
	for i, part := range f.Parts {
		if text, own := part.OwnWords(labels[i]); own {
			if none := slices.Index(part.Options, noneOfThese); none >= 0 && !part.Multiple {
				content[f.fields[i].key] = f.fields[i].values[none]
			}
			content[f.fields[i].ownWordsKey] = Raw(text)
			continue
		}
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
