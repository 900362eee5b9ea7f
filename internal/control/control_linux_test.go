package control

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"earshot/internal/notices"
	"earshot/internal/platform/paths"
	"earshot/internal/protocol"
)

const holderVariable = "EARSHOT_TEST_HOLD_INSTANCE"

func TestMain(m *testing.M) {
	if os.Getenv(holderVariable) != "" {
		server, err := Listen()
		fmt.Println(err)
		_, _ = io.Copy(io.Discard, os.Stdin)
		_ = server.Close()
		return
	}
	goleak.VerifyTestMain(m)
}

// core echoes text, and has its watchers read from snapshots.
type core struct {
	quit      context.CancelFunc
	snapshots chan protocol.Snapshot
	entered   chan struct{} // told when a say begins, which lasts until it is cancelled
}

func (c core) Do(ctx context.Context, cmd protocol.Command) (protocol.Reply, error) {
	switch cmd.Op {
	case protocol.OpQuit:
		c.quit()
	case protocol.OpSay:
		c.entered <- struct{}{}
		<-ctx.Done()
	case protocol.OpDraftSend:
		return protocol.Reply{}, &notices.Error{Code: notices.AgentGone, Detail: "shown", Cause: errors.New("for the log")}
	}
	return protocol.Reply{Text: cmd.Text}, ctx.Err()
}

func (c core) Watch(ctx context.Context) <-chan protocol.Snapshot {
	context.AfterFunc(ctx, func() { close(c.snapshots) })
	return c.snapshots
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantCode(t *testing.T, err error, code notices.Code) {
	t.Helper()
	if notices.CodeOf(err) != code {
		t.Errorf("got %v, want %s", err, code)
	}
}

// privateRuntime avoids t.TempDir, whose name can be too long for a socket.
func privateRuntime(t *testing.T) {
	dir, err := os.MkdirTemp("", "control")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	t.Setenv("XDG_RUNTIME_DIR", dir)
}

// serve runs a server as the tray does: it closes as soon as the core has quit.
func serve(t *testing.T) core {
	privateRuntime(t)
	server, err := Listen()
	must(t, err)
	ctx, quit := context.WithCancel(t.Context())
	c := core{quit, make(chan protocol.Snapshot, 10), make(chan struct{}, 1)}
	var running sync.WaitGroup
	running.Go(func() {
		wantCode(t, server.Serve(ctx, c, map[string]func(context.Context, io.ReadWriteCloser){
			"echo": func(_ context.Context, stream io.ReadWriteCloser) {
				_, _ = io.WriteString(stream, "hello ")
				_, _ = io.Copy(stream, stream)
			},
		}), "")
	})
	running.Go(func() {
		<-ctx.Done()
		wantCode(t, server.Close(), "")
	})
	t.Cleanup(running.Wait)
	return c
}

// exchange sends raw bytes as a script would, and returns all that comes back.
func exchange(t *testing.T, text string) string {
	conn, err := dial(t.Context())
	must(t, err)
	defer conn.Close()
	_, _ = io.WriteString(conn, text)
	_ = conn.(*net.UnixConn).CloseWrite()
	got, _ := io.ReadAll(conn)
	return string(got)
}

func TestCommandsAndErrorsCross(t *testing.T) {
	serve(t)
	text := strings.Repeat("界\x1b\n<", 6000)
	reply, err := Do(t.Context(), protocol.Command{Op: protocol.OpDraftSet, Text: text})
	if err != nil || reply.Text != text {
		t.Errorf("got %d bytes, %v", len(reply.Text), err)
	}
	_, err = Do(t.Context(), protocol.Command{Op: protocol.OpDraftSend})
	if got := notices.AsError(err); *got != (notices.Error{Code: notices.AgentGone, Detail: "shown"}) {
		t.Errorf("got %#v", got)
	}
	_, err = Do(t.Context(), protocol.Command{Op: protocol.OpDraftSet, Text: strings.Repeat("a", maxRequest)})
	wantCode(t, err, notices.InputInvalid)
}

func TestRawRequests(t *testing.T) {
	serve(t)
	for line, want := range map[string]string{
		`{"op":"draft.set","text":"hi"}`:      `{"text":"hi"}` + "\n",
		`{"stream":"echo"}` + "\nearly bytes": "{}\nhello early bytes",
		`{"stream":"other"}` + "\n":           string(notices.RequestInvalid),
		"status\n":                            string(notices.RequestInvalid),
		strings.Repeat("a", 2*maxRequest):     string(notices.InputInvalid),
	} {
		if got := exchange(t, line); !strings.Contains(got, want) {
			t.Errorf("%.40q: got %q, want %q", line, got, want)
		}
	}
}

func TestStreamKeepsItsFirstBytesAndEndsWithTheServer(t *testing.T) {
	c := serve(t)
	opening, cancel := context.WithCancel(t.Context())
	stream, err := OpenStream(opening, "echo")
	cancel()
	must(t, err)
	defer stream.Close()
	_, _ = io.WriteString(stream, "there\n")
	if got, err := bufio.NewReader(stream).ReadString('\n'); got != "hello there\n" {
		t.Errorf("got %q, %v", got, err)
	}
	c.quit()
	if _, err := stream.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
}

func TestWatchSkipsWhatJSONDoesNotShow(t *testing.T) {
	c := serve(t)
	c.snapshots <- protocol.Snapshot{Draft: protocol.Draft{Revision: 1}}
	c.snapshots <- protocol.Snapshot{Draft: protocol.Draft{Revision: 1}, Call: protocol.Call{Level: 0.5}}
	c.snapshots <- protocol.Snapshot{Draft: protocol.Draft{Revision: 2}}
	var seen []uint64
	err := Watch(t.Context(), func(s protocol.Snapshot) error {
		seen = append(seen, s.Draft.Revision)
		if s.Draft.Revision == 2 {
			c.quit()
		}
		return nil
	})
	wantCode(t, err, notices.NotRunning)
	if !slices.Equal(seen, []uint64{1, 2}) {
		t.Errorf("saw %v", seen)
	}
}

func TestAWatcherThatLeavesIsDropped(t *testing.T) {
	c := serve(t)
	c.snapshots <- protocol.Snapshot{}
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	if err := Watch(ctx, func(protocol.Snapshot) error { leave(); return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	<-c.snapshots // closed once the server has ended its watch
}

func TestQuitIsAnsweredAndFreesTheInstance(t *testing.T) {
	c := serve(t)
	silent, err := dial(t.Context())
	must(t, err)
	defer silent.Close()
	var slow sync.WaitGroup
	defer slow.Wait()
	slow.Go(func() {
		_, err := Do(t.Context(), protocol.Command{Op: protocol.OpSay})
		wantCode(t, err, notices.ControlLost)
	})
	<-c.entered

	_, err = Do(t.Context(), protocol.Command{Op: protocol.OpQuit})
	must(t, err)
	_, err = Do(t.Context(), protocol.Command{Op: protocol.OpStatus})
	wantCode(t, err, notices.NotRunning)
	next, err := Listen()
	must(t, err)
	must(t, next.Close())
}

func TestOneOfManyTakesOverFromAKilledInstance(t *testing.T) {
	privateRuntime(t)
	holder := exec.Command(os.Args[0])
	holder.Env = append(os.Environ(), holderVariable+"=1")
	_, _ = holder.StdinPipe()
	out, _ := holder.StdoutPipe()
	must(t, holder.Start())
	if line, _ := bufio.NewReader(out).ReadString('\n'); line != "<nil>\n" {
		t.Errorf("the holder said %q", line)
	}
	_, err := Listen()
	wantCode(t, err, notices.AlreadyRunning)
	must(t, holder.Process.Kill())
	_ = holder.Wait()
	_, err = Do(t.Context(), protocol.Command{Op: protocol.OpStatus})
	wantCode(t, err, notices.NotRunning)

	winners := make(chan *Server, 16)
	var racers sync.WaitGroup
	for range cap(winners) {
		racers.Go(func() {
			if server, err := Listen(); notices.CodeOf(err) != notices.AlreadyRunning {
				winners <- server
			}
		})
	}
	racers.Wait()
	if len(winners) != 1 {
		t.Fatalf("%d instances", len(winners))
	}
	defer (<-winners).Close()
	conn, err := dial(t.Context())
	must(t, err)
	must(t, conn.Close())
}

func TestOnlyTheOwnerIsTrusted(t *testing.T) {
	serve(t)
	info, err := os.Stat(filepath.Join(paths.Runtime(), socketName))
	if err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v", info, err)
	}
	conn, err := dial(t.Context())
	must(t, err)
	defer conn.Close()
	if checkPeerIs(conn, os.Geteuid()+1) == nil {
		t.Error("the peer passed for another user")
	}
}

func TestAnUnsafeFolderIsRefused(t *testing.T) {
	for name, prepare := range map[string]func() error{
		"open to others": func() error { return errors.Join(os.Mkdir(paths.Runtime(), 0o700), os.Chmod(paths.Runtime(), 0o777)) },
		"a link":         func() error { return os.Symlink(".", paths.Runtime()) },
	} {
		t.Run(name, func(t *testing.T) {
			privateRuntime(t)
			must(t, prepare())
			_, err := Listen()
			wantCode(t, err, notices.ControlUnusable)
			_, err = Do(t.Context(), protocol.Command{Op: protocol.OpStatus})
			wantCode(t, err, notices.ControlUnusable)
		})
	}
}

func TestTooManyClientsAreToldSo(t *testing.T) {
	serve(t)
	for range maxClients {
		silent, err := dial(t.Context())
		must(t, err)
		defer silent.Close()
	}
	_, err := Do(t.Context(), protocol.Command{Op: protocol.OpStatus})
	wantCode(t, err, notices.ControlBusy)
}

func TestStreamsNeverLockCommandsOut(t *testing.T) {
	serve(t)
	for range maxStreams {
		stream, err := OpenStream(t.Context(), "echo")
		must(t, err)
		defer stream.Close()
	}
	_, err := OpenStream(t.Context(), "echo")
	wantCode(t, err, notices.ControlBusy)
	_, err = Do(t.Context(), protocol.Command{Op: protocol.OpStatus})
	must(t, err)
}
