package grammar

import (
	"fmt"
	"testing"

	"earshot/test/testkit/scaling"
)

func BenchmarkGrammarScaling(b *testing.B) {
	scaling.Texts(b, "read", 2_000, func(text string) func() {
		return func() { Read(text+". Send it.", Situation{SendPhrases: []string{"ship it"}, Pending: true}) }
	}, "um. ", "if x. and ", "don't ", "(\"", "don't touch the tests. ", "the test ", "把函数", "please ", "nicht senden, ", "法送")
	scaling.Texts(b, "covers", 2_000, func(text string) func() { return func() { Covers(text, text+" more", text) } }, "only if not x, ")
	parts := partsOf("Red|Blue|2;*Yes|Send it|修复")
	scaling.Texts(b, "choice", 2_000, func(text string) func() { return func() { Choice(text, parts) } }, "blue ")
	scaling.Compare(b, "options", 12, func(options int) func() {
		var part Part
		for i := range options {
			part.Options = append(part.Options, fmt.Sprintf("Use the cache number %d here", i))
		}
		return func() { Choice("the second one", []Part{part}) }
	})
}
