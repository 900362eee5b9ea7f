//go:build linux

// Package windows_test drives the real earshot.exe under Wine. `make test-windows` builds what it needs.
package windows_test

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/speech/models"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

// built is the folder that has earshot.exe and the other Windows programs.
var built = os.Getenv("EARSHOT_WINDOWS_BUILD")

func TestMain(m *testing.M) {
	if built == "" {
		os.Exit(m.Run())
	}
	desktop.Main(m, "keyring")
}

// Go programs need ProcessPrng, which Wine 8 lacks.
const processPrng = `#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE p, SIZE_T n) { return SystemFunction036(p, n); }`

// The programs are installed under a name with a space, as they usually would be. Neither that nor the models' is ASCII.
const (
	modelsFolder = `C:\模型 ü\`
	installed    = `C:\Program Files\Earshot 听写 é\`
	earshotExe   = installed + "earshot.exe"
	standinExe   = installed + "standin.exe"
)

// overrides turns off what Wine would install or start, and makes it use the packaged Visual C++ runtime and not its own.
const overrides = "mscoree,mshtml,winemenubuilder.exe=;msvcp140,vcruntime140,vcruntime140_1=n"

// machine is a new Wine prefix. It ends with the desktop.
type machine struct {
	*testing.T
	drive string
	tray  *tray
}

func boot(t *testing.T) machine {
	if built == "" {
		t.Skip("there is no earshot.exe to test: run `make test-windows`")
	}
	model, err := models.Path(models.Small)
	must.Equal(t, err, nil)
	prefix := filepath.Join(os.Getenv("DESKTOP_DIR"), "wine")
	for name, value := range map[string]string{
		"WINEPREFIX": prefix, "WINEDEBUG": "-all", "WINEDLLOVERRIDES": overrides, "LC_ALL": "C.UTF-8",
		"WINEPATH": installed, "EARSHOT_MODELS": modelsFolder,
	} {
		t.Setenv(name, value)
	}
	m := machine{T: t, drive: filepath.Join(prefix, "drive_c")}
	must.Equal(t, os.Mkdir(prefix, 0o700), nil)
	// Wine's own processes inherit the streams of the first command, so these must not be pipes that we wait on.
	// The session that makes the prefix is ended, because its first window often takes ten seconds.
	for _, command := range [][]string{{"wineboot", "--init"}, {"wineserver", "--kill"}, {"wineserver", "--wait"}, {"wineserver", "--persistent"}, {"wineboot"}} {
		if err := exec.Command(command[0], command[1:]...).Run(); err != nil {
			t.Fatal(command, err)
		}
	}
	compile := exec.Command("x86_64-w64-mingw32-gcc", "-shared", "-xc", "-", "-ladvapi32", "-o", m.path(`C:\windows\system32\bcryptprimitives.dll`))
	compile.Stdin = strings.NewReader(processPrng)
	must.Equal(t, compile.Run(), nil)

	m.link(filepath.Join(built, "earshot.exe"), earshotExe)
	m.link(filepath.Join(built, "standin.exe"), standinExe)
	m.link(model, modelsFolder+filepath.Base(model))
	for _, setup := range [][]string{{"setup-engine", "windows-amd64"}, {"setup-vcruntime"}} {
		folder := desktop.Run(t, filepath.Join(desktop.Root(), "scripts", setup[0]), setup[1:]...)
		must.Equal(t, os.CopyFS(m.path(installed+"engine"), os.DirFS(folder)), nil)
	}
	m.link("/usr/share/fonts/opentype/inter/Inter-Regular.otf", `C:\windows\Fonts\segoeui.ttf`)
	m.link("/usr/share/fonts/opentype/inter/Inter-SemiBold.otf", `C:\windows\Fonts\seguisb.ttf`)
	m.link("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc", `C:\windows\Fonts\msyh.ttc`)
	return m
}

// path is where a file on drive C is kept.
func (m machine) path(name string) string {
	path := filepath.Join(m.drive, strings.ReplaceAll(strings.TrimPrefix(name, "C:"), `\`, "/"))
	must.Equal(m, os.MkdirAll(filepath.Dir(path), 0o700), nil)
	return path
}

func (m machine) link(source, name string) { must.Equal(m, os.Symlink(source, m.path(name)), nil) }
func (m machine) write(name, text string) {
	must.Equal(m, os.WriteFile(m.path(name), []byte(text), 0o600), nil)
}

// step runs one part of the story. The later ones build on it, so its failure ends them.
func (m machine) step(name string, part func(machine)) {
	if !m.Run(name, func(t *testing.T) { part(m.within(t)) }) {
		m.FailNow()
	}
}

func (m machine) within(t *testing.T) machine {
	m.T = t
	return m
}

func earshot(args ...string) *exec.Cmd {
	return exec.Command("wine", append([]string{earshotExe}, args...)...)
}

func (m machine) wine(args ...string) string {
	m.Helper()
	return desktop.Run(m, "wine", args...)
}

func (m machine) earshot(args ...string) string {
	m.Helper()
	return m.wine(append([]string{earshotExe}, args...)...)
}

// refused runs a command that must fail with that code.
func (m machine) refused(code notices.Code, args ...string) {
	m.Helper()
	if out, err := earshot(args...).CombinedOutput(); err == nil || !strings.Contains(string(out), "earshot: "+string(code)+":") {
		m.Fatalf("earshot %q: %v, want %s\n%s", args, err, code, out)
	}
}

// transcript collects what a program writes.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (r *transcript) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.text.Write(p)
}

func (r *transcript) String() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.text.String()
}

func (r *transcript) has(text string) bool { return strings.Contains(r.String(), text) }

// tray is a running tray, and the snapshots that `earshot watch` has printed.
type tray struct {
	cmd          *exec.Cmd
	exited       chan error
	log, watched transcript
}

func (m machine) startTray() *tray {
	y := &tray{cmd: earshot(), exited: make(chan error, 1)}
	y.cmd.Stdout, y.cmd.Stderr = &y.log, &y.log
	must.Equal(m, y.cmd.Start(), nil)
	go func() { y.exited <- y.cmd.Wait() }()
	m.Cleanup(func() {
		if m.Failed() {
			m.Logf("the tray logged:\n%s\nand last showed %+v", &y.log, y.now())
		}
	})
	desktop.Await(m, "the pipe", func() bool { return earshot("status").Run() == nil })
	watch := earshot("watch", "--json")
	watch.Stdout, watch.Stderr = &y.watched, io.Discard
	desktop.Start(m, watch)
	desktop.Await(m, "the first snapshot", func() bool { return y.now().Mic != "" })
	return y
}

func (y *tray) now() (s protocol.Snapshot) {
	if lines := strings.Split(y.watched.String(), "\n"); len(lines) > 1 {
		_ = json.Unmarshal([]byte(lines[len(lines)-2]), &s)
	}
	return s
}

func (m machine) await(what string, met func(protocol.Snapshot) bool) {
	m.Helper()
	desktop.Await(m, what, func() bool { return met(m.tray.now()) })
}

func (m machine) awaitExit() {
	m.Helper()
	desktop.Await(m, "the tray's end", func() bool { return len(m.tray.exited) > 0 })
	if err := <-m.tray.exited; err != nil {
		m.Fatal(err)
	}
}

// running reports whether a process has that text in its command line. The desktop shows us only its own.
func running(text string) bool {
	lines, _ := filepath.Glob("/proc/*/cmdline")
	for _, path := range lines {
		if line, _ := os.ReadFile(path); strings.Contains(string(line), text) {
			return true
		}
	}
	return false
}
