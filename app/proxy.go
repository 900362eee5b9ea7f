package app

import (
	"context"
	"io"
	"os"

	"earshot/agents/acp"
	"earshot/internal/control"
)

const acpStream = "acp"

// proxyACP runs an ACP agent on this process's standard streams and offers its sessions to the tray.
func proxyACP(ctx context.Context, command []string) (exitCode int, err error) {
	return acp.Proxy(ctx, acp.ProxyOptions{
		Command: command, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
		Dial: func(ctx context.Context) (io.ReadWriteCloser, error) { return control.OpenStream(ctx, acpStream) },
	})
}
