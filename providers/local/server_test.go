//go:build linux

package local

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/providers/local/internal/whisper"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

const ownerProgram = "owner"

// ownAServer prints the id of a running server, and waits to be killed.
func ownAServer() {
	s, err := NewRecogniser().acquire(context.Background(), os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.PID())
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

func TestTheServerDiesWithAKilledOwner(t *testing.T) {
	owner := exec.Command(selfAs(t, ownerProgram), withWhisper(t).options.ModelPath)
	out, _ := owner.StdoutPipe()
	desktop.Start(t, owner)
	var pid int
	_, err := fmt.Fscan(out, &pid)
	must.Equal(t, err, nil)
	must.Equal(t, gone(pid), false)
	must.Equal(t, owner.Process.Kill(), nil)
	desktop.Await(t, "the end of the server", func() bool { return gone(pid) })
}

func TestTheServerKeepsToItself(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "secret")
	r := withWhisper(t)
	r.setup.Language = english
	must.Contain(t, r.transcribe(sentence(t, 1)), "young man")
	pid := r.server().PID()

	must.Contain(t, procFile(t, pid, "cmdline"), "--host\x00127.0.0.1\x00")
	if env := procFile(t, pid, "environ"); strings.Contains(env, "secret") || strings.Contains(env, "HOME=") {
		t.Errorf("its environment is %q", env)
	}
	must.Contain(t, strings.Join(strings.Fields(procFile(t, pid, "limits")), " "), "core file size 0 0")
	for descriptor := range 3 {
		target, _ := os.Readlink(fmt.Sprintf("/proc/%d/fd/%d", pid, descriptor))
		must.Equal(t, target, os.DevNull)
	}
	// All that it has ever written, its log to the null device included, is less than the audio.
	var read, written int
	_, _ = fmt.Sscanf(procFile(t, pid, "io"), "rchar: %d\nwchar: %d", &read, &written)
	must.Equal(t, written > 0 && written < len(sentence(t, 1)), true)
}

func TestTheServerRunsOnlyWhileItIsWanted(t *testing.T) {
	r := scripted(t, func(asked) whisper.Result { return sure("Hello.") })
	r.recogniser.idleLimit = time.Millisecond
	must.Equal(t, r.server(), nil)

	r.dial(protocol.ModeHold)
	first := r.server()
	r.transcribe(sentence(t, 1)) // another user comes and goes
	r.hold("in a call", sentence(t, 1))
	must.Equal(t, r.final().Text, "Hello.")
	must.Equal(t, r.server(), first)
	must.Code(t, r.conn.Close(), "")
	desktop.Await(t, "the idle server's end", func() bool { return gone(first.PID()) })

	r.dial(protocol.ModeHold)
	pid := r.server().PID()
	r.recogniser.Close()
	must.Equal(t, gone(pid), true)
	_, err := r.recogniser.Provider(r.options).Dial(t.Context(), r.setup)
	must.Code(t, err, notices.RecogniserFailed)
}

func TestWhatKeepsACallFromStarting(t *testing.T) {
	r := withWhisper(t)
	dial := func(model, language string) error {
		_, err := r.recogniser.Provider(Options{ModelPath: model}).Dial(t.Context(), providers.Setup{Language: language})
		return err
	}
	must.Code(t, dial(r.options.ModelPath, "klingon"), notices.LanguageUnknown)
	must.Code(t, dial(filepath.Join(t.TempDir(), "absent"), "auto"), notices.ModelMissing)
	must.Code(t, dial(os.Args[0], "auto"), notices.RecogniserNotStarted)
	t.Setenv("PATH", "")
	t.Setenv("EARSHOT_TOOLS", t.TempDir())
	must.Code(t, dial(r.options.ModelPath, "auto"), notices.RecogniserMissing)
}
