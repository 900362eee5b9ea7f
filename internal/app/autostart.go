package app

import (
	"context"

	"earshot/assistant"
	"earshot/internal/autostart"
	"earshot/internal/view"
)

// switchAutostart runs an autostart command, and says how things stand after it.
func switchAutostart(op view.Op) (view.Reply, error) {
	var err error
	switch op {
	case view.OpAutostartOn:
		err = autostart.Enable()
	case view.OpAutostartOff:
		err = autostart.Disable()
	case view.OpAutostartStatus:
	default:
		err = view.RequestInvalid.Err()
	}
	if err != nil {
		return view.Reply{}, err
	}
	on, err := autostart.Enabled()
	if err != nil {
		return view.Reply{}, err
	}
	return view.Reply{Text: map[bool]string{true: "on", false: "off"}[on]}, nil
}

// doAutostart also brings the menu's check mark up to date, which the desktop's own settings may have left behind.
func (c *core) doAutostart(ctx context.Context, op view.Op) (view.Reply, error) {
	c.settingsMu.Lock()
	defer c.settingsMu.Unlock()
	reply, err := switchAutostart(op)
	return c.onLoop(ctx, func(done assistant.Reply) {
		if err == nil {
			c.autostart = reply.Text == "on"
		} else if op != view.OpAutostartStatus {
			c.assistant.Notify(err)
		}
		done(reply, err)
	})
}
