// Earshot is a tray program that lets you talk to your coding agent.
package main

import (
	"os"

	"earshot/app"
	"earshot/app/cli"
)

func main() {
	app.Main(func() int { return cli.Main(os.Args[1:], app.CommandLine()) })
}
