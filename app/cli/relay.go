package cli

import (
	"context"

	"github.com/alecthomas/kong"

	"earshot/internal/control"
	"earshot/internal/protocol"
)

// plainCmd is a command for the tray that has no arguments. Its op tag names what it sends.
type plainCmd struct{}

func (plainCmd) Run(parsed *kong.Context) error { return tell(protocol.Command{Op: taggedOp(parsed)}) }

func taggedOp(parsed *kong.Context) protocol.Op { return protocol.Op(parsed.Selected().Tag.Get("op")) }

// tell runs a command in the tray and prints its text, if it has any.
func tell(cmd protocol.Command) error { return printReply(control.Do(context.Background(), cmd)) }

// settings runs a settings command in the tray, or on the store itself if there is none.
func (app App) settings(ctx context.Context, cmd protocol.Command) (protocol.Reply, error) {
	return control.DoOr(ctx, cmd, app.Offline)
}

func (app App) doSettings(cmd protocol.Command) (protocol.Reply, error) {
	return app.settings(context.Background(), cmd)
}
