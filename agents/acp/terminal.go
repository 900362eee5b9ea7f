package acp

import (
	"context"
	"io"
	"os"
	"os/signal"

	"earshot/agents/acp/internal/console"
	"earshot/internal/notices"
)

// proxyForTerminal puts our own small client where the editor would be.
func proxyForTerminal(ctx context.Context, options ProxyOptions) (int, error) {
	folder, err := os.Getwd()
	if err != nil {
		return 1, notices.ACPStartFailed.Errorf("%v", err)
	}
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)

	fromClient, toRelay := io.Pipe()
	fromRelay, toClient := io.Pipe()
	client := console.Options{
		Folder: folder, Keyboard: keyboard(options.Stdin), Screen: options.Stdout, Interrupts: interrupts,
		Log: console.NewLog(options.Stderr), FromAgent: fromRelay, ToAgent: toRelay,
	}
	clientEnded := make(chan error, 1)
	go func() {
		err := console.Run(client)
		_, _ = toRelay.Close(), fromRelay.Close()
		clientEnded <- err
	}()

	options.Stdin, options.Stdout, options.Stderr = fromClient, toClient, client.Log
	status, err := relay{ProxyOptions: options, signals: passedSignals, terminal: true}.run(ctx)
	_, _ = toClient.Close(), fromClient.Close()
	clientErr := <-clientEnded
	if status != 0 {
		client.Log.ShowKept()
	}
	if err == nil && clientErr != nil {
		return max(status, 1), clientErr
	}
	return status, err
}
