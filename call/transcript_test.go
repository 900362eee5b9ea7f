package call

import (
	"strings"
	"testing"

	"earshot/test/testkit/must"
	"earshot/test/testkit/scaling"
)

func BenchmarkTranscriptScaling(b *testing.B) {
	line := strings.Repeat("word ", 20)
	scaling.Compare(b, "lines", 1000, func(lines int) func() {
		return func() {
			var c Call
			for range lines {
				c.log.add("User", line)
			}
			must.Contain(b, c.Discussion(), line)
		}
	})
}
