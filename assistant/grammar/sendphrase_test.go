package grammar

import (
	"strings"
	"testing"
)

func TestAnUnsafeSendPhraseIsRefusedAndIgnored(t *testing.T) {
	for cause, list := range map[string]string{
		"has no words":    "| ... |+",
		"filler":          "um|please|thank you|well, so|that's all|hello|and then|那个|谢谢",
		"means yes":       `Okay|yes please|go ahead|do it|looks good|"okay"|好的|對`,
		"means no":        "no|nope, thanks|不要",
		"cancels":         "wait|Hold on!|stop|cancel that|send it later|等一下|算了",
		"negation":        "don't send it|do not go|not today|别发",
		"another command": "scratch that|undo|clear the draft|hang up|keep that|撤销",
	} {
		for phrase := range strings.SplitSeq(list, "|") {
			if err := CheckSendPhrase(phrase); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("CheckSendPhrase(%q) = %v, want %q", phrase, err, cause)
			}
			if got := Read(phrase, Situation{SendPhrases: []string{phrase}, HasDraft: true}); got.Kind == Send {
				t.Errorf("%q sends", phrase)
			}
		}
	}
}

func TestAnyOtherSendPhraseSends(t *testing.T) {
	for _, phrase := range []string{"ship it", "over", "over and out", "make it so", "go", "send it", "abschicken", "走起", "执行"} {
		got := Read(phrase, Situation{SendPhrases: []string{phrase}, HasDraft: true})
		if err := CheckSendPhrase(phrase); err != nil || got.Kind != Send {
			t.Errorf("%q: %v, and reads as %+v", phrase, err, got)
		}
	}
}
