// Package desktop runs a package's tests on a private virtual desktop (scripts/with-desktop):
// a real X server, window manager, tray host, sound server and keyring, with loopback as the only network.
package desktop

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"
)

// Patience bounds every wait. It is generous, because it only ever delays a failure.
const Patience = 2 * time.Minute

// Main is a TestMain that starts the test binary again inside a new desktop.
// skip names the parts to leave out: tray, audio, keyring, wm.
func Main(m *testing.M, skip ...string) {
	if os.Getenv("DESKTOP_DIR") != "" {
		os.Exit(m.Run())
	}
	// A signal that the caller ignores, as nohup does, would be ignored by every program under test.
	cmd := exec.Command("env", append([]string{"--default-signal", filepath.Join(Root(), "scripts", "with-desktop")}, os.Args...)...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	// The desktop has its own HOME, so name the downloads while the real one is known.
	cmd.Env = append(os.Environ(), "DESKTOP_SKIP="+strings.Join(skip, ","),
		"EARSHOT_TOOLS="+Tools(), "EARSHOT_MODELS="+smallModels(), allModelsVariable+"="+AllModels())
	err := cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		os.Exit(exit.ExitCode())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// Root is the repository's top folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

// Tools is the folder into which `make test` installs the programs that tests need.
func Tools() string { return cacheFolder("EARSHOT_TOOLS", "tools") }

const allModelsVariable = "DESKTOP_ALL_MODELS"

// AllModels is the folder of every installed model. Inside a desktop, EARSHOT_MODELS leaves Parakeet out.
func AllModels() string {
	return cmp.Or(os.Getenv(allModelsVariable), cacheFolder("EARSHOT_MODELS", "models"))
}

// ModelsWithVoice is the usual EARSHOT_MODELS of a desktop, and the voice, without which Earshot only chimes.
// The voice's random noise is turned off, so that a recogniser makes the same of it every time.
func ModelsWithVoice(t testing.TB) string {
	t.Helper()
	const voice = "en_US-ljspeech-medium.onnx"
	settings, err := os.ReadFile(filepath.Join(AllModels(), voice+".json"))
	if err != nil {
		t.Fatalf("the voice is missing; run `make test`: %v", err)
	}
	folder := t.TempDir()
	linkModels(folder, voice)
	steady := regexp.MustCompile(`("noise_(scale|w)": *)[\d.]+`).ReplaceAll(settings, []byte("${1}0"))
	if err := os.WriteFile(filepath.Join(folder, voice+".json"), steady, 0o600); err != nil {
		t.Fatal(err)
	}
	return folder
}

// smallModels links to the models that tests use unless they ask for more. Parakeet would slow every one of them.
func smallModels() string {
	folder := filepath.Join(Tools(), "small-models", fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(AllModels()))))
	_ = os.MkdirAll(folder, 0o755) // a test that needs a model says that it is missing
	linkModels(folder)
	return folder
}

func linkModels(folder string, more ...string) {
	for _, model := range append(more, "ggml-base-q8_0.bin", "embedding_model.onnx") {
		for _, name := range []string{model, model + ".sha256"} {
			_ = os.Symlink(filepath.Join(AllModels(), name), filepath.Join(folder, name))
		}
	}
}

func cacheFolder(variable, name string) string {
	if folder := os.Getenv(variable); folder != "" {
		return folder
	}
	cache, _ := os.UserCacheDir()
	return filepath.Join(cache, "earshot", name)
}

// Run runs a program to its end and returns its trimmed standard output.
func Run(t testing.TB, name string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command(name, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", name, strings.Join(args, " "), err, stderr.String())
	}
	return strings.TrimSpace(string(out))
}

// Peek is Run for a condition that is polled, and returns "" if the program fails. While a window manager is between
// two windows, or a window is not there yet, the X tools fail.
func Peek(name string, args ...string) string {
	out, err := exec.Command(name, args...).Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(out))
}

// Start runs a program until the test ends.
func Start(t testing.TB, cmd *exec.Cmd) {
	t.Helper()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
}

// Await polls until done reports true, and fails the test after Patience.
func Await(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting for %s", what)
		}
	}
}
