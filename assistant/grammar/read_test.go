package grammar

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const projectRoot = "../.."

type row struct {
	turn string
	want Reading
}

// rows returns the table's rows of one kind, in every language.
func rows(t testing.TB, kind Kind) []row {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(projectRoot, "testdata/utterances", "*-"+strings.ToLower(kind.String())+".tsv"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no table of %v: %v", kind, err)
	}
	var all []row
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			if strings.HasPrefix(line, "#") {
				continue
			}
			turn, body, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
			if kind == Dictation {
				body = turn
			}
			all = append(all, row{turn, Reading{kind, body}})
		}
	}
	return all
}

func check(t *testing.T, sendPhrases []string, table []row) {
	t.Helper()
	for _, r := range table {
		for _, turn := range []string{r.turn, " " + r.turn + "\r\n"} {
			if got := Read(turn, sendPhrases); got != r.want {
				t.Errorf("Read(%q) = %q, want %q", turn, got, r.want)
			}
		}
	}
}

func TestTable(t *testing.T) {
	for kind := Empty; kind <= HangUp; kind++ {
		t.Run(kind.String(), func(t *testing.T) { check(t, nil, rows(t, kind)) })
	}
}

func TestLineBreaksAndInvisibleCharacters(t *testing.T) {
	check(t, nil, []row{
		{"", Reading{Empty, ""}},
		{" \t\n\u3000", Reading{Empty, ""}},
		{"\ufeffSend\u00a0it\u200b.", Reading{Send, ""}},
		{"Fix it.\nAdd a test.\nSend it.", Reading{Send, "Fix it.\nAdd a test."}},
		{"fix the bug\nsend it", Reading{Doubtful, "fix the bug"}},
		{"build it and\nsend it", Reading{Dictation, "build it and\nsend it"}},
		{"send it\xff", Reading{Dictation, "send it\xff"}},
	})
}

func TestSendPhrases(t *testing.T) {
	phrases := []string{"Ship it!", "over", "Make it so, number one", "envoie-le", "走起", "", " ... "}
	check(t, phrases, []row{
		{"ship it", Reading{Send, ""}},
		{"Okay, ship it, please.", Reading{Send, ""}},
		{"Send it.", Reading{Send, ""}},
		{"Fix the bug. Over.", Reading{Send, "Fix the bug."}},
		{"make it so number one", Reading{Send, ""}},
		{"Make it so, number one.", Reading{Send, ""}},
		{"Corrige le défaut. Envoie-le !", Reading{Send, "Corrige le défaut."}},
		{"好的，走起！", Reading{Send, ""}},
		{"Ship it?", Reading{Doubtful, ""}},
		{"fix the bug ship it", Reading{Doubtful, "fix the bug"}},
		{"Don't ship it.", Reading{Refusal, ""}},
		{"Start over.", Reading{Dictation, "Start over."}},
		{"Ship it to staging.", Reading{Dictation, "Ship it to staging."}},
		{"Fix the bug.", Reading{Dictation, "Fix the bug."}},
	})
}

func TestJoin(t *testing.T) {
	for _, c := range [][3]string{
		{"", "a", "a"},
		{"a", "", "a"},
		{"Send it.", "to the logger.", "Send it. to the logger."},
		{"one\n", "two", "one\ntwo"},
		{"one ", "two", "one two"},
		{"修复", "错误", "修复错误"},
		{"修复,", "错误", "修复,错误"},
		{"修复。", "README", "修复。README"},
		{"更新", "README", "更新 README"},
		{"Fix it.", "发送", "Fix it. 发送"},
		{"これ", "です", "これです"},
		{"버그", "수정", "버그 수정"},
	} {
		if got := Join(c[0], c[1]); got != c[2] {
			t.Errorf("Join(%q, %q) = %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestRecordedSpeechIsNeverACommand(t *testing.T) {
	manifest, err := os.ReadFile(filepath.Join(projectRoot, "../shared/wake-corpus/manifest.tsv"))
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("no wake corpus in ../shared")
	}
	if err != nil {
		t.Fatal(err)
	}
	spoken := 0
	for line := range strings.Lines(string(manifest)) {
		text := line[strings.LastIndexByte(line, '\t')+1:]
		switch Read(text, nil).Kind {
		case Send, Undo, Clear, HangUp, Refusal:
			t.Errorf("%q reads as a command", text)
		case Dictation:
			spoken++
		}
	}
	if spoken < 100 {
		t.Errorf("only %d transcripts were read", spoken)
	}
}

func BenchmarkRead(b *testing.B) {
	for name, piece := range map[string]string{"prose": "Fix the bug, and add a test. ", "commands": "um, send it ", "chinese": "如果失败，就重试。"} {
		turn := strings.Repeat(piece, 24000/len(piece)) + "Send it."
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(turn)))
			for b.Loop() {
				Read(turn, nil)
			}
		})
	}
}
