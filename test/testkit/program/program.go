// Package program runs the real earshot binary, for end-to-end tests under desktop.Main.
//
//	earshot := program.New(t)   // its own settings and socket, so tests may run in parallel
//	earshot.Start()
//	earshot.Run("say", "fix the login test")
//	earshot.AwaitDraft("fix the login test")
//
// A new Program has its hotkeys and sounds off, because all of them share one keyboard and one speaker.
// Give Env to any other process that must reach it, such as an agent whose hooks call earshot.
package program

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"earshot/internal/notices"
	"earshot/test/testkit/desktop"
)

var build = sync.OnceValues(func() (string, error) {
	if built := os.Getenv("EARSHOT_BINARY"); built != "" {
		return built, nil
	}
	path := filepath.Join(os.Getenv("DESKTOP_DIR"), "bin", "earshot")
	out, err := exec.Command("go", "build", "-C", desktop.Root(), "-buildvcs=false", "-ldflags=-s -w", "-o", path, ".").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("building earshot: %w\n%s", err, out)
	}
	return path, nil
})

// Binary is the path of the program: $EARSHOT_BINARY, or a fresh build.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// Program is one user's installation, with a tray that may be started and stopped.
type Program struct {
	// Folder holds all that this installation can write.
	Folder string
	// Path is the program to run, if that is not Binary.
	Path string
	// Env has what a process needs to reach this tray. Add to it before Start.
	Env []string

	t    testing.TB
	tray *tray
}

// New makes an installation. It starts nothing.
func New(t testing.TB) *Program {
	t.Helper()
	p := Fresh(t)
	for _, key := range []string{"hotkey.talk", "hotkey.call", "hotkey.send", "sounds"} {
		p.Set(key, "off")
	}
	return p
}

// Fresh is New with every setting at its default.
func Fresh(t testing.TB) *Program {
	t.Helper()
	// t.TempDir is too long for a socket's path.
	folder, err := os.MkdirTemp(cmp.Or(os.Getenv("DESKTOP_DIR"), os.TempDir()), "e")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	return &Program{t: t, Folder: folder, Env: []string{"XDG_RUNTIME_DIR=" + folder}}
}

// Command is one earshot command line, not yet started. Env overrides everything else in its environment.
func (p *Program) Command(args ...string) *exec.Cmd {
	cmd := exec.Command(cmp.Or(p.Path, Binary(p.t)), args...)
	cmd.Env = os.Environ()
	for _, variable := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "TMPDIR"} {
		cmd.Env = append(cmd.Env, variable+"="+p.Folder)
	}
	cmd.Env = append(cmd.Env, p.Env...)
	return cmd
}

// Try runs a command, and returns its trimmed output and the code with which it failed, if it did.
func (p *Program) Try(args ...string) (string, notices.Code) {
	p.t.Helper()
	var stderr strings.Builder
	cmd := p.Command(args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err == nil {
		return strings.TrimSpace(string(out)), ""
	}
	for _, code := range notices.Codes() {
		if cmd.ProcessState.ExitCode() == 1 && strings.Contains(stderr.String(), "earshot: "+string(code)+":") {
			return strings.TrimSpace(stderr.String()), code
		}
	}
	p.t.Fatalf("earshot %s: %v\n%s", strings.Join(args, " "), err, stderr.String())
	return "", ""
}

// Run runs a command that must succeed.
func (p *Program) Run(args ...string) string {
	p.t.Helper()
	out, code := p.Try(args...)
	if code != "" {
		p.t.Fatalf("earshot %s failed: %s", strings.Join(args, " "), out)
	}
	return out
}

// Set changes a setting.
func (p *Program) Set(key, value string) {
	p.t.Helper()
	p.Run("config", "set", key, value)
}
