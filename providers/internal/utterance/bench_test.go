package utterance

import (
	"slices"
	"sync"
	"testing"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/scaling"
)

func BenchmarkFragmentScaling(b *testing.B) {
	hold := func(fragments ...string) {
		var mu sync.Mutex
		mu.Lock()
		defer mu.Unlock()
		t := New(Config{Lock: &mu, Mode: protocol.ModeHold, Rate: rate, Emit: func(providers.Event) {}, Input: Input{Begin: func() error { return nil }}})
		defer t.Close()
		_ = t.BeginHold("hold")
		for _, fragment := range fragments {
			t.Append("", fragment)
		}
	}
	scaling.Texts(b, "one transcript", 2_000, func(text string) func() { return func() { hold(text) } })
	scaling.Compare(b, "words of a hold", 75, func(words int) func() {
		fragments := slices.Repeat([]string{" words"}, words)
		return func() { hold(fragments...) }
	})
}
