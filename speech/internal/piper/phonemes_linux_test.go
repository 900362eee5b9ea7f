package piper

import (
	"testing"

	"earshot/test/testkit/must"
)

func TestPhonemesKeepTheSentencesPunctuation(t *testing.T) {
	for sentence, want := range map[string]string{"Yes: or no?": "jˈɛs: ɔː nˈəʊ?", "No": "nˈəʊ.", "...": ""} {
		got, err := phonemes(t.Context(), "en", sentence)
		must.Code(t, err, "")
		must.Equal(t, got, want)
	}
}
