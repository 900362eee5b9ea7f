// Package fronttest is a core for tests of the tray and the overlay: it publishes what it is told and records commands.
package fronttest

import (
	"context"
	"reflect"
	"testing"
	"time"

	"earshot/internal/protocol"
)

const patience = time.Minute

// Core serves one watcher.
type Core struct {
	snapshots chan protocol.Snapshot
	commands  chan protocol.Command
}

// NewCore returns a Core with nothing published.
func NewCore() *Core {
	return &Core{snapshots: make(chan protocol.Snapshot), commands: make(chan protocol.Command, 64)}
}

// Publish returns once the watcher has taken the snapshot.
func (c *Core) Publish(s protocol.Snapshot) { c.snapshots <- s }

// Watch implements protocol.Core.
func (c *Core) Watch(context.Context) <-chan protocol.Snapshot { return c.snapshots }

// Do records cmd. A send never finishes, as if its agent were slow.
func (c *Core) Do(ctx context.Context, cmd protocol.Command) (protocol.Reply, error) {
	c.commands <- cmd
	if cmd.Op == protocol.OpDraftSend {
		<-ctx.Done()
	}
	return protocol.Reply{}, nil
}

// Expect fails the test unless the next command is want.
func (c *Core) Expect(t testing.TB, want protocol.Command) {
	t.Helper()
	select {
	case got := <-c.commands:
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	case <-time.After(patience):
		t.Fatalf("no command came, want %+v", want)
	}
}

// ExpectNone fails the test if a command is waiting.
func (c *Core) ExpectNone(t testing.TB) {
	t.Helper()
	if len(c.commands) > 0 {
		t.Fatalf("unexpected %+v", <-c.commands)
	}
}
