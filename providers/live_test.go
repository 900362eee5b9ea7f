//go:build live

package providers_test

import (
	"os"
	"testing"
)

// TestLive runs the smoke test on every real service that the environment has a key for. It costs money:
// two short calls to each provider that is enabled by OPENAI_API_KEY, GEMINI_API_KEY, DOUBAO_API_KEY or EARSHOT_LIVE_CODEX=1.
//
// EARSHOT_LIVE_NAME_ENDPOINT, _MODEL, _VOICE and _PROFILE replace the defaults, where NAME is OPENAI, OPENAI_WEBRTC, GEMINI,
// DOUBAO or CODEX. Setting only the OPENAI endpoint skips WebRTC, so that another vendor's key never goes to OpenAI.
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
