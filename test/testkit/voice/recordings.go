package voice

import (
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"earshot/test/testkit/desktop"
)

// Recording is a sound file of a person speaking. Text is empty where its source has no transcript.
type Recording struct{ Path, Text string }

// Samples decodes a sound file to mono at rate.
func Samples(t testing.TB, path string, rate int) []int16 {
	t.Helper()
	raw, err := exec.Command("sox", "-D", path, "-L", "-t", "s16", "-c", "1", "-r", strconv.Itoa(rate), "-").Output()
	if err != nil {
		t.Fatalf("sox cannot read %s (`make test` installs what tests need): %v", path, err)
	}
	pcm := make([]int16, len(raw)/2)
	if _, err := binary.Decode(raw, binary.LittleEndian, pcm); err != nil {
		t.Fatal(err)
	}
	return pcm
}

// Read returns the five LibriVox sentences in Debian's pocketsphinx-testdata.
func Read(t testing.TB) []Recording { return pocketsphinx(t, "librivox", "transcription") }

// Cards returns its five recordings of the names of playing cards.
func Cards(t testing.TB) []Recording { return pocketsphinx(t, "cards", "cards.transcription") }

func pocketsphinx(t testing.TB, set, index string) (recordings []Recording) {
	t.Helper()
	folder := filepath.Join("/usr/share/pocketsphinx/test/data", set)
	transcripts, err := os.ReadFile(filepath.Join(folder, index))
	if err != nil {
		t.Fatalf("pocketsphinx-testdata is missing; run `make test`: %v", err)
	}
	for line := range strings.Lines(string(transcripts)) {
		text, name, _ := strings.Cut(strings.TrimPrefix(line, "<s> "), " </s> ")
		recordings = append(recordings, Recording{filepath.Join(folder, strings.Trim(name, "()\n ")+".wav"), text})
	}
	return recordings
}

// Corpus returns count recordings spread over one folder of the wake-word corpus, and skips the test without it.
func Corpus(t testing.TB, folder string, count int) (recordings []Recording) {
	t.Helper()
	all := listed(t, "wake-corpus", folder+"/")
	for i := range count {
		recordings = append(recordings, all[i*len(all)/count])
	}
	return recordings
}

// Dictated returns the recordings of the recognition corpus whose paths begin with prefix, and skips the test without it.
func Dictated(t testing.TB, prefix string) []Recording {
	t.Helper()
	return listed(t, "speech-corpus", prefix)
}

func listed(t testing.TB, corpus, prefix string) (all []Recording) {
	t.Helper()
	root := filepath.Join(desktop.Root(), "..", "shared", corpus)
	manifest, err := os.ReadFile(filepath.Join(root, "manifest.tsv"))
	if err != nil {
		t.Skipf("the speech corpus is absent: %v", err)
	}
	for line := range strings.Lines(string(manifest)) {
		if fields := strings.Split(line, "\t"); strings.HasPrefix(fields[0], prefix) {
			all = append(all, Recording{filepath.Join(root, fields[0]), strings.TrimSpace(fields[len(fields)-1])})
		}
	}
	return all
}
