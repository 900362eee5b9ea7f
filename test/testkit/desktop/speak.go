package desktop

import "testing"

// SpeechBuffer is the paplay flag that keeps speech whole when the machine stalls.
const SpeechBuffer = "--latency-msec=1000"

// Speak plays a sound file into the desktop's own microphone, and returns when all of it has been heard.
func Speak(t testing.TB, path string) {
	t.Helper()
	Run(t, "paplay", SpeechBuffer, "-d", "mic_in", path)
}
