package providers

import "encoding/json"

// Tool is an action offered to the model.
type Tool struct {
	Name        string
	Description string
	Parameters  *Schema // nil for none
}

// Schema is the part of JSON Schema that every provider accepts.
type Schema struct {
	Type        string             `json:"type"`
	Description string             `json:"description,omitempty"`
	Properties  map[string]*Schema `json:"properties,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Items       *Schema            `json:"items,omitempty"`
}

// ToolCall is the model's request. Nothing in it has been validated.
type ToolCall struct {
	ID        string
	Name      string
	Arguments json.RawMessage
}

// ToolResult answers a ToolCall or a Delegation.
type ToolResult struct {
	ID     string
	Name   string
	Output Outcome
}

// Outcome is what the model is told about an action.
type Outcome struct {
	OK bool `json:"ok"`
	// Status is a stable code such as SENT or DRAFT_EMPTY.
	Status string `json:"status"`
	// Message is a plain sentence, and all that a provider without tools passes on.
	Message  string  `json:"message"`
	Draft    *string `json:"draft,omitempty"`
	Revision *uint64 `json:"revision,omitempty"`
}
