package app

import "earshot/internal/cli"

func wakeCommands() cli.Wake { return cli.Wake{} }
