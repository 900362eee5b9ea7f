package grammar

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var (
	anyCommand = rapid.SampledFrom([]string{"send it", "Send that", "submit", "send", "send it to Claude", "发送", "發送吧", "提交吧", "发出去"})
	anyPause   = rapid.SampledFrom([]string{" ", ", ", "，", "... ", "……", " - ", "\n"})
	anyMark    = rapid.OneOf(anyPause, rapid.SampledFrom([]string{". ", "。", "! ", "? ", ": "}))
)

// anyListed draws a phrase that has one of these roles in some language.
func anyListed(roles ...role) *rapid.Generator[string] {
	var all []string
	for _, r := range roles {
		for _, entry := range entries(english.roles[r] + "," + chinese.roles[r]) {
			for _, phrase := range expand(entry) {
				all = append(all, strings.TrimSpace(phrase))
			}
		}
	}
	return rapid.SampledFrom(all)
}

// anyRun draws up to most phrases, each followed by a mark.
func anyRun(phrase, mark *rapid.Generator[string], most int) *rapid.Generator[string] {
	piece := rapid.Custom(func(t *rapid.T) string { return phrase.Draw(t, "phrase") + mark.Draw(t, "mark") })
	return rapid.Map(rapid.SliceOfN(piece, 0, most), func(pieces []string) string { return strings.Join(pieces, "") })
}

var (
	anyFiller = anyListed(hesitation, okay, yes, filler, request, polite, now)
	anyWord   = rapid.OneOf(anyFiller, anyCommand, anyListed(misheard, particle, sequel, asking, no, negator, noOrNot, hold, undo, wipe, goodbye),
		rapid.SampledFrom([]string{"fix the bug", "if", "修复", `"`, "(", "”", "'", "2", "the second", "blue"}))
)

// neverSends checks that no turn made of these pieces, in order, is a send.
func neverSends(t *testing.T, pieces ...*rapid.Generator[string]) {
	rapid.Check(t, func(t *rapid.T) {
		var turn string
		for _, piece := range pieces {
			turn += piece.Draw(t, "piece")
		}
		if Read(turn, nil).Kind == Send {
			t.Fatalf("%q is a send", turn)
		}
	})
}

func TestNegatedCommandNeverSends(t *testing.T) {
	neverSends(t, anyRun(anyWord, anyMark, 3), anyListed(negator, noOrNot, no), anyPause, anyRun(anyWord, anyPause, 3), anyCommand)
}

func TestNegationSplitOffNeverSends(t *testing.T) {
	neverSends(t, anyRun(anyWord, anyMark, 3), rapid.Just(" "), anyListed(negator), anyMark, anyRun(anyListed(hesitation), anyMark, 2), anyCommand)
}

func TestCommandWithWordsAfterItNeverSends(t *testing.T) {
	object := rapid.SampledFrom([]string{"to the logger", "tomorrow", "if it works", "twice", "到日志", "请求"})
	neverSends(t, anyRun(anyWord, anyMark, 3), anyCommand, anyMark, object, anyMark, anyRun(anyFiller, anyMark, 2))
}

func TestRetractedCommandNeverSends(t *testing.T) {
	neverSends(t, anyRun(anyWord, anyMark, 3), anyCommand, anyMark, anyListed(no, negator, noOrNot, hold, undo), anyMark, anyRun(anyFiller, anyMark, 2))
}

func TestQuestionNeverSends(t *testing.T) {
	neverSends(t, anyRun(anyWord, anyMark, 4), anyCommand, rapid.SampledFrom([]string{"?", "？", " ?!", "吗", "嗎。"}))
}

func TestWordsAfterAnyTabledSendMakeItDictation(t *testing.T) {
	for _, r := range rows(t, Send) {
		for _, more := range []string{"to the logger.", "到日志里。"} {
			turn := Join(r.turn, more)
			if got := Read(turn, nil); got != (Reading{Dictation, turn}) {
				t.Errorf("Read(%q) = %q", turn, got)
			}
		}
	}
}

// checkInvariants holds for any turn at all.
func checkInvariants(t interface{ Fatalf(string, ...any) }, turn string) {
	got, trimmed := Read(turn, []string{"ship it"}), strings.TrimSpace(turn)
	switch {
	case !strings.HasPrefix(trimmed, got.Body),
		got.Kind == Dictation && (got.Body != trimmed || trimmed == ""),
		got.Kind != Dictation && got.Body == trimmed && trimmed != "",
		got.Body != "" && !slices.Contains([]Kind{Dictation, Send, Doubtful, Refusal}, got.Kind):
		t.Fatalf("Read(%q) = %q", turn, got)
	}
	if got.Kind != Dictation && strings.Contains(trimmed[len(got.Body):], "bug") {
		t.Fatalf("Read(%q) = %q drops dictation", turn, got)
	}

	parts := partsOf("Red|Blue|2;*Yes|Send it|修复")
	labels, sure := Choice(turn, parts)
	if labels != nil && (len(labels) != len(parts) || len(labels[0]) > 1) || sure != Mentions(turn, parts, labels) {
		t.Fatalf("Choice(%q) = %q, %v", turn, labels, sure)
	}
}

func TestInvariants(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkInvariants(t, anyRun(anyWord, anyMark, 8).Draw(t, "turn")) })
}

func FuzzRead(f *testing.F) {
	for _, turn := range []string{"Fix the bug. Okay, send it.", "修复这个错误，发送", `He said "don't send it"`, "the second one, yes"} {
		f.Add(turn)
	}
	f.Fuzz(func(t *testing.T, turn string) { checkInvariants(t, turn) })
}
