package app

import (
	"context"
	"strings"

	"earshot/assistant"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// Watch delivers the current snapshot and then each new one, until ctx ends.
func (c *core) Watch(ctx context.Context) <-chan protocol.Snapshot { return c.snapshots.Watch(ctx) }

// Do takes a front end's command to the part that runs it.
func (c *core) Do(ctx context.Context, cmd protocol.Command) (protocol.Reply, error) {
	switch group, _, _ := strings.Cut(string(cmd.Op), "."); {
	case cmd.Op == protocol.OpStatus:
		return protocol.Reply{Snapshot: new(c.snapshots.Current())}, nil
	case cmd.Op == protocol.OpQuit:
		c.quit()
		return protocol.Reply{}, nil
	case cmd.Op == protocol.OpPanelOpen || cmd.Op == protocol.OpPanelAddress || cmd.Op == protocol.OpDraftEdit:
		return c.openPanel(ctx, cmd)
	case group == "autostart":
		return c.doAutostart(ctx, cmd.Op)
	case group == "remote":
		return c.doRemote(ctx, cmd)
	case group == "binding" || group == "config":
		return c.settings.Do(ctx, cmd)
	}
	return c.onLoop(ctx, func(reply assistant.Reply) { c.policy.Do(ctx, cmd, reply) })
}

// onLoop waits for a task's reply, and for the snapshot that shows its effect.
func (c *core) onLoop(ctx context.Context, task func(assistant.Reply)) (protocol.Reply, error) {
	var reply protocol.Reply
	var err error
	replied, shown := make(chan struct{}), make(chan struct{})
	c.loop.Post(func() {
		task(func(r protocol.Reply, e error) {
			reply, err = r, e
			close(replied)
		})
	})
	wait := func(done <-chan struct{}) bool {
		select {
		case <-done:
			return true
		case <-ctx.Done():
		case <-c.loop.Stopped():
		}
		return false
	}
	if !wait(replied) {
		return protocol.Reply{}, notices.ControlLost.Err()
	}
	c.loop.Post(func() { close(shown) })
	wait(shown)
	return reply, err
}
