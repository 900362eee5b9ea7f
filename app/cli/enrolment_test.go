package cli

import (
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
)

func TestEnrolmentPrompts(t *testing.T) {
	second := &protocol.Enrolment{Phrase: "hey you", Done: 1, Takes: 5}
	for want, s := range map[string]protocol.Snapshot{
		"":                                      {},
		"1/5  Say your wake phrase, then pause": {Enrolment: &protocol.Enrolment{Takes: 5}},
		"2/5  Say “hey you”, then pause":        {Enrolment: second, Notice: &protocol.Notice{Tone: notices.ToneSuccess, Text: "Sent."}},
		"2/5  Too quiet.":                       {Enrolment: second, Notice: &protocol.Notice{Tone: notices.ToneError, Text: "Too quiet."}},
		"Learning the phrase…":                  {Enrolment: &protocol.Enrolment{Done: 5, Takes: 5}},
	} {
		must.Equal(t, enrolmentPrompt(s), want)
	}
}
