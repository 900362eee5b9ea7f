// Package voice gives tests something to listen to: a synthetic voice, recordings of people, and noise.
package voice

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"earshot/test/testkit/desktop"
)

var (
	// Without noise the voice is the same every time.
	piperOptions = []string{"--noise-scale", "0", "--noise-w-scale", "0", "--length-scale", "1.1", "--volume", "0.7"}
	trimBothEnds = strings.Fields("silence 1 0.002 0.5% reverse silence 1 0.002 0.5% reverse")
)

// Say returns the path of a mono 16-bit WAV in which a Piper voice speaks English text.
// Speech starts at its first sample and ends at its last. The file is cached and must not be changed.
func Say(t testing.TB, text string) string {
	t.Helper()
	return SayWith(t, filepath.Join(desktop.Tools(), "voice", "voice.onnx"), text)
}

// SayWith is Say in the Piper voice at the path model. Its files are cached beside it.
func SayWith(t testing.TB, model, text string) string {
	t.Helper()
	folder := filepath.Join(desktop.Tools(), "voice")
	key := sha256.Sum256(fmt.Append(nil, piperOptions, trimBothEnds, text))
	path := filepath.Join(filepath.Dir(model), fmt.Sprintf("said-%x.wav", key[:12]))
	if _, err := os.Stat(path); err == nil {
		return path
	}
	// Packages are tested in parallel, so the file appears in one step.
	scratch, err := os.MkdirTemp(filepath.Dir(model), "saying")
	if err != nil {
		t.Fatalf("the test voice is missing; run `make test`: %v", err)
	}
	defer os.RemoveAll(scratch)
	spoken, trimmed := filepath.Join(scratch, "spoken.wav"), filepath.Join(scratch, "trimmed.wav")

	piper := exec.Command(filepath.Join(folder, "venv", "bin", "python"),
		append([]string{"-m", "piper", "--model", model, "--output-file", spoken}, piperOptions...)...)
	piper.Stdin = strings.NewReader(text)
	if out, err := piper.CombinedOutput(); err != nil {
		t.Fatalf("Piper failed; run `make test`: %v\n%s", err, out)
	}
	desktop.Run(t, "sox", append([]string{"-D", spoken, trimmed}, trimBothEnds...)...)
	if err := os.Rename(trimmed, path); err != nil {
		t.Fatal(err)
	}
	return path
}
