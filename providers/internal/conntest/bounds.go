package conntest

import (
	"fmt"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/test/testkit/must"
	"earshot/test/testkit/scaling"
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

// MessageScaling benchmarks a dialect's parser on a message that has a text in its %s.
func MessageScaling(b *testing.B, parse func([]byte) error, message string) {
	scaling.Texts(b, "message", 2_000, func(text string) func() {
		data := fmt.Appendf(nil, message, text)
		return func() { must.Code(b, parse(data), "") }
	})
}
