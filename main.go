// Earshot is a tray program that lets you talk to your coding agent.
package main

import (
	"os"

	"earshot/internal/app"
	"earshot/internal/cli"
)

func main() {
	app.Main(func() int { return cli.Main(os.Args[1:], app.CommandLine()) })
}
