//go:build live

package providers_test

import (
	"os"
	"testing"
)

// TestLive runs the smoke test on every real service that the environment has a key for. It costs money.
func TestLive(t *testing.T) {
	for _, s := range services {
		t.Run(s.name, func(t *testing.T) {
			provider := s.provider(t, os.Getenv)
			before := logged.String()
			for _, mode := range smokeModes {
				t.Run(string(mode), func(t *testing.T) { runSmokeTest(t, provider, mode) })
			}
			if words := logged.String()[len(before):]; words != "" {
				t.Logf("the provider said, redacted:\n%s", words)
			}
		})
	}
}
