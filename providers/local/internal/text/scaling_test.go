package text

import (
	"fmt"
	"strings"
	"testing"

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
