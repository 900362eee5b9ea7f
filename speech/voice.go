package speech

import "context"

// VoiceRate is the sample rate of all audio that a Voice gives, which is mono 16-bit PCM.
const VoiceRate = 24000

// Voice turns text into sound. It plays nothing itself. Its errors are coded.
type Voice interface {
	// Languages returns the ISO 639-1 codes that it speaks. It waits for the voice to load, so it also warms it up.
	Languages(ctx context.Context) ([]string, error)
	// Speak gives play the sound of each sentence as soon as that is ready, and stops at play's first error.
	// The text is plain, and nothing in it is taken as markup; package speakable makes such text of Markdown.
	// It returns as soon as ctx is cancelled.
	Speak(ctx context.Context, language, text string, play func(pcm []int16) error) error
}
