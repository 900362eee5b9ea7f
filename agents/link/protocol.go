// Package link is the one protocol between the tray and the programs that sit beside an agent:
// `earshot acp`, `earshot run`, the agents' plugins and `earshot bridge`. Client is their end. Tray is the other end for
// programs on this computer, and package remote has the one for a bridge, which is trusted with less.
//
// Each message is a line of JSON. A program sends a Greeting and then Reports, and the tray sends Requests.
// Reports hold whole state, so the stream may break and come back at any time.
package link

import (
	"bufio"
	"errors"
	"slices"
	"time"

	"earshot/agents"
	"earshot/agents/internal/apisession"
	"earshot/agents/internal/screen"
	"earshot/internal/notices"
)

const (
	// Stream is the name under which a program asks the control socket for Tray.Serve.
	Stream = "link"
	// Version changes when either end would misread the other. A new Op or field needs no new one.
	Version = 1

	// BridgeProgram is a bridge's name in its Greeting.
	BridgeProgram = "earshot bridge"
	// BridgeSilence is how long a bridge bears a tray that says nothing.
	BridgeSilence = 80 * time.Second

	maxMessage = 4 << 20 // bytes
)

// Greeting keeps its shape in every version.
type Greeting struct {
	Version int `json:"version"`
	// Program is what the user must restart if the versions differ.
	Program string `json:"program"`
	// Process leads to the window that shows the program's sessions. For a terminal it is the leader.
	Process int `json:"process"`

	// Build is the version of a bridge that `earshot remote add` may replace.
	Build string `json:"build,omitempty"`
}

// Report is a session's state, a terminal's focus, or the reply to a request.
type Report struct {
	// Session has an id of the program's choosing, from which the tray makes its own. The tray also reads the branch.
	Session *agents.State `json:"session,omitempty"`
	Gone    bool          `json:"gone,omitempty"`
	// Unrecognised means that the agent is not as the program knows it, so only Session.Info holds.
	Unrecognised bool `json:"unrecognised,omitempty"`
	// Conversation comes back with each prompt, so that the program can refuse one that was meant for another.
	// A bridge gives a new one whenever a session's turns and requests are counted from the start again.
	Conversation string `json:"conversation,omitempty"`

	// Viewers go with a bridge's Session.
	Viewers Viewers `json:"viewers,omitzero"`

	// Focus offers the program's terminal to the tray.
	Focus *Focus `json:"focus,omitempty"`

	// Mod offers a way to write to the session of the greeting's process.
	Mod *ModState `json:"mod,omitempty"`

	ReplyTo int            `json:"reply_to,omitempty"`
	Error   *notices.Error `json:"error,omitempty"`
	Clock   int64          `json:"clock,omitempty"` // in milliseconds, from any origin
	Screen  screen.Screen  `json:"screen,omitzero"`
	// Typed goes with an Error that is agents.HalfTyped.
	Typed string `json:"typed,omitempty"`
	// Words is a words.Index, exported.
	Words string `json:"words,omitempty"`
}

// Viewers are the logins on a remote that may be showing a session.
type Viewers struct {
	Any bool `json:"any,omitempty"`
	// Ports are those from which the SSH clients among them have connected.
	Ports []int `json:"ports,omitempty"`
}

// Equal reports whether they are the same.
func (v Viewers) Equal(other Viewers) bool {
	return v.Any == other.Any && slices.Equal(v.Ports, other.Ports)
}

// Focus is what a terminal last said about its focus.
type Focus int

// Many terminals say nothing until the focus first moves.
const (
	FocusUnknown Focus = 0
	FocusIn      Focus = 1
	FocusOut     Focus = 2
)

// Op is what a request asks for. A program refuses one that it does not know with notices.AgentCannot.
type Op string

// Clock and Look change nothing, and so have no deadline.
const (
	Clock   Op = "clock"
	Submit     = Op(apisession.Submit) // its reply waits for the agent's acknowledgement, however late
	Answer     = Op(apisession.Answer)
	Stop       = Op(apisession.Stop)    // only for a session whose Info.Stops
	Command    = Op(apisession.Command) // only one of the session's Commands
	Look    Op = "look"
	Paste   Op = "paste"
	Press   Op = "press"
)

// Only a bridge is asked these.
const (
	Append  Op = "append" // agents.Appender's
	Uncover Op = "uncover"
	Words   Op = "words" // those of the session's project
	Leave   Op = "leave" // the tray will not be back soon
)

// Request goes from the tray to a program.
type Request struct {
	ID int `json:"id"`
	Op Op  `json:"op"`
	// Deadline keeps a program that was suspended from acting much later. It is the Clock that the program has
	// just told, plus the time that was then left, so the two ends need not agree on what time it is.
	Deadline int64 `json:"deadline,omitempty"`

	Session      string     `json:"session,omitempty"`
	Conversation string     `json:"conversation,omitempty"`
	Text         string     `json:"text,omitempty"` // a prompt, a command's name, a paste or a key
	Typed        string     `json:"typed,omitempty"`
	Question     string     `json:"question,omitempty"`
	Labels       [][]string `json:"labels,omitempty"`
}

// NextMessage reads a line, and skips a line that is too long. To hang up would only make the program send it again.
func NextMessage(lines *bufio.Reader) (line []byte, err error) {
	for size := 0; ; {
		part, err := lines.ReadSlice('\n')
		size += len(part)
		if size <= maxMessage {
			line = append(line, part...)
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
		case err != nil || size <= maxMessage:
			return line, err
		default:
			line, size = nil, 0
		}
	}
}
