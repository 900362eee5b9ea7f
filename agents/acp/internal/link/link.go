// Package link is what the proxy and the tray say to each other, as a stream of JSON values.
package link

import (
	"time"

	"earshot/agents"
	"earshot/internal/notices"
)

// Report goes from the proxy to the tray. It is about a session, or the reply to a request.
type Report struct {
	Session string         `json:"session,omitempty"`
	Info    *agents.Info   `json:"info,omitempty"` // a new session, or new facts about a known one
	Events  []agents.Event `json:"events,omitempty"`
	Gone    bool           `json:"gone,omitempty"`
	// Process is the proxy's id, which leads to the editor's window. It comes with Info.
	Process int `json:"process,omitempty"`

	ReplyTo string         `json:"reply_to,omitempty"`
	Error   *notices.Error `json:"error,omitempty"`
}

// Request goes from the tray to the proxy. It answers Question if that is set, and otherwise submits Text.
type Request struct {
	// ID is unique across streams too, so that a late reply never meets another tray's request.
	ID       string     `json:"id"`
	Session  string     `json:"session"`
	Text     string     `json:"text,omitempty"`
	Question string     `json:"question,omitempty"`
	Labels   [][]string `json:"labels,omitempty"`
	// Deadline keeps a proxy that was suspended from acting on it much later.
	Deadline time.Time `json:"deadline,omitzero"`
}
