//go:build linux

package local

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/speech"
	"earshot/speech/models"
	"earshot/speech/worker"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

const ownerCommand = "own-an-engine"

// kinds are the two programs that a model can run in.
var kinds = map[string]func(testing.TB) *rig{"whisper-server": withWhisper, "worker": withWorker}

// ownAnEngine prints the id of a running engine, and waits to be killed.
func ownAnEngine(kind string) {
	path, _ := models.Path(models.Small)
	started, err := NewEngines().acquire(context.Background(), speech.Model{Path: path, WhisperCpp: kind != "worker"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(started.PID())
	time.Sleep(patience)
}

func procFile(t testing.TB, pid int, name string) string {
	t.Helper()
	data, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, name))
	must.Equal(t, err, nil)
	return string(data)
}

func gone(pid int) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return err != nil || strings.Contains(string(stat), ") Z ")
}

func TestAnEngineDiesWithAKilledOwner(t *testing.T) {
	for kind := range kinds {
		owner := exec.Command(os.Args[0], ownerCommand, kind)
		out, _ := owner.StdoutPipe()
		desktop.Start(t, owner)
		var pid int
		_, err := fmt.Fscan(out, &pid)
		must.Equal(t, err, nil)
		must.Equal(t, gone(pid), false)
		must.Equal(t, owner.Process.Kill(), nil)
		desktop.Await(t, "the end of the "+kind, func() bool { return gone(pid) })
	}
}

func TestAnEngineKeepsToItself(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "secret")
	for kind, start := range kinds {
		r := start(t)
		r.speaks(english)
		heard := r.hear(sentence(t, 1))
		must.Contain(t, heard.Text, "young man")
		must.Equal(t, heard.Unsure, false)
		pid := r.engine().PID()

		if env := procFile(t, pid, "environ"); strings.Contains(env, "secret") || strings.Contains(env, "HOME=") {
			t.Errorf("the %s's environment is %q", kind, env)
		}
		must.Contain(t, strings.Join(strings.Fields(procFile(t, pid, "limits")), " "), "core file size 0 0")
		// All that it has ever written, its log to the null device included, is less than the audio.
		var read, written int
		_, _ = fmt.Sscanf(procFile(t, pid, "io"), "rchar: %d\nwchar: %d", &read, &written)
		must.Equal(t, written > 0 && written < len(sentence(t, 1)), true)

		open := descriptors(pid)
		must.Equal(t, open[2], os.DevNull)
		if kind == "worker" {
			must.Equal(t, slices.ContainsFunc(open, func(target string) bool { return strings.HasPrefix(target, "socket:") }), false)
		} else {
			must.Contain(t, procFile(t, pid, "cmdline"), "--host\x00127.0.0.1\x00")
			must.Equal(t, open[:2], []string{os.DevNull, os.DevNull})
		}
	}
}

func descriptors(pid int) (targets []string) {
	for descriptor := range 64 {
		target, _ := os.Readlink(fmt.Sprintf("/proc/%d/fd/%d", pid, descriptor))
		targets = append(targets, target)
	}
	return targets
}

func TestAnEngineRunsOnlyWhileItIsWanted(t *testing.T) {
	r := withWorker(t)
	r.engines.idleLimit = time.Millisecond
	must.Equal(t, r.engine(), nil)

	r.dial(protocol.ModeHold)
	first := r.engine()
	r.transcribe(silence(time.Second)) // another user comes and goes
	must.Equal(t, r.engine(), first)
	must.Equal(t, first.users, 1)
	must.Code(t, r.conn.Close(), "")
	desktop.Await(t, "the idle engine's end", func() bool { return closed(first.Exited()) })
	must.Equal(t, gone(first.PID()), true)

	r.dial(protocol.ModeHold)
	pid := r.engine().PID()
	r.engines.Close()
	must.Equal(t, gone(pid), true)
	must.Code(t, r.tryDial(), notices.RecogniserFailed)
}

func (r *rig) tryDial() error {
	conn, err := r.engines.Provider(r.options).Dial(r.Context(), providers.Setup{})
	if err == nil {
		err = conn.Close()
	}
	return err
}

func TestAKilledWorkerEndsTheCallAndTheNextStartsAnother(t *testing.T) {
	r := withWorker(t)
	r.dial(protocol.ModeHold)
	must.Equal(t, syscall.Kill(r.engine().PID(), syscall.SIGKILL), nil)
	r.mustClose(notices.RecogniserFailed)
	must.Code(t, r.tryDial(), "")
}

func TestAnOldWhisperServerIsPassedOver(t *testing.T) {
	folder := t.TempDir()
	must.Equal(t, os.WriteFile(filepath.Join(folder, "whisper-server"), []byte("#!/bin/sh\necho '-fa, --flash-attn'\n"), 0o700), nil)
	t.Setenv("PATH", folder)
	r := newRig(t, smallModel(t))
	must.Code(t, r.tryDial(), "")
	must.Contain(t, procFile(t, r.engine().PID(), "cmdline"), worker.Command)
}

func TestWhatKeepsACallFromStarting(t *testing.T) {
	small := smallModel(t)
	dial := func(model speech.Model, languages ...string) error {
		r := newRig(t, model)
		r.speaks(languages...)
		return r.tryDial()
	}
	must.Code(t, dial(small, "klingon"), notices.LanguageUnknown)
	must.Code(t, dial(speech.Model{Path: small.Path, Languages: []string{english}}, "ja"), notices.ModelMissing)
	must.Code(t, dial(speech.Model{Path: filepath.Join(t.TempDir(), "absent")}), notices.ModelMissing)
	must.Code(t, dial(speech.Model{Path: os.Args[0]}), notices.RecogniserNotStarted)
	must.Code(t, dial(speech.Model{Path: os.Args[0], WhisperCpp: true}), notices.RecogniserNotStarted)
	t.Setenv("PATH", "")
	t.Setenv("EARSHOT_TOOLS", t.TempDir())
	must.Code(t, dial(small), notices.RecogniserMissing)
}
