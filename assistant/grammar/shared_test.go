package grammar

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// sharedLines returns the lines of a file that is kept outside the repository, or skips the test.
func sharedLines(t *testing.T, name string) []string {
	data, err := os.ReadFile(filepath.Join(projectRoot, "../shared", name))
	if errors.Is(err, fs.ErrNotExist) {
		t.Skipf("no %s in ../shared", name)
	}
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	if len(lines) < 100 {
		t.Fatalf("%s has only %d lines", name, len(lines))
	}
	return lines
}

func TestRecordedSpeechIsNeverACommand(t *testing.T) {
	spoken := 0
	for _, line := range sharedLines(t, "wake-corpus/manifest.tsv") {
		text := line[strings.LastIndexByte(line, '\t')+1:]
		switch Read(text, drafting).Kind {
		case Send, Undo, Clear, HangUp, Refusal, Keep:
			t.Errorf("%q reads as a command", text)
		case Dictation:
			spoken++
		}
	}
	if spoken < 100 {
		t.Errorf("only %d transcripts were read", spoken)
	}
}

// TestHardTurns reads rows of what was meant, what an earlier release did, and the turn.
func TestHardTurns(t *testing.T) {
	counts := map[string]map[string]int{}
	for _, line := range sharedLines(t, "utterances.tsv")[1:] {
		fields := strings.Split(line, "\t")
		meant, earlier, turn := fields[0], fields[1], fields[2]
		got := Read(turn, Situation{HasDraft: true})
		ok := got.Kind != Send && got.Kind != Refusal
		switch {
		case meant == "dictation" && slices.Contains([]string{"提交。", "提交吧。"}, turn), meant == "send" && earlier == "sent":
			ok = got.Kind == Send && got.Body == ""
		case meant == "dictation":
			ok = ok && (got.Body == "" || got.Body == turn || got.Step)
		case meant == "send":
			ok = (got.Kind == Send || got.Kind == Doubtful) && got.Body == "" || earlier == "dictated" && got.Kind == Dictation
		case meant == "cancel":
			ok = got.Kind == Refusal && got.Body == ""
		}
		if !ok {
			t.Errorf("%q, meant as %s, reads as %+v", turn, meant, got)
		}
		if counts[meant] == nil {
			counts[meant] = map[string]int{}
		}
		counts[meant][got.Kind.String()]++
	}
	t.Log(counts)
}
