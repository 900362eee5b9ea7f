// Package chat talks to a text model at any OpenAI-compatible chat endpoint.
// Complete asks for one answer. New makes a spoken conversation of such a model, a recogniser and a voice.
package chat

import (
	"encoding/json"
	"net/http"
	"strings"

	"earshot/internal/notices"
	"earshot/providers"
	"earshot/providers/internal/transport"
)

const route = "/chat/completions"

type role string

const (
	system    role = "system"
	user      role = "user"
	assistant role = "assistant"
	tool      role = "tool"
)

type message struct {
	Role       role       `json:"role"`
	Content    string     `json:"content"`
	ToolCalls  []toolCall `json:"tool_calls,omitempty"`
	ToolCallID string     `json:"tool_call_id,omitempty"`
}

type toolCall struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

type offeredTool struct {
	Type     string   `json:"type"`
	Function function `json:"function"`
}

type function struct {
	Name        string            `json:"name"`
	Description string            `json:"description"`
	Parameters  *providers.Schema `json:"parameters"`
}

type request struct {
	Model         string         `json:"model"`
	Messages      []message      `json:"messages"`
	Tools         []offeredTool  `json:"tools,omitempty"`
	Stream        bool           `json:"stream"`
	StreamOptions *streamOptions `json:"stream_options,omitempty"`
}

type streamOptions struct {
	IncludeUsage bool `json:"include_usage"`
}

func (r request) encode() []byte {
	body, _ := json.Marshal(r) // these types always encode
	return body
}

// targetOf takes an endpoint that ends at the host, at /v1 or at the route.
func targetOf(account providers.Account, logName string) (transport.Target, error) {
	endpoint, err := providers.CheckEndpoint(account.Endpoint, account.AllowPlain)
	if err != nil {
		return transport.Target{}, err
	}
	if endpoint.Path == "" {
		endpoint.Path = "/v1"
	}
	endpoint.Path = strings.TrimSuffix(endpoint.Path, route) + route
	target := transport.Target{URL: endpoint, Header: http.Header{"Content-Type": {"application/json"}}, Log: transport.NewLog(logName, account.Key)}
	if account.Key != "" {
		target.Header.Set("Authorization", "Bearer "+account.Key)
	}
	return target, nil
}

// checkFinish fails for an answer that the server cut off, whose last words or arguments may be missing.
func checkFinish(reason string) error {
	if reason == "length" || reason == "content_filter" {
		return notices.ChatCut.Err()
	}
	return nil
}

// withoutThoughts drops what local reasoning models put in front of their answer. It takes a text that is still growing.
func withoutThoughts(content string) string {
	const opening, closing = "<think>", "</think>"
	content = strings.TrimLeft(content, " \t\r\n")
	if strings.HasPrefix(opening, content) {
		return ""
	}
	if strings.HasPrefix(content, opening) {
		_, content, _ = strings.Cut(content, closing)
	}
	return strings.TrimLeft(content, " \t\r\n")
}
