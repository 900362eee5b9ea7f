package panel

import (
	"context"
	"log/slog"
	"reflect"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"earshot/internal/notices"
	"earshot/internal/protocol"
)

const (
	maxRequest = 1 << 20 // bytes; a full draft fits many times over, however it is escaped
	maxPending = 32
)

// request is a command with a number of the page's choosing, or the cancellation of an earlier one.
type request struct {
	protocol.Command
	Serial int  `json:"serial"`
	Cancel bool `json:"cancel"`
}

// message is all that a page can be told. A request gets any number of reports, and then Done.
type message struct {
	Token    string    `json:"token,omitempty"`
	Snapshot *snapshot `json:"snapshot,omitempty"`
	Level    *float64  `json:"level,omitempty"`

	Serial int      `json:"serial,omitempty"`
	Report *report  `json:"report,omitempty"`
	Done   *result  `json:"done,omitempty"`
	Error  *Failure `json:"error,omitempty"`
}

// snapshot adds each session's own draft and send, because the editor stays with its session when the focus moves.
type snapshot struct {
	protocol.Snapshot
	Sessions []session `json:"sessions"`
	Remotes  []remote  `json:"remotes"`
}

type session struct {
	protocol.Session
	Draft protocol.Draft `json:"draft"`
	Send  protocol.Send  `json:"send"`
}

func snapshotOf(s protocol.Snapshot) *snapshot {
	sessions := make([]session, len(s.Sessions))
	for i, each := range s.Sessions {
		sessions[i] = session{each, each.Draft, each.Send}
	}
	s.Notice = pageNotice(s.Notice)
	return &snapshot{s, sessions, remotesOf(s.Remotes)}
}

// page is one open tab.
type page struct {
	conn   *websocket.Conn
	core   protocol.Core
	host   Host
	outbox chan message
	shown  *protocol.Snapshot // the last one sent; only writeLoop uses it

	mu      sync.Mutex
	pending map[int]context.CancelFunc
}

// servePage returns when the page has gone or ctx has ended, and cancels whatever the page had begun.
func servePage(ctx context.Context, conn *websocket.Conn, core protocol.Core, host Host) {
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	p := &page{conn: conn, core: core, host: host, outbox: make(chan message, maxPending), pending: map[int]context.CancelFunc{}}
	go func() {
		defer conn.Close()
		p.writeLoop(ctx)
	}()
	conn.SetReadLimit(maxRequest)
	for {
		var req request
		if conn.ReadJSON(&req) != nil {
			return
		}
		if run := p.admit(ctx, req); run != nil {
			run()
		}
	}
}

// admit registers or cancels a request, and returns what is left to do outside the lock.
func (p *page) admit(ctx context.Context, req request) func() {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch cancel, known := p.pending[req.Serial]; {
	case req.Cancel && known:
		return cancel
	case req.Cancel:
		return nil
	case known || len(p.pending) == maxPending:
		return func() { p.post(ctx, message{Serial: req.Serial, Error: FailureOf(notices.ControlBusy.Err())}) }
	}
	running, cancel := context.WithCancel(ctx)
	p.pending[req.Serial] = cancel
	go func() {
		defer cancel()
		p.post(ctx, p.answer(running, req))
	}()
	return nil
}

func (p *page) answer(ctx context.Context, req request) message {
	done, err := p.perform(ctx, req.Command, func(r report) {
		select {
		case p.outbox <- message{Serial: req.Serial, Report: &r}:
		default: // a later report makes up for it
		}
	})
	p.mu.Lock()
	delete(p.pending, req.Serial)
	p.mu.Unlock()
	if err == nil {
		return message{Serial: req.Serial, Done: &done}
	}
	if notices.CodeOf(err) == notices.Internal && ctx.Err() == nil {
		slog.Error("a command from the panel failed", "op", req.Op, "cause", notices.AsError(err).Cause)
	}
	return message{Serial: req.Serial, Error: FailureOf(err)}
}

func (p *page) post(ctx context.Context, m message) {
	select {
	case p.outbox <- m:
	case <-ctx.Done():
	}
}

// writeLoop is the only writer. It sends waiting snapshots before an answer, or the editor would take an old one for a new revision.
func (p *page) writeLoop(ctx context.Context) {
	snapshots := p.core.Watch(ctx)
	for {
		var err error
		select {
		case <-ctx.Done():
			return
		case s, open := <-snapshots:
			if !open {
				return
			}
			err = p.show(s)
		case m := <-p.outbox:
			for waiting := len(snapshots); waiting > 0 && err == nil; waiting-- {
				select {
				case s := <-snapshots:
					err = p.show(s)
				default: // the core has dropped it for a newer one
				}
			}
			if err == nil {
				err = write(p.conn, m)
			}
		}
		if err != nil {
			return
		}
	}
}

// show sends only the level while nothing else changes, which is many times a second.
func (p *page) show(s protocol.Snapshot) error {
	level := s.Call.Level
	s.Call.Level = 0
	if s.Enrolment != nil {
		still := *s.Enrolment
		level, still.Level, s.Enrolment = still.Level, 0, &still
	}
	m := message{Level: &level}
	if !reflect.DeepEqual(p.shown, &s) {
		m.Snapshot, p.shown = snapshotOf(s), &s
	}
	return write(p.conn, m)
}

func write(conn *websocket.Conn, m message) error {
	_ = conn.SetWriteDeadline(time.Now().Add(ioWait))
	return conn.WriteJSON(m)
}
