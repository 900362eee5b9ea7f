package opencode

import (
	"strings"
	"testing"

	"earshot/test/testkit/must"
)

func TestALineAtTheLimit(t *testing.T) {
	for size, want := range map[int]int{maxLine: 1, maxLine + 1: 0} {
		reports := make(chan report, 1)
		read(t.Context(), strings.NewReader("{}"+strings.Repeat(" ", size-3)+"\n"), reports)
		must.Equal(t, len(reports), want)
	}
}
