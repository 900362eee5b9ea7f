package app

import (
	"context"

	"earshot/internal/cli"
)

func setupCommands() cli.Setup { return cli.Setup{} }

// openSideDoors joins the agents that have an interface of their own, until ctx ends.
func (c *core) openSideDoors(context.Context, streams) {}
