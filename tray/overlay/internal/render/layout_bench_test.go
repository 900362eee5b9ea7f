package render

import (
	"fmt"
	"testing"

	"earshot/internal/protocol"
	"earshot/test/testkit/scaling"
)

func BenchmarkLayoutScaling(b *testing.B) {
	afresh := func(s *protocol.Snapshot) func() {
		r := New(1)
		return func() {
			r.wraps = nil
			r.Render(Input{Snapshot: s, Now: noon})
		}
	}
	scaling.Texts(b, "draft", 2_400, func(text string) func() {
		return afresh(dictating(func(s *protocol.Snapshot) { s.Draft.Text = "a" + text + "z" }))
	}, " ", "\n", "\u0301", "(", "1.", "🇯🇵")
	scaling.Compare(b, "options", 12, func(options int) func() {
		part := protocol.QuestionPart{Text: "Which?"}
		for i := range options {
			part.Options = append(part.Options, fmt.Sprintf("Use the cache number %d here", i))
		}
		return afresh(asked(false, part))
	})
}
