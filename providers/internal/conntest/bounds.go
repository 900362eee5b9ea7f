package conntest

import (
	"fmt"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

// Bound is the longest run of filler that a dialect's parser accepts in the %s of a message.
type Bound struct {
	Message, Filler string
	Most            int
}

// CheckBounds tries each bound at its edge, and one beyond it.
func CheckBounds(t *testing.T, parse func([]byte) error, bounds ...Bound) {
	t.Helper()
	for _, b := range bounds {
		must.Code(t, parse(fmt.Appendf(nil, b.Message, strings.Repeat(b.Filler, b.Most))), "")
		must.Code(t, parse(fmt.Appendf(nil, b.Message, strings.Repeat(b.Filler, b.Most+1))), notices.LiveProtocolUnsupported)
	}
}
