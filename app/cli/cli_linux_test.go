package cli_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"earshot/app/cli"
	"earshot/app/cli/agentcmd"
	"earshot/internal/control"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/store"
	"earshot/test/testkit/desktop"
)

// The scripts run the real command line and socket, in front of a recorder.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"earshot": func() {
		os.Exit(cli.Main(os.Args[1:], cli.App{
			ChooseLanguage: func() { _ = os.WriteFile("language.chosen", nil, 0o600) },
			Run:            runTray,
			Offline:        (&recorder{log: "offline.log"}).Do,
			Transcribe: func(_ context.Context, _ store.Settings, wav io.Reader) (providers.Transcript, error) {
				text, err := io.ReadAll(wav)
				return providers.Transcript{Text: string(text)}, err
			},
			Agents: agentcmd.Work{ProxyACP: func(_ context.Context, command []string) (int, error) {
				fmt.Printf("%q\n", command)
				return len(command), nil
			}},
		}))
	}})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "../../testdata/scripts",
		Setup: func(env *testscript.Env) error {
			runtime, err := os.MkdirTemp("", "cli") // the work folder's name may be too long for a socket
			env.Defer(func() { _ = os.RemoveAll(runtime) })
			env.Setenv("XDG_RUNTIME_DIR", runtime)
			env.Setenv("EARSHOT_MODELS", env.WorkDir+"/models")
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// exits STATUS PROGRAM ARG...
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				status := 0
				if exit, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); ok {
					status = exit.ExitCode()
				}
				if strconv.Itoa(status) != args[0] {
					ts.Fatalf("exit status %d", status)
				}
			},
			// await FILE TEXT
			"await": func(ts *testscript.TestScript, _ bool, args []string) {
				desktop.Await(t, args[1], func() bool {
					text, _ := os.ReadFile(ts.MkAbs(args[0]))
					return strings.Contains(string(text), args[1])
				})
			},
		},
	})
}

func runTray(ctx context.Context) error {
	server, err := control.Listen()
	if err != nil {
		return err
	}
	defer server.Close()
	ctx, quit := context.WithCancel(ctx)
	defer quit()
	core := &recorder{log: "tray.log", quit: quit}
	if saved, err := os.ReadFile("snapshot.json"); err == nil {
		if err := json.Unmarshal(saved, &core.snapshot); err != nil {
			return err
		}
	}
	if err := os.WriteFile("tray.state", []byte("ready"), 0o600); err != nil {
		return err
	}
	return server.Serve(ctx, core, nil)
}

// recorder appends each command to its log. It keeps a draft, and its agent has gone.
type recorder struct {
	log      string
	quit     func()
	mu       sync.Mutex
	snapshot protocol.Snapshot
}

func (r *recorder) Do(_ context.Context, cmd protocol.Command) (protocol.Reply, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	log, err := os.OpenFile(r.log, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return protocol.Reply{}, err
	}
	defer log.Close()
	reply := protocol.Reply{Snapshot: new(r.snapshot)}
	switch cmd.Op {
	case protocol.OpQuit:
		r.quit()
	case protocol.OpDraftSet:
		r.snapshot.Draft.Text = cmd.Text
	case protocol.OpDraftSend:
		return protocol.Reply{}, notices.AgentGone.Errorf("agent\x1b[2J")
	case protocol.OpConfigGet:
		reply.Text = "value of " + cmd.ID
	case protocol.OpConfigList:
		reply.Settings = []protocol.Setting{{Key: "live", Value: "off", Help: "Cloud calls"}}
	case protocol.OpBindingList:
		reply.Bindings = []protocol.Binding{{Name: "local", Provider: "local", Active: true}, {Name: "work", Provider: "openai", KeyEnv: "KEY"}}
	}
	return reply, json.NewEncoder(log).Encode(cmd)
}

func (r *recorder) Watch(ctx context.Context) <-chan protocol.Snapshot {
	r.mu.Lock()
	defer r.mu.Unlock()
	snapshots := make(chan protocol.Snapshot, 1)
	snapshots <- r.snapshot
	context.AfterFunc(ctx, func() { close(snapshots) })
	return snapshots
}
