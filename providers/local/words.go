package local

import (
	"slices"

	"earshot/providers/local/internal/text"
	"earshot/providers/local/internal/whisper"
)

const (
	// A phrase that comes this often in a row may be Whisper stuck in a loop.
	loopRepeats = 3

	// Below these degrees of confidence, words get a second look, and are reported as unsure.
	hesitant, guesswork = 0.6, 0.4
	// Below this a second look is slow and only finds other nonsense.
	hopeless = 0.25
)

// words is text, with Whisper's confidence in its last sentence, which is where a command would be.
type words struct {
	text       string
	confidence float64
}

// spoken joins the segments that are words of the clip. Guesswork about a sound with no voice in it is noise,
// but as a whole or not at all: to drop only its faint parts could leave the "Send it." of "Don't. Send it."
func spoken(result whisper.Result, request whisper.Request, voiced bool) (all words) {
	noise := !voiced
	for _, segment := range result.Segments {
		said := text.Clean(segment.Text)
		if afterTheEnd := segment.Start*whisper.Rate >= float64(len(request.PCM)); said == "" || afterTheEnd {
			continue
		}
		all = words{text.Join(all.text, said), segment.Confidence()}
		noise = noise && segment.Confidence() < guesswork
	}
	if noise {
		return words{}
	}
	return all
}

// deserves returns the effort that these words call for.
func (w words) deserves() whisper.Effort {
	if _, loops := text.CutLoop(w.text, loopRepeats); loops {
		return whisper.Thorough
	}
	if w.confidence >= hopeless && w.confidence < hesitant {
		return whisper.Careful
	}
	return whisper.Quick
}

// revised takes a second look at w. If the two differ, neither is to be trusted: one may lack a "don't".
func (w words) revised(second words) words {
	if !slices.Equal(text.Words(w.text), text.Words(second.text)) {
		return words{text: second.text}
	}
	return words{second.text, max(w.confidence, second.confidence)}
}
