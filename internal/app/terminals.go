package app

import (
	"context"

	"earshot/agents"
	"earshot/internal/cli"
)

func terminalCommands() cli.Terminals { return cli.Terminals{} }

// terminals follows the sessions that run in terminals, and which of them is in front.
type terminals struct{ core *core }

func (t *terminals) attach(session agents.Session) { t.core.assistant.Attach(session) }

// start begins work that ends with ctx, and adds its control-socket streams.
func (t *terminals) start(context.Context, streams) {}
