// Package agentcmd has the commands that run beside an agent, in earshot and in its bridge alike.
package agentcmd

import (
	"context"
	"os"
	"strings"

	"earshot/app/cli/console"
	"earshot/internal/notices"
)

// Work is what the Commands do.
type Work struct {
	ProxyACP func(ctx context.Context, command []string) (exitCode int, err error)
	Run      func(command []string) (exitCode int, err error)
	// Hook ignores an agent that it does not know.
	Hook  func(agent string)
	Setup func(SetupRequest) error
	// Relay joins standard input and output to the process that runs ServeBridge, and starts that if need be.
	Relay, ServeBridge func() error
}

// Commands is part of a kong grammar.
type Commands struct {
	ACP    acpCmd    `cmd:"" name:"acp" verbatim:"" help:"Sit between an editor and its ACP agent: earshot acp -- AGENT..."`
	Wrap   runCmd    `cmd:"" name:"run" verbatim:"" help:"Run a terminal agent so that Earshot can reach it: earshot run -- AGENT..."`
	Hook   hookCmd   `cmd:"" verbatim:"" help:"Pass an agent's event on. Agents call this, once earshot setup has asked them to."`
	Setup  setupCmd  `cmd:"" help:"Connect the installed agents to Earshot, by editing their settings."`
	Bridge bridgeCmd `cmd:"" help:"Offer this host's agents to a tray elsewhere. That tray calls this, after earshot remote add."`
}

type agentArgs struct {
	Agent []string `arg:"" complete:":program" help:"The agent's program and its arguments."`
}

// asAgent exits as the agent did.
func asAgent(status int, err error) error {
	if err != nil {
		return err
	}
	return console.ExitStatus(status)
}

type acpCmd struct{ agentArgs }

// Run leaves signals and standard output to the proxy.
func (c acpCmd) Run(work Work) error { return asAgent(work.ProxyACP(context.Background(), c.Agent)) }

type runCmd struct{ agentArgs }

func (c runCmd) Run(work Work) error { return asAgent(work.Run(c.Agent)) }

// hookCmd takes any arguments, because to an agent the exit status of bad usage means "block this".
type hookCmd struct {
	Agent string   `arg:"" optional:"" help:"claude or gemini."`
	Rest  []string `arg:"" optional:"" help:"Ignored."`
}

func (c hookCmd) Run(work Work) error {
	work.Hook(c.Agent)
	return nil
}

// RanHook runs a plain `earshot hook AGENT`. An agent waits for every hook, and building a parser would be a third of that time.
func RanHook(work Work, args []string) bool {
	if len(args) != 2 || args[0] != "hook" || strings.HasPrefix(args[1], "-") {
		return false
	}
	work.Hook(args[1])
	return true
}

type bridgeCmd struct {
	Serve bool `hidden:""`
}

func (c bridgeCmd) Run(work Work) error {
	switch {
	case c.Serve:
		return work.ServeBridge()
	case console.IsTerminal(os.Stdin): // which would echo each request, and cut a long one
		return notices.BridgeInTerminal.Err()
	}
	return work.Relay()
}
