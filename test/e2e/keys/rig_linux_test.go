// Package keys_test presses real keys at the real binary. Its tests take turns, because a desktop has one keyboard.
package keys_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"earshot/internal/protocol"
	"earshot/test/testkit/chromium"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

func TestMain(m *testing.M) {
	chromium.OnScreen = true
	desktop.Main(m)
}

type user struct {
	*program.Program
	*desktop.Hands
	t testing.TB
}

func withTalkKey(t testing.TB, key string) *user {
	u := &user{program.New(t), desktop.NewHands(t), t}
	u.Set("hotkey.talk", key)
	u.StopRepeats()
	return u
}

func listening(s protocol.Snapshot) bool { return s.Call.Listening }

func activate(t testing.TB, search ...string) (window string) {
	window = desktop.AwaitWindow(t, search...)
	desktop.Activate(t, window)
	return window
}

// editor is a terminal that has the focus and keeps what is typed. Alt with a letter arrives as Escape and the letter.
type editor struct {
	t    testing.TB
	file string
}

func openEditor(t testing.TB) editor {
	e := editor{t, filepath.Join(t.TempDir(), "typed")}
	desktop.Start(t, exec.Command("xterm", "-T", "editor", "-xrm", "*metaSendsEscape: true", "-e", "sh", "-c", `stty raw -echo; cat >"$0"`, e.file))
	desktop.Await(t, "the editor", func() bool {
		_, err := os.Stat(e.file)
		return err == nil
	})
	activate(t, "--name", "^editor$")
	return e
}

func (e editor) mustHave(want string) {
	e.t.Helper()
	var typed []byte
	desktop.Await(e.t, "the typing", func() bool {
		typed, _ = os.ReadFile(e.file)
		return len(typed) >= len(want)
	})
	must.Equal(e.t, string(typed), want)
}
