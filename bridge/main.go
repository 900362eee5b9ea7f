// The bridge is the part of Earshot that runs beside agents on another host, where it is installed as earshot.
// It builds without cgo into one static program.
package main

import (
	"os"

	"github.com/alecthomas/kong"

	"earshot/app/backends"
	"earshot/app/cli/agentcmd"
	"earshot/app/cli/console"
	"earshot/assets/language"
	"earshot/internal/build"
)

type grammar struct {
	agentcmd.Commands `embed:""`
	Version           versionCmd `cmd:"" help:"Show the version."`
}

type versionCmd struct{}

func (versionCmd) Run() error { return console.Print(backends.BridgeProgram + " " + build.Version()) }

func main() {
	work, args := backends.Commands(build.Version()), os.Args[1:]
	if agentcmd.RanHook(work, args) {
		return
	}
	language.Use("")
	parser := kong.Must(&grammar{}, kong.Name("earshot"), kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Description("Earshot's bridge, which lets a tray elsewhere reach the agents on this host."))
	if len(args) == 0 {
		args = []string{"--help"}
	}
	_, args = console.Route(parser.Model.Node, args)
	parsed, err := parser.Parse(args)
	parser.FatalIfErrorf(err)
	os.Exit(console.Report(parsed.Run(work)))
}
