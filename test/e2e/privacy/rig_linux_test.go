// Package privacy_test plants markers in keys, transcripts and drafts, takes the real binary down every path,
// and looks for them where they must not be.
package privacy_test

import (
	"encoding/base64"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voicelab"
)

const draft = "Rename " + voicelab.Drafted + "."

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "4") // these tests mostly wait
	if folder := os.Getenv("DESKTOP_DIR"); folder != "" {
		_ = os.Chdir(folder) // so that the programs' working folder is searched too
	}
	desktop.Main(m, "tray", "audio", "wm")
}

func TestNoMarkerLeaks(t *testing.T) {
	notifications := desktop.KeepNotifications(t)
	// As on a machine that keeps core dumps.
	var cores syscall.Rlimit
	must.Equal(t, syscall.Getrlimit(syscall.RLIMIT_CORE, &cores), nil)
	must.Equal(t, syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{Cur: min(cores.Max, 1<<10), Max: cores.Max}), nil)
	t.Cleanup(func() {
		must.Equal(t, foundInFiles(os.Getenv("DESKTOP_DIR")), nil)
		wantNone(t, "the notifications", notifications(), markers)
	})

	path := func(name string, take func(*user)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			take(newUser(t, notifications))
		})
	}
	path("dictation", dictate)
	path("the panel", usePanel)
	path("agents", useAgents)
	path("tmux", pasteIntoTmux)
	path("notes", takeNotes)
	path("keys", mishandleKeys)
	path("a mirror in memory", func(u *user) { mirrorDraft(u, memory, "send") })
	path("a mirror on disk", func(u *user) { mirrorDraft(u, disk, "clear") })
	for name, converse := range conversations() {
		path(name, converse)
	}
}

func wantNone(t *testing.T, place, text string, markers []string) {
	t.Helper()
	if leaked := found(text, markers); len(leaked) > 0 {
		t.Errorf("%q reached %s:\n%.4000s", leaked, place, text)
	}
}

// user has a key in the keyring, one in a variable and one for notes, all for a server that quotes what it is sent.
type user struct {
	*program.Program
	t             *testing.T
	notifications func() string
	parrot        string // that server
	ring          string // the binding whose key is in the keyring, which all users share
	runtime       string // in memory at first, so that the mirror is plain and can be searched
}

func newUser(t *testing.T, notifications func() string) *user {
	p := program.New(t)
	u := &user{Program: p, t: t, notifications: notifications, parrot: startParrot(t), ring: filepath.Base(p.Folder)}
	p.Env = append(p.Env, "HOME="+p.Folder, "XDG_CACHE_HOME="+p.Folder, "PATH="+p.Folder+"/bin:/usr/bin:/bin",
		"CLAUDE_CONFIG_DIR=", "CODEX_HOME=", "GEMINI_CLI_HOME=", "OPENCODE_CONFIG_DIR=",
		"EARSHOT_DEBUG=1", "PION_LOG_TRACE=all", "GOTRACEBACK=system")
	u.run("binding", "add", "variable", "--provider", "gemini", "--endpoint", u.parrot, "--key-env", "VARIABLE_KEY")
	u.run("config", "set", "notes.key_env", "NOTES_KEY")
	u.withKey(keyringKey, "binding", "add", u.ring, "--provider", "openai", "--transport", "webrtc", "--endpoint", u.parrot)
	u.useRuntimeIn(memory)
	return u
}

// keyVariables are what the tray is started with.
var keyVariables = []string{"VARIABLE_KEY=" + variableKey, "NOTES_KEY=" + notesKey}

// start runs the tray. The search comes when the test ends, after a crash with everything still in memory.
func (u *user) start() {
	u.launch()
	u.t.Cleanup(func() {
		for _, child := range u.Process().Children() {
			if child.Read("cmdline") != u.Process().Read("cmdline") { // or it has yet to become another program
				u.inspect(child)
			}
		}
		if !regexp.MustCompile(`core file size +0 `).MatchString(u.Process().Read("limits")) {
			u.t.Error("the tray may dump core")
		}
		dump := u.Crash()
		must.Contain(u.t, dump, "goroutine ")
		wantNone(u.t, "the crash dump", dump, markers)
		wantNone(u.t, "the log", u.Log(), markers)
		shown, _ := json.Marshal(u.History())
		wantNone(u.t, "a snapshot", string(shown), keys)
		for _, seen := range u.History() {
			// An agent's own account of its failure is for the screen, and may quote its prompt.
			if notice := seen.Notice; notice != nil && notice.Tone == notices.ToneError && notice.Code != notices.AgentFailed {
				wantNone(u.t, "an error", notice.Text, markers)
			}
		}
		must.Equal(u.t, foundInFiles(u.Folder), nil)
		u.searchRuntime()
	})
}

// launch runs the tray with no search at the end, for a test that quits it.
func (u *user) launch() {
	shell := u.Env
	u.Env = append(u.Env, keyVariables...)
	u.Start()
	u.Env = shell
}

func (u *user) inspect(process program.Process) {
	u.t.Helper()
	if leaked := foundInProcess(process); len(leaked) > 0 {
		u.t.Errorf("%q reached the process %q", leaked, process.Read("cmdline"))
	}
}

func (u *user) run(args ...string) string {
	u.t.Helper()
	out := u.Run(args...)
	wantNone(u.t, "a command's output", out, keys)
	return out
}

func (u *user) fails(want notices.Code, args ...string) {
	u.t.Helper()
	out, code := u.Try(args...)
	must.Equal(u.t, code, want)
	wantNone(u.t, "an error", out, markers)
}

// withKey runs a command that takes a key on its standard input.
func (u *user) withKey(key string, args ...string) {
	u.t.Helper()
	cmd := u.Command(append(args, "--key-stdin")...)
	cmd.Stdin = strings.NewReader(key)
	out, err := cmd.CombinedOutput()
	must.Equal(u.t, err, nil)
	wantNone(u.t, "a command's output", string(out), markers)
}

func (u *user) op(op protocol.Op) {
	u.t.Helper()
	must.Equal(u.t, u.Do(protocol.Command{Op: op}), "")
}

// hold says a sound into the microphone while the talk key is down.
func (u *user) hold(devices *program.Devices, sound string) {
	u.t.Helper()
	u.op(protocol.OpTalkDown)
	u.Await("listening", func(s protocol.Snapshot) bool { return s.Call.Listening })
	devices.Play(sound)
	u.op(protocol.OpTalkUp)
}

// spy puts a program on the PATH that writes its arguments and environment where the search will find them, and goes on with then.
// It returns a function that waits for it to have run.
func (u *user) spy(name, then string) (await func()) {
	path := filepath.Join(u.Folder, "bin", name)
	desktop.Script(u.t, path, `cat /proc/$$/cmdline /proc/$$/environ >>"$0.given"`+"\n"+then)
	return func() {
		u.t.Helper()
		desktop.Await(u.t, name+" to run", func() bool {
			given, _ := os.ReadFile(path + ".given")
			return strings.Contains(string(given), "XDG_RUNTIME_DIR=")
		})
	}
}

// startParrot refuses every request with the keys and words that were in it, plain and encoded.
func startParrot(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		quote := strings.Join(found(fmt.Sprint(r.Header, string(body)), markers), " ")
		if quote == "" {
			t.Error("the server was sent no marker")
		}
		http.Error(w, fmt.Sprintln("Invalid value:", url.QueryEscape(quote), base64.StdEncoding.EncodeToString([]byte(quote)), quote), http.StatusBadRequest)
	}))
	t.Cleanup(server.Close)
	return server.URL
}
