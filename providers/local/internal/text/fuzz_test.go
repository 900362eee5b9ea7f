package text

import (
	"strings"
	"testing"
	"unicode/utf8"

	"earshot/test/testkit/must"
)

func FuzzTidyingOnlyTakesAway(f *testing.F) {
	f.Add(" [BLANK_AUDIO] Run cube control, run it, run it, run it. . (typing)", "cube control")
	f.Add("♪ 你好你好你好（笑）don't", "don")
	f.Fuzz(func(t *testing.T, heard, term string) {
		clean := Clean(strings.ToValidUTF8(heard, "\ufffd")) // as it comes out of JSON
		cut, looped := CutLoop(clean, 3)
		must.Equal(t, utf8.ValidString(cut) && clean == strings.TrimSpace(clean), true)
		must.Equal(t, len(cut) < len(clean), looped)
		must.Equal(t, Echoes(cut, clean), len(Words(clean)) > 0)
		// With nothing to write for a term, what is left is the text's own, in order.
		rest := clean
		for _, r := range NewReplacer(map[string]string{term: ""}, nil).Replace(clean) {
			_, after, found := strings.Cut(rest, string(r))
			must.Equal(t, found, true)
			rest = after
		}
	})
}
