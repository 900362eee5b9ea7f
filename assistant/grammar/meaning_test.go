package grammar

import (
	"strings"
	"testing"
	"unicode"
)

// These tests check what the user meant by the rows of a table, in each situation and as different recognisers write them.

// unpunctuated writes a turn in lower case without its marks.
func unpunctuated(turn string) string {
	return strings.ToLower(strings.Map(func(r rune) rune {
		if strings.ContainsRune(".,?!。，？！", r) {
			return -1
		}
		return r
	}, turn))
}

// thenSend adds a plain send command in the language of the dictation.
func thenSend(dictation string) string {
	if strings.ContainsFunc(dictation, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
		return dictation + "发送。"
	}
	return dictation + " Send it."
}

// eachRow fails once for each row of a table that is not read as meant.
func eachRow(t *testing.T, table string, meant func(row) bool) {
	for _, r := range rows(t, table) {
		if !meant(r) {
			t.Errorf("%s: %q is not read as meant", table, r.turn)
		}
	}
}

func TestAStepOfTheTaskIsNeitherSentNorLost(t *testing.T) {
	eachRow(t, "step", func(r row) bool {
		turn := thenSend(r.turn)
		for _, s := range situations {
			got := Read(turn, s)
			if got.Body != turn && !got.Step || Read(unpunctuated(turn), s).Kind == Send {
				return false
			}
		}
		return true
	})
}

func TestAnEverydayRequestIsSentInOneBreath(t *testing.T) {
	eachRow(t, "request", func(r row) bool {
		turn := thenSend(r.turn)
		got := Read(turn, idle)
		return got.Kind == Send && got.Body == r.turn && Read(strings.ToLower(turn), drafting).Kind == Send &&
			Read(unpunctuated(turn), idle).Kind != Send
	})
}

func TestAClosingRemarkStaysOutOfTheRequest(t *testing.T) {
	eachRow(t, "closing", func(r row) bool {
		turn := thenSend(r.turn)
		after := Read("Add a test. "+turn, idle)
		return Read(turn, drafting) == Reading{Kind: Send, Command: turn} && Read(unpunctuated(turn), drafting).Kind == Send &&
			after == Reading{Kind: Send, Body: "Add a test.", Command: turn} && Read(r.turn, drafting).Remark
	})
}

func TestARestrictionIsKept(t *testing.T) {
	eachRow(t, "restriction", func(r row) bool {
		for _, turn := range []string{r.turn, unpunctuated(r.turn)} {
			if Read(turn, drafting) != (Reading{Kind: Dictation, Body: turn}) {
				return false
			}
		}
		got := Read(r.turn, pending)
		return got.Body == r.turn || got.Kind == Refusal && got.Body == ""
	})
}

func TestARetractionNeedsNoPendingSend(t *testing.T) {
	eachRow(t, "retraction", func(r row) bool {
		for _, s := range situations {
			if got := Read(r.turn, s); got.Kind != Refusal || got.Body != r.body || Read(unpunctuated(r.turn), s).Kind == Send {
				return false
			}
		}
		return true
	})
}

func TestGoAheadAsksOverADraft(t *testing.T) {
	eachRow(t, "goahead", func(r row) bool {
		return Read(r.turn, drafting).Kind == Doubtful && Read(unpunctuated(r.turn), drafting).Kind == Doubtful &&
			Read(r.turn, asked).Kind == Yes && Read(r.turn, idle) == Reading{Kind: Dictation, Body: r.turn}
	})
}
