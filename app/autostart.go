package app

import (
	"context"

	"earshot/assistant"
	"earshot/internal/desktop/autostart"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// switchAutostart runs an autostart command, and says how things stand after it.
func switchAutostart(op protocol.Op) (protocol.Reply, error) {
	var err error
	switch op {
	case protocol.OpAutostartOn:
		err = autostart.Enable()
	case protocol.OpAutostartOff:
		err = autostart.Disable()
	case protocol.OpAutostartStatus:
	default:
		err = notices.RequestInvalid.Err()
	}
	if err != nil {
		return protocol.Reply{}, err
	}
	on, err := autostart.Enabled()
	if err != nil {
		return protocol.Reply{}, err
	}
	if on {
		return protocol.Reply{Text: "on"}, nil
	}
	return protocol.Reply{Text: "off"}, nil
}

// doAutostart also brings the menu's check mark up to date, since the desktop's own settings can change autostart too.
func (c *core) doAutostart(ctx context.Context, op protocol.Op) (protocol.Reply, error) {
	c.autostartMu.Lock()
	defer c.autostartMu.Unlock()
	reply, err := switchAutostart(op)
	return c.onLoop(ctx, func(done assistant.Reply) {
		if err == nil {
			c.autostart = reply.Text == "on"
		} else if op != protocol.OpAutostartStatus {
			c.assistant.Notify(notices.Of(err))
		}
		done(reply, err)
	})
}
