package app

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"earshot/agents/claude"
	"earshot/agents/codex"
	"earshot/agents/gemini"
	"earshot/agents/opencode"
	"earshot/agents/setup"
	"earshot/internal/cli"
)

func setupCommands() cli.Setup { return cli.Setup{Run: setUp} }

func setUp(request cli.SetupRequest) error {
	self, err := lastingPath()
	if err != nil {
		return err
	}
	return setup.Run(setup.Options{
		Agents: []setup.Agent{setup.Claude(claude.Hooks), setup.Codex(codex.Home()), setup.Gemini(gemini.Hooks), setup.OpenCode(opencode.Plugin)},
		Only:   request.Agent, Remove: request.Remove, NoAlias: request.NoAlias,
		Earshot: self, Say: request.Say, Confirm: request.Confirm,
	})
}

// lastingPath prefers the link on PATH to the file behind it, which a package manager moves at every upgrade.
func lastingPath() (string, error) {
	self, err := os.Executable()
	link, _ := exec.LookPath("earshot")
	running, _ := os.Stat(self)
	if linked, _ := os.Stat(link); filepath.IsAbs(link) && os.SameFile(running, linked) {
		return link, nil
	}
	return self, err
}

// openSideDoors joins the agents that have an interface of their own, until ctx ends.
func (c *core) openSideDoors(ctx context.Context, offered streams) {
	notify := func(err error) { c.loop.Post(func() { c.assistant.Notify(err) }) }
	offered[opencode.Stream] = func(ctx context.Context, stream io.ReadWriteCloser) {
		opencode.Serve(ctx, stream, c.terminals.attach, notify)
	}
	go codex.Follow(ctx, codex.Home(), c.terminals.attach, notify)
}
