package link

import (
	"context"
	"errors"
	"sync"
	"time"

	"earshot/agents/internal/screen"
)

const (
	// keyLife keeps a wrapper that was held up from typing into a screen that nobody has checked.
	keyLife   = 2 * time.Second
	replyWait = 5 * time.Second
)

var errNotCarriedOut = errors.New("earshot run did not carry out the request")

// Terminals are those that `earshot run` offers, by the process that leads each. It is safe for concurrent use.
type Terminals struct {
	// Changed is called when a terminal comes, goes or reports its focus.
	Changed func()

	byLeader sync.Map // int → terminal
}

// terminal is a wrapper as the tray sees it.
type terminal struct {
	*peer
	focus Focus
}

func (t *Terminals) put(p *peer, focus Focus) {
	t.byLeader.Store(p.process, terminal{p, focus})
	t.Changed()
}

func (t *Terminals) remove(p *peer) {
	// The wrapper may have dialled again already.
	if known := t.find(p.process); known.peer == p && t.byLeader.CompareAndDelete(p.process, known) {
		t.Changed()
	}
}

func (t *Terminals) find(leader int) terminal {
	value, _ := t.byLeader.Load(leader)
	found, _ := value.(terminal)
	return found
}

// Terminal returns the terminal that this process leads, or nil.
func (t *Terminals) Terminal(leader int) screen.Terminal {
	if found := t.find(leader); found.peer != nil {
		return found
	}
	return nil
}

// Focus is unknown for a process that leads none of the terminals.
func (t *Terminals) Focus(leader int) Focus { return t.find(leader).focus }

func (t terminal) Look(ctx context.Context) (screen.Screen, error) { return t.ask(ctx, Look, "") }

func (t terminal) Paste(ctx context.Context, text string) error {
	_, err := t.ask(ctx, Paste, text)
	return err
}

func (t terminal) Press(ctx context.Context, key screen.Key) error {
	_, err := t.ask(ctx, Press, string(key))
	return err
}

// ask hangs up on a wrapper that does not reply, which dials again when it can.
func (t terminal) ask(ctx context.Context, op Op, text string) (screen.Screen, error) {
	if err := ctx.Err(); err != nil {
		return screen.Screen{}, err
	}
	defer time.AfterFunc(replyWait, t.hangUp).Stop()
	ctx, cancel := context.WithTimeout(ctx, keyLife)
	defer cancel()
	deadline, _ := ctx.Deadline()
	replies := make(chan Report, 1)
	select {
	case t.calls <- call{Request{Op: op, Text: text}, deadline, func() bool { return ctx.Err() != nil }, func(reply Report) { replies <- reply }}:
	case <-t.gone:
	}
	select {
	case reply := <-replies:
		if reply.Error == nil {
			return reply.Screen, nil
		}
	case <-t.gone:
	}
	return screen.Screen{}, errNotCarriedOut
}
