package backends

import (
	"context"
	"io"
	"os"

	"earshot/agents/acp"
	"earshot/agents/claude"
	"earshot/agents/link"
	"earshot/agents/terminal"
	"earshot/agents/terminal/wrapper"
	"earshot/app/cli/agentcmd"
	"earshot/internal/control"
)

// Commands is the work of the commands that run beside an agent. build is that of link.Greeting.
func Commands(build string) agentcmd.Work {
	return agentcmd.Work{
		ProxyACP: proxyACP, Hook: hook, Setup: SetUp, Relay: relay,
		Run:         func(command []string) (int, error) { return wrapper.Run(command, dialTray) },
		ServeBridge: func() error { return serveBridge(build) },
	}
}

// dialTray reaches this user's tray, or the bridge that stands in for it.
func dialTray(ctx context.Context) (io.ReadWriteCloser, error) {
	return control.OpenStream(ctx, link.Stream)
}

func hook(name string) {
	if name == claude.RelayName {
		terminal.Relay(dialTray, os.Stdin, os.Stdout)
	} else if agent, known := hooked[name]; known {
		terminal.Hook(agent, os.Stdin, os.Stdout)
	}
}

// proxyACP runs an ACP agent on this process's standard streams and offers its sessions to the tray.
func proxyACP(ctx context.Context, command []string) (exitCode int, err error) {
	return acp.Proxy(ctx, acp.ProxyOptions{
		Command: command, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Dial: dialTray,
	})
}
