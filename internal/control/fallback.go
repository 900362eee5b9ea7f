package control

import (
	"context"

	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// DoOr is Do, but gives the command to offline if no tray is running.
func DoOr(ctx context.Context, cmd protocol.Command, offline func(context.Context, protocol.Command) (protocol.Reply, error)) (protocol.Reply, error) {
	reply, err := Do(ctx, cmd)
	if notices.CodeOf(err) == notices.NotRunning {
		return offline(ctx, cmd)
	}
	return reply, err
}
