package text

import (
	"fmt"
	"math/bits"
	"strings"
	"testing"

	"earshot/test/testkit/must"
	"earshot/test/testkit/scaling"
)

func BenchmarkReplacementScaling(b *testing.B) {
	replacer := func(rules int) Replacer {
		replacements, vocabulary := map[string]string{}, []string{}
		for i := range rules {
			replacements[fmt.Sprint("send word", i)], vocabulary = "term", append(vocabulary, fmt.Sprint("loginTest", i))
		}
		return NewReplacer(replacements, vocabulary)
	}
	scaling.Texts(b, "text", 300, func(text string) func() {
		r := replacer(20)
		return func() { r.Replace(Clean(text)) }
	}, "a (", "[x] ")
	scaling.Compare(b, "rules", 20, func(rules int) func() {
		return func() { replacer(rules).Replace(strings.Repeat("Make the login test wait for the server. ", 7)) }
	})
}

func BenchmarkLoopSearchScaling(b *testing.B) {
	for _, shape := range []struct {
		name  string
		word  func(i, count int) int
		loops bool
	}{
		{"no word twice", func(i, _ int) int { return i }, false},
		// The Thue-Morse sequence has phrases of every size twice in a row, and none three times.
		{"many near misses", func(i, _ int) int { return bits.OnesCount(uint(i)) % 2 }, false},
		{"second half loops", func(i, count int) int { return min(i, count/2) }, true},
	} {
		scaling.Compare(b, shape.name, 1_000, func(count int) func() {
			words := make([]string, count)
			for i := range words {
				words[i] = string(rune('一' + shape.word(i, count)))
			}
			return func() {
				_, length := firstLoop(words, 3)
				must.Equal(b, length > 0, shape.loops)
			}
		})
	}
}
