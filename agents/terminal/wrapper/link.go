// Package wrapper is `earshot run`: a terminal between the user's own and an agent, through which the tray
// can see the agent's screen, paste into it and learn when it has focus.
//
// Run is the command, and Registry the tray's end. They talk over one stream of JSON values,
// which may break and come back at any time without the agent noticing.
package wrapper

import (
	"context"
	"io"
	"time"

	"earshot/agents/internal/screen"
)

// Dial opens a stream to Registry.Serve. Its context bounds only the dialling.
type Dial func(context.Context) (io.ReadWriteCloser, error)

// Focus is what a terminal last said about its focus.
type Focus int

// Many terminals say nothing until the focus first moves.
const (
	FocusUnknown Focus = 0
	FocusIn      Focus = 1
	FocusOut     Focus = 2
)

// report goes from the wrapper to the tray: its state, or the reply to a request.
type report struct {
	// Leader is the process that leads the agent's terminal.
	Leader int   `json:"leader,omitempty"`
	Focus  Focus `json:"focus,omitempty"`

	ReplyTo int           `json:"reply_to,omitempty"`
	Failed  bool          `json:"failed,omitempty"`
	Screen  screen.Screen `json:"screen,omitzero"`
}

// request goes from the tray to the wrapper. With neither a paste nor a key it asks for the screen.
type request struct {
	ID    int        `json:"id"`
	Paste string     `json:"paste,omitempty"`
	Key   screen.Key `json:"key,omitempty"`
	// Until keeps a wrapper that was held up from typing into a screen that nobody has checked.
	Until time.Time `json:"until"`
}
