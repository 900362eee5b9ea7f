package grammar

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const projectRoot = "../.."

var (
	idle     = Situation{}
	drafting = Situation{HasDraft: true, CanUndo: true, CanKeep: true, InCall: true}
	pending  = Situation{HasDraft: true, Pending: true}
	asked    = Situation{HasDraft: true, Pending: true, Asked: true}
)

type row struct {
	turn string
	kind Kind
	body string
}

// tables gives each table's name the kind of its rows and the situation that they are said in.
var tables = map[string]struct {
	kind Kind
	Situation
}{
	"empty": {Empty, drafting}, "dictation": {Dictation, drafting}, "send": {Send, drafting}, "doubtful": {Doubtful, drafting},
	"yes": {Yes, asked}, "no": {No, asked}, "refusal": {Refusal, pending},
	"undo": {Undo, drafting}, "clear": {Clear, drafting}, "hangup": {HangUp, drafting},
}

// rows returns the rows of one table, in every language.
func rows(t testing.TB, table string) []row {
	t.Helper()
	all := append(rowsIn(t, "??-"+table, "", table), phrasebookRows(t, "??", table)...)
	all = append(all, rowsIn(t, "zh-homophones", table+"\t", table)...)
	if len(all) == 0 {
		t.Fatalf("no table of %s", table)
	}
	return all
}

// phrasebookRows reads a language that has all its tables in one file.
func phrasebookRows(t testing.TB, code, table string) []row {
	return rowsIn(t, code+"-commands", table+"\t", table)
}

// rowsIn returns the lines that have a prefix, from the files whose names match a pattern.
func rowsIn(t testing.TB, names, prefix, table string) (all []row) {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(projectRoot, "testdata/utterances", names+".tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			if rest, ok := strings.CutPrefix(line, prefix); ok && !strings.HasPrefix(line, "#") {
				turn, body, _ := strings.Cut(strings.TrimRight(rest, "\r\n"), "\t")
				all = append(all, row{turn, tables[table].kind, body})
			}
		}
	}
	return all
}

// whole stands for the whole turn as the body of a row.
const whole = "="

func check(t *testing.T, s Situation, table []row) {
	t.Helper()
	for _, r := range table {
		if r.kind == Dictation || r.body == whole {
			r.body = r.turn
		}
		for _, turn := range []string{r.turn, " " + r.turn + "\r\n"} {
			if got := Read(turn, s); got.Kind != r.kind || got.Body != r.body {
				t.Errorf("Read(%q) = %v %q, want %v %q", turn, got.Kind, got.Body, r.kind, r.body)
				break
			}
		}
		checkInvariants(t, r.turn, s)
	}
}

func TestTables(t *testing.T) {
	for name, table := range tables {
		t.Run(name, func(t *testing.T) { check(t, table.Situation, rows(t, name)) })
	}
}

func TestLineBreaksAndInvisibleCharacters(t *testing.T) {
	check(t, drafting, []row{
		{"", Empty, ""},
		{" \t\n\u3000", Empty, ""},
		{"\ufeffSend\u00a0it\u200b.", Send, ""},
		{"Fix it.\nAdd a test.\nSend it.", Send, "Fix it.\nAdd a test."},
		{"fix the bug\nsend it", Doubtful, "fix the bug"},
		{"build it and\nsend it", Dictation, "build it and\nsend it"},
		{"send it\xff", Dictation, "send it\xff"},
	})
}

func TestSendPhrases(t *testing.T) {
	phrases := []string{"Ship it!", "over", "Make it so, number one", "envoie-le", "走起", "", " ... "}
	check(t, Situation{SendPhrases: phrases, HasDraft: true}, []row{
		{"ship it", Send, ""},
		{"Okay, ship it, please.", Send, ""},
		{"Send it.", Send, ""},
		{"Fix the bug. Over.", Doubtful, "Fix the bug."},
		{"make it so number one", Send, ""},
		{"Make it so, number one.", Send, ""},
		{"Corrige le défaut. Envoie-le !", Doubtful, "Corrige le défaut."},
		{"Fix the bug. Ship it.", Send, "Fix the bug."},
		{"Build the image. Ship it.", Doubtful, "Build the image."},
		{"好的，走起！", Send, ""},
		{"Ship it?", Doubtful, ""},
		{"fix the bug ship it", Doubtful, "fix the bug"},
		{"Don't ship it.", Refusal, ""},
		{"Start over.", Dictation, "Start over."},
		{"Ship it to staging.", Dictation, "Ship it to staging."},
		{"Fix the bug.", Dictation, "Fix the bug."},
	})
}

func BenchmarkRead(b *testing.B) {
	for name, piece := range map[string]string{"prose": "Fix the bug, and add a test. ", "commands": "um, send it ", "chinese": "如果失败，就重试。"} {
		turn := strings.Repeat(piece, 24000/len(piece)) + "Send it."
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(turn)))
			for b.Loop() {
				Read(turn, drafting)
			}
		})
	}
}
