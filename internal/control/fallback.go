package control

import (
	"context"

	"earshot/internal/view"
)

// DoOr is Do, but gives the command to offline if no tray is running.
func DoOr(ctx context.Context, cmd view.Command, offline func(context.Context, view.Command) (view.Reply, error)) (view.Reply, error) {
	reply, err := Do(ctx, cmd)
	if view.CodeOf(err) == view.NotRunning {
		return offline(ctx, cmd)
	}
	return reply, err
}
