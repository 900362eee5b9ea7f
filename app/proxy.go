package app

import (
	"context"
	"io"
	"os"

	"earshot/agents/acp"
	"earshot/agents/link"
	"earshot/internal/control"
)

func dialTray(ctx context.Context) (io.ReadWriteCloser, error) {
	return control.OpenStream(ctx, link.Stream)
}

// proxyACP runs an ACP agent on this process's standard streams and offers its sessions to the tray.
func proxyACP(ctx context.Context, command []string) (exitCode int, err error) {
	return acp.Proxy(ctx, acp.ProxyOptions{
		Command: command, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Dial: dialTray,
	})
}
