package cli

import (
	"testing"

	"earshot/internal/testkit/must"
	"earshot/internal/view"
)

func TestEnrolmentPrompts(t *testing.T) {
	second := &view.Enrolment{Phrase: "hey you", Done: 1, Takes: 5}
	for want, s := range map[string]view.Snapshot{
		"":                                      {},
		"1/5  Say your wake phrase, then pause": {Enrolment: &view.Enrolment{Takes: 5}},
		"2/5  Say “hey you”, then pause":        {Enrolment: second, Notice: &view.Notice{Tone: view.ToneSuccess, Text: "Sent."}},
		"2/5  Too quiet.":                       {Enrolment: second, Notice: &view.Notice{Tone: view.ToneError, Text: "Too quiet."}},
		"Learning the phrase…":                  {Enrolment: &view.Enrolment{Done: 5, Takes: 5}},
	} {
		must.Equal(t, enrolmentPrompt(s), want)
	}
}
