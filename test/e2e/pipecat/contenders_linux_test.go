package pipecat_test

import (
	"encoding/json"
	"net"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
)

// contender is a client of the server, with one choice of settings.
type contender struct {
	command func() *exec.Cmd
	// startCall is nil for a program that calls as it starts.
	startCall func(*testing.B)
}

func (r *rig) tray(echoCancellation string) contender {
	return contender{startCall: r.pressCall, command: func() *exec.Cmd {
		r.earshot.Set("audio.echo_cancellation", echoCancellation)
		return r.earshot.Command()
	}}
}

// pressCall starts a hands-free call as soon as the tray listens. Program.Start would poll too slowly, and add a watcher's cost.
func (r *rig) pressCall(b *testing.B) {
	for deadline := time.Now().Add(desktop.Patience); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		conn, err := net.Dial("unix", filepath.Join(r.earshot.Folder, "earshot", "control.sock"))
		if err != nil {
			continue
		}
		defer conn.Close()
		var reply struct{ Error notices.Error }
		if err = json.NewEncoder(conn).Encode(protocol.Command{Op: protocol.OpCallStart}); err == nil {
			err = json.NewDecoder(conn).Decode(&reply)
		}
		if err != nil || reply.Error.Code != "" {
			b.Fatalf("starting the call: %v %s", err, reply.Error.Code)
		}
		return
	}
	b.Fatal("the tray never listened")
}

// pipecat has the sound server buffer that many milliseconds, and writes as many whole 10 ms at once as fit.
func (r *rig) pipecat(milliseconds int) contender {
	python := filepath.Join(desktop.Tools(), "peer", "venv", "bin", "python")
	return contender{command: func() *exec.Cmd {
		cmd := r.command(python, "testdata/client.py", r.server.Binding.Account.Endpoint, strconv.Itoa(milliseconds/10))
		cmd.Env = append(cmd.Env, "LOGURU_LEVEL=ERROR", "PULSE_LATENCY_MSEC="+strconv.Itoa(milliseconds))
		return cmd
	}}
}

func buildFloor(b *testing.B) string {
	path := filepath.Join(b.TempDir(), "floor")
	desktop.Run(b, "go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "./floor")
	return path
}

func (r *rig) floor(path string, flags ...string) contender {
	return contender{command: func() *exec.Cmd {
		return r.command(path, append(flags, "-endpoint", r.server.Binding.Account.Endpoint)...)
	}}
}
