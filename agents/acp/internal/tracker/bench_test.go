package tracker

import (
	"fmt"
	"strings"
	"testing"

	"earshot/test/testkit/scaling"
)

func BenchmarkACPScaling(b *testing.B) {
	turn := func(play func(*bench)) func() {
		return func() {
			tracked := newBench()
			tracked.prompt(1)
			play(tracked)
			tracked.agent(`{"id":1,"result":{"stopReason":"end_turn"}}`)
		}
	}
	scaling.Texts(b, "one line", 100_000, func(text string) func() { return turn(func(t *bench) { t.say("s", text) }) })
	scaling.Compare(b, "chunks of a message", 500, func(chunks int) func() {
		return turn(func(t *bench) {
			for range chunks {
				t.say("s", "word ")
			}
		})
	})
	scaling.Compare(b, "fields of a form", 100, func(fields int) func() {
		var properties, required strings.Builder
		for i := range fields {
			fmt.Fprintf(&properties, `,"field%04d":{}`, i)
			fmt.Fprintf(&required, `,"field%04d"`, i)
		}
		return turn(func(t *bench) {
			t.ask(`,"requestedSchema":{"properties":{"q":{}` + properties.String() + `},"required":["q"` + required.String() + `]}`)
		})
	})
}
