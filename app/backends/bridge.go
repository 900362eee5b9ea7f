package backends

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"earshot/agents/link"
	"earshot/agents/remote/bridge"
	"earshot/internal/control"
	"earshot/internal/notices"
	"earshot/internal/platform/paths"
	"earshot/internal/protocol"
)

// BridgeProgram begins the version of a program that is only a bridge, and so may be replaced.
const BridgeProgram = link.BridgeProgram

// `earshot bridge` is two processes: a relay that lives as long as its link, and the bridge itself,
// which holds this user's control socket as a tray would.
const (
	bridgeStream = "bridge"
	startWait    = 10 * time.Second
	startPause   = 20 * time.Millisecond
)

func relay() error {
	stream, err := reachBridge()
	if err != nil {
		return err
	}
	defer stream.Close()
	fmt.Println() // a login script may have left a line open
	go func() {
		_, _ = io.Copy(stream, os.Stdin)
		_ = stream.Close()
	}()
	_, _ = io.Copy(os.Stdout, stream)
	return nil
}

func reachBridge() (io.ReadWriteCloser, error) {
	ctx, cancel := context.WithTimeout(context.Background(), startWait)
	defer cancel()
	if _, err := control.Do(ctx, protocol.Command{Op: protocol.OpStatus, ID: programStamp()}); err == nil {
		return nil, notices.BridgeBesideTray.Err()
	}
	var exited <-chan struct{}
	for ; ; time.Sleep(startPause) {
		stream, err := control.OpenStream(ctx, bridgeStream)
		if code := notices.CodeOf(err); code != notices.NotRunning && code != notices.ControlLost || ctx.Err() != nil {
			return stream, err
		}
		select {
		case <-exited: // the one before it still held the socket
			exited = nil
		default:
		}
		if exited == nil {
			exited, err = startBridge()
			if err != nil {
				return nil, err
			}
		}
	}
}

func startBridge() (exited <-chan struct{}, err error) {
	if _, err := paths.MakeRuntime(); err != nil { // the bridge would have nobody to tell
		return nil, notices.ControlUnusable.Errorf("%v", err)
	}
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(program, "bridge", "--serve")
	cmd.Dir, cmd.SysProcAttr = string(os.PathSeparator), detached()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	done := make(chan struct{})
	go func() {
		_ = cmd.Wait()
		close(done)
	}()
	return done, nil
}

// programStamp differs once the program has been replaced.
func programStamp() string {
	program, _ := os.Executable()
	info, err := os.Stat(program)
	if err != nil {
		return program
	}
	return fmt.Sprint(program, info.Size(), info.ModTime().UnixNano())
}

func serveBridge(build string) error {
	server, err := control.Listen()
	if err != nil {
		return err
	}
	defer server.Close()
	ctx, quit := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer quit()
	wrappers := &link.Terminals{}
	b := bridge.New(ctx, wrappers, build)
	// What a notice would tell, the session's being copy-only shows.
	offered := Start(ctx, Listener{Attach: b.Attach, Notify: func(error) {}, Wrappers: wrappers, Moved: b.Moved})
	offered[bridgeStream] = b.Serve
	go func() {
		b.Wait()
		quit()
	}()
	return server.Serve(ctx, noTray{programStamp(), quit}, offered)
}

// noTray answers every command as if nothing were running. It gives way to a tray that starts here, and to a newer bridge.
type noTray struct {
	stamp string
	quit  func()
}

func (n noTray) Do(_ context.Context, cmd protocol.Command) (protocol.Reply, error) {
	if cmd.Op == protocol.OpShow || cmd.Op == protocol.OpStatus && cmd.ID != "" && cmd.ID != n.stamp {
		n.quit()
	}
	return protocol.Reply{}, notices.NotRunning.Err()
}

func (noTray) Watch(context.Context) <-chan protocol.Snapshot {
	none := make(chan protocol.Snapshot)
	close(none)
	return none
}
