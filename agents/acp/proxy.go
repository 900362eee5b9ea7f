package acp

import (
	"context"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"golang.org/x/term"

	"earshot/agents/acp/internal/tracker"
	"earshot/agents/acp/internal/wire"
	"earshot/agents/link"
	"earshot/internal/notices"
)

const (
	// exitGrace is how long the agent has to exit at each step: closed input, SIGTERM, SIGKILL.
	exitGrace = 3 * time.Second
	// outputGrace is how long sessions outlive the agent, whose children may hold its output open.
	outputGrace = 300 * time.Millisecond
)

var passedSignals = []os.Signal{syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}

// ProxyOptions say what to run and where the editor and the tray are.
type ProxyOptions struct {
	Command        []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Dial           link.Dial
}

// Proxy runs the agent behind an editor on Stdin and Stdout, or as its client if Stdin is a terminal.
// It returns the agent's exit status, which is 128 plus the number of a signal that ended it.
//
// Proxy handles the process's signals itself, so ctx should not end on them: Ctrl-C must only cancel
// a turn. A read of Stdin may still be pending when it returns.
func Proxy(ctx context.Context, options ProxyOptions) (exitCode int, err error) {
	if len(options.Command) == 0 {
		return 1, notices.ACPStartFailed.Err()
	}
	if options.Stderr == nil {
		options.Stderr = io.Discard
	}
	if file, ok := options.Stdin.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return proxyForTerminal(ctx, options)
	}
	return relay{ProxyOptions: options, signals: append([]os.Signal{os.Interrupt}, passedSignals...)}.run(ctx)
}

// relay runs the agent and carries lines between it and a client.
type relay struct {
	ProxyOptions
	signals []os.Signal // passed on to the agent
	// terminal means that the client is ours: it gets events too, and the agent is kept from the keyboard.
	terminal bool
}

func (r relay) run(ctx context.Context) (int, error) {
	signals := make(chan os.Signal, len(r.signals))
	signal.Notify(signals, r.signals...)
	defer signal.Stop(signals)

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	agent, err := startProcess(ctx, r.Command, r.Stderr, r.terminal)
	if err != nil {
		return 1, notices.ACPStartFailed.Errorf("%v", err)
	}
	defer agent.release()

	toAgent, toEditor := newOutbox(agent.stdin), newOutbox(r.Stdout)
	defer toAgent.close()
	defer toEditor.close()
	tray := &link.Client{}
	t := tracker.New(filepath.Base(r.Command[0]), tracker.Outputs{
		Agent: toAgent.put, Editor: toEditor.put, Tray: tray.Publish, EditorIsConsole: r.terminal,
	})
	var linked sync.WaitGroup
	defer linked.Wait()
	linkCtx, unlink := context.WithCancel(context.WithoutCancel(ctx))
	defer unlink()
	linked.Go(func() { tray.Run(linkCtx, r.Dial, "earshot acp", os.Getpid(), t.FromTray) })

	// When either side stops talking the conversation is over, and the agent is asked to leave.
	pump := func(from io.Reader, take func([]byte), to *outbox) {
		if err := wire.ReadLines(from, func(line []byte) { take(line); to.drain() }); err != nil {
			stop(err)
		}
		t.End()
		_ = agent.stdin.Close()
		time.AfterFunc(exitGrace, func() { stop(nil) })
	}
	go pump(r.Stdin, t.FromEditor, toAgent)
	outputEnded := make(chan struct{})
	go func() {
		defer close(outputEnded)
		pump(agent.stdout, t.FromAgent, toEditor)
	}()

	for running := true; running; {
		select {
		case received := <-signals:
			_ = signalAgent(agent.cmd, received)
		case <-agent.exited:
			running = false
		}
	}
	waitAtMost(outputEnded, outputGrace)
	t.End()
	waitAtMost(outputEnded, exitGrace) // a slow editor still gets the agent's last lines
	if cause := context.Cause(ctx); notices.CodeOf(cause) == notices.ACPLineTooLong {
		return 1, cause
	}
	return agent.status(), nil
}

func waitAtMost(done <-chan struct{}, limit time.Duration) {
	select {
	case <-done:
	case <-time.After(limit):
	}
}
