package wrapper

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"
	"time"

	"earshot/agents/internal/screen"
)

const (
	requestLife = 2 * time.Second
	replyWait   = 5 * time.Second
)

// Registry knows the wrappers that are connected. It is safe for concurrent use.
type Registry struct {
	// Changed is called when a wrapper comes, goes or reports its focus.
	Changed func()

	mu       sync.Mutex
	byLeader map[int]*remote
}

// Serve is the tray's half of one wrapper's stream, and returns when that ends.
func (r *Registry) Serve(_ context.Context, stream io.ReadWriteCloser) {
	w := &remote{stream: stream, replies: make(chan report, 1)}
	defer close(w.replies)
	leader := 0
	defer r.update(func() {
		if r.byLeader[leader] == w {
			delete(r.byLeader, leader)
		}
	})
	for reports := json.NewDecoder(stream); ; {
		var got report
		if reports.Decode(&got) != nil {
			return
		}
		if got.ReplyTo == 0 {
			r.update(func() { leader, w.focus, r.byLeader[got.Leader] = got.Leader, got.Focus, w })
			continue
		}
		select {
		case w.replies <- got:
		default:
			return // a reply that nobody asked for
		}
	}
}

func (r *Registry) update(change func()) {
	r.mu.Lock()
	if r.byLeader == nil {
		r.byLeader = map[int]*remote{}
	}
	change()
	r.mu.Unlock()
	r.Changed()
}

// Terminal returns the wrapper's terminal that this process leads, or nil.
func (r *Registry) Terminal(leader int) screen.Terminal {
	r.mu.Lock()
	defer r.mu.Unlock()
	if w := r.byLeader[leader]; w != nil {
		return w
	}
	return nil
}

// Focus is unknown for a process that leads no wrapper's terminal.
func (r *Registry) Focus(leader int) Focus {
	r.mu.Lock()
	defer r.mu.Unlock()
	if w := r.byLeader[leader]; w != nil {
		return w.focus
	}
	return FocusUnknown
}

// remote is a wrapper as the tray sees it.
type remote struct {
	stream  io.ReadWriteCloser
	replies chan report
	focus   Focus // guarded by the registry

	asking sync.Mutex
	serial int
}

func (w *remote) Look(ctx context.Context) (screen.Screen, error) { return w.ask(ctx, request{}) }

func (w *remote) Paste(ctx context.Context, text string) error {
	_, err := w.ask(ctx, request{Paste: text})
	return err
}

func (w *remote) Press(ctx context.Context, key screen.Key) error {
	_, err := w.ask(ctx, request{Key: key})
	return err
}

// ask hangs up on a wrapper that does not reply, which dials again when it can.
func (w *remote) ask(ctx context.Context, req request) (screen.Screen, error) {
	w.asking.Lock()
	defer w.asking.Unlock()
	if err := ctx.Err(); err != nil {
		return screen.Screen{}, err
	}
	defer time.AfterFunc(replyWait, func() { _ = w.stream.Close() }).Stop()
	w.serial++
	req.ID, req.Until = w.serial, time.Now().Add(requestLife)
	if err := json.NewEncoder(w.stream).Encode(req); err != nil {
		return screen.Screen{}, err
	}
	reply := <-w.replies
	if reply.ReplyTo != req.ID || reply.Failed {
		return screen.Screen{}, errors.New("earshot run did not carry out the request")
	}
	return reply.Screen, nil
}
