package grammar

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"earshot/speech/tidy"
)

var (
	situations   = []Situation{idle, drafting, pending, asked, {SendPhrases: []string{"ship it", "okay", "wait"}, Pending: true}}
	anySituation = rapid.SampledFrom(situations)
	anyCommand   = rapid.SampledFrom([]string{"send it", "Send that", "submit", "send", "send it to Claude", "发送", "發送吧", "提交吧", "发出去"})
	anyPause     = rapid.SampledFrom([]string{" ", ", ", "，", "... ", "……", " - ", "\n"})
	anyMark      = rapid.OneOf(anyPause, rapid.SampledFrom([]string{". ", "。", "! ", "? ", ": "}))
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
	anyFiller = anyListed(hesitation, okay, yes, approval, goAhead, remark, filler, request, polite, now)
	anyWord   = rapid.OneOf(anyFiller, anyCommand, anyListed(misheard, particle, sequel, asking, no, negator, noOrNot, wait, cancel, undo, ourUndo, wipe, goodbye, keep, launch, greeting),
		rapid.SampledFrom([]string{"fix the bug", "if", "修复", `"`, "(", "”", "'", "2", "the second", "blue"}))
)

// neverSends checks that no turn made of these pieces, in order, is a send.
func neverSends(t *testing.T, pieces ...*rapid.Generator[string]) {
	rapid.Check(t, func(t *rapid.T) {
		var turn string
		for _, piece := range pieces {
			turn += piece.Draw(t, "piece")
		}
		if Read(turn, anySituation.Draw(t, "situation")).Kind == Send {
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
	neverSends(t, anyRun(anyWord, anyMark, 3), anyCommand, anyMark, anyListed(no, negator, noOrNot, wait, cancel, undo, ourUndo), anyMark, anyRun(anyFiller, anyMark, 2))
}

func TestQuestionNeverSends(t *testing.T) {
	neverSends(t, anyRun(anyWord, anyMark, 4), anyCommand, rapid.SampledFrom([]string{"?", "？", " ?!", "吗", "嗎。"}))
}

func TestWordsAfterAnyTabledSendMakeItDictation(t *testing.T) {
	for _, r := range rows(t, "send") {
		for _, more := range []string{"to the logger.", "到日志里。"} {
			turn := tidy.Spaced(r.turn, more)
			if got := Read(turn, drafting); got != (Reading{Kind: Dictation, Body: turn}) {
				t.Errorf("Read(%q) = %+v", turn, got)
			}
		}
	}
}

func spoken(text string) (all []string) {
	for _, t := range tokenize(text) {
		all = append(all, t.text)
	}
	return all
}

// checkInvariants holds for any turn at all.
func checkInvariants(t interface{ Fatalf(string, ...any) }, turn string, s Situation) {
	got, trimmed := Read(turn, s), strings.TrimSpace(turn)
	switch {
	case !strings.HasPrefix(trimmed, got.Body), !strings.HasSuffix(trimmed, got.Command),
		got.Kind != Empty && !slices.Equal(spoken(trimmed), append(spoken(got.Body), spoken(got.Command)...)),
		got.Kind == Dictation && (got.Body != trimmed || trimmed == ""),
		got.Command == "" && !slices.Contains([]Kind{Empty, Dictation, Refusal}, got.Kind),
		got.Body != "" && !slices.Contains([]Kind{Dictation, Send, Doubtful, Refusal}, got.Kind),
		got.Step && got.Kind != Doubtful, got.Remark && got.Kind != Dictation,
		(got.Kind == Yes || got.Kind == No) && !s.Asked, got.Kind == Keep && !s.CanKeep, got.Kind == AsSaid && !s.Respelt,
		strings.Contains(got.Command, "bug"):
		t.Fatalf("Read(%q, %+v) = %+v", turn, s, got)
	}

	parts := partsOf("Red|Blue|2;*Yes|Send it|修复")
	if pick := Choice(turn, parts); pick.Labels != nil && (len(pick.Labels) != len(parts) || len(pick.Labels[0]) > 1) || pick.Sure && pick.Extra {
		t.Fatalf("Choice(%q) = %+v", turn, pick)
	}
	if !Covers("", turn, turn) {
		t.Fatalf("%q does not cover itself", turn)
	}
}

func TestInvariants(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkInvariants(t, anyRun(anyWord, anyMark, 8).Draw(t, "turn"), anySituation.Draw(t, "situation"))
	})
}

func FuzzRead(f *testing.F) {
	for _, turn := range []string{"Fix the bug. Okay, send it.", "把这个函数删掉。发送", `He said "don't send it"`, "the second one, yes"} {
		f.Add(turn)
	}
	f.Fuzz(func(t *testing.T, turn string) {
		for _, s := range situations {
			checkInvariants(t, turn, s)
		}
	})
}
