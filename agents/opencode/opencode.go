// Package opencode joins OpenCode's terminal interface through a plugin. The plugin is of the kind that only the
// terminal interface loads, so an OpenCode behind `earshot acp` is never seen twice.
package opencode

import (
	"bufio"
	"context"
	_ "embed" // for Plugin
	"encoding/json"
	"io"
	"strconv"
	"time"

	"earshot/agents"
	"earshot/agents/internal/apisession"
	"earshot/agents/internal/identity"
	"earshot/internal/notices"
)

// Plugin is the JavaScript that `earshot setup` installs.
//
//go:embed plugin.js
var Plugin string

// Stream is the name under which the plugin asks the control socket for Serve.
const Stream = "opencode"

const (
	protocol  = 1
	maxLine   = 1 << 20 // bytes
	maxUnsent = 8       // commands that a stalled plugin has not read
	// maxPending bounds the requests that wait for a reply. The oldest is dropped, as its reply may never come.
	maxPending = 64
)

// report is a line from the plugin: its whole state, or the reply to a command.
type report struct {
	Protocol int    `json:"protocol"`
	PID      int    `json:"pid"`
	State    *state `json:"state"`

	ReplyTo int          `json:"reply_to"`
	Code    notices.Code `json:"code"`
}

// command is a line to the plugin, which refuses a prompt if another conversation has come on screen.
type command struct {
	ID           int        `json:"id"`
	Conversation string     `json:"conversation"`
	Text         string     `json:"text,omitempty"`
	Question     string     `json:"question,omitempty"`
	Labels       [][]string `json:"labels,omitempty"`
	// Deadline keeps an OpenCode that was suspended from acting on it much later.
	Deadline time.Time `json:"deadline"`
}

// terminal is one running OpenCode, which is one session whichever conversation it shows.
type terminal struct {
	attach   func(agents.Session)
	notify   func(error)
	requests chan apisession.Request
	commands chan command

	session *apisession.Session // nil until the first state
	state   state
	pending map[int]apisession.Request
	serial  int
}

// Serve is the tray's half of one plugin's stream. It returns when the stream or ctx ends, with the stream and
// the session closed. attach and notify must not block.
func Serve(ctx context.Context, stream io.ReadWriteCloser, attach func(agents.Session), notify func(error)) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	defer stream.Close()
	t := &terminal{
		attach: attach, notify: notify, pending: map[int]apisession.Request{},
		requests: make(chan apisession.Request), commands: make(chan command, maxUnsent),
	}
	defer func() {
		if t.session != nil {
			t.session.Close()
		}
	}()
	reports := make(chan report)
	go func() {
		defer hangUp()
		read(ctx, stream, reports)
	}()
	go func() {
		defer hangUp()
		write(ctx, stream, t.commands)
	}()
	for {
		select {
		case <-ctx.Done():
			return
		case r := <-reports:
			t.apply(r)
		case request := <-t.requests:
			t.forward(request)
		}
	}
}

func read(ctx context.Context, stream io.Reader, reports chan<- report) {
	lines := bufio.NewScanner(stream)
	lines.Buffer(nil, maxLine)
	for lines.Scan() {
		var r report
		if json.Unmarshal(lines.Bytes(), &r) != nil && r.State != nil {
			r.State.Unrecognised = true // the fields that did fit are kept
		}
		select {
		case reports <- r:
		case <-ctx.Done():
			return
		}
	}
}

func write(ctx context.Context, stream io.Writer, commands <-chan command) {
	for lines := json.NewEncoder(stream); ; {
		select {
		case <-ctx.Done():
			return
		case c := <-commands:
			if lines.Encode(c) != nil {
				return
			}
		}
	}
}

func (t *terminal) apply(r report) {
	if request, asked := t.pending[r.ReplyTo]; asked {
		delete(t.pending, r.ReplyTo)
		request.Settle(outcome(r.Code))
	}
	if r.State == nil {
		return
	}
	if t.session == nil {
		t.session = apisession.New(identity.ID(Stream, strconv.Itoa(r.PID)), "OpenCode", r.State.Folder, t.requests, t.notify)
		t.session.Place(r.PID)
		defer t.attach(t.session)
	}
	if r.Protocol != protocol || r.State.Unrecognised {
		*r.State = state{Folder: r.State.Folder}
		t.session.Degrade()
	}
	t.session.Move(r.State.Folder)
	for _, event := range changes(t.state, *r.State) {
		t.session.Emit(event)
	}
	t.state = *r.State
}

func outcome(code notices.Code) error {
	switch code {
	case "":
		return nil
	case notices.AgentBusy, notices.AgentUnrecognised, notices.QuestionGone, notices.SendFailed:
		return code.Err()
	default:
		return notices.SendUnknown.Err()
	}
}

func (t *terminal) forward(request apisession.Request) {
	if request.Question != "" {
		if err := t.state.question(request.Question).Check(request.Labels); err != nil {
			request.Settle(err)
			return
		}
	}
	if len(t.commands) == maxUnsent {
		request.Settle(notices.SendFailed.Err())
		return
	}
	t.serial++
	if oldest, waits := t.pending[t.serial-maxPending]; waits {
		delete(t.pending, t.serial-maxPending)
		oldest.Settle(notices.SendUnknown.Err())
	}
	t.pending[t.serial] = request
	t.commands <- command{t.serial, t.state.Conversation, request.Text, request.Question, request.Labels, request.Deadline}
}
