package cli

import (
	"context"

	"github.com/alecthomas/kong"

	"earshot/internal/control"
	"earshot/internal/protocol"
)

type autostartCmd struct {
	On     autostartOpCmd `cmd:"" op:"autostart.on" help:"Start this copy of Earshot when you log in."`
	Off    autostartOpCmd `cmd:"" op:"autostart.off" help:"Do not start it when you log in."`
	Status autostartOpCmd `cmd:"" op:"autostart.status" help:"Print on or off."`
}

type autostartOpCmd struct{}

// Run does the work itself, because the running tray may be another copy of the program.
func (autostartOpCmd) Run(app App, parsed *kong.Context) error {
	reply, err := app.Autostart(taggedOp(parsed))
	_, _ = control.Do(context.Background(), protocol.Command{Op: protocol.OpAutostartStatus}) // for the menu, if there is one
	return printReply(reply, err)
}
