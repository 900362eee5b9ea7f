package conntest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"earshot/providers"
	"earshot/test/testkit/must"
	"earshot/test/testkit/scaling"
)

// MessageScaling benchmarks a dialect's parser on a message that has a text in its %s.
func MessageScaling(b *testing.B, parse func([]byte) error, message string) {
	scaling.Texts(b, "message", 2_000, func(text string) func() {
		data := fmt.Appendf(nil, message, text)
		return func() { must.Code(b, parse(data), "") }
	})
}

// FragmentScaling benchmarks a reply or a transcript that comes in fragments.
// play gives them to a new call, ends it with a failure, and returns its events.
func FragmentScaling(b *testing.B, name string, play func(fragments []string) <-chan providers.Event) {
	const fragment = " and then run the tests again" // 2,000 of these fit in the bound on a text
	scaling.Compare(b, name, 200, func(count int) func() {
		fragments := slices.Repeat([]string{fragment}, count)
		whole := strings.TrimSpace(strings.Join(fragments, ""))
		return func() {
			last := ""
			for event := range play(fragments) {
				switch e := event.(type) {
				case providers.ReplyText:
					last = e.Text
				case providers.Transcript:
					last = cmp.Or(e.Text, last) // a hold without words ends after the reply
				}
			}
			must.Equal(b, strings.HasSuffix(last, whole), true)
		}
	})
}
