package local

import (
	"slices"

	"earshot/providers/local/internal/text"
	"earshot/speech"
)

const (
	// A phrase that comes this often in a row may be Whisper stuck in a loop.
	loopRepeats = 3

	// Below these degrees of confidence, words get a second look, and are reported as unsure.
	hesitant, guesswork = 0.6, 0.4
	// Below this a second look is slow and only finds other nonsense.
	hopeless = 0.25
)

// words is text, with the model's confidence in it.
type words struct {
	text string
	// confidence is in the last sentence, which is where a command would be.
	confidence float64
	overall    float64
}

// spoken joins the segments that are words of the clip. Guesswork about a sound with no voice in it is noise,
// but as a whole or not at all: to drop only its faint parts could leave the "Send it." of "Don't. Send it."
func spoken(result speech.Result, c clip) (all words) {
	var confidences []float64
	noise := !c.voiced
	for _, segment := range result.Segments {
		said := text.Clean(segment.Text)
		afterTheEnd := segment.Start.Seconds()*speech.Rate >= float64(len(c.pcm))
		if said == "" || afterTheEnd {
			continue
		}
		confidences = append(confidences, segment.Confidence)
		all = words{text.Join(all.text, said), segment.Confidence, speech.GeometricMean(confidences)}
		noise = noise && segment.Confidence < guesswork
	}
	if noise {
		return words{}
	}
	return all
}

// deserves returns the effort that these words call for.
func (w words) deserves() speech.Effort {
	if _, loops := text.CutLoop(w.text, loopRepeats); loops || saidTwice(w.text) {
		return speech.Thorough
	}
	if w.confidence >= hopeless && w.confidence < hesitant {
		return speech.Careful
	}
	return speech.Quick
}

// saidTwice reports whether a phrase comes twice in a row. With its audio context shortened, Whisper now and then
// starts a quiet clip's sentence again.
func saidTwice(s string) bool {
	const leastPhrase = 2
	cut, found := text.CutLoop(s, 2)
	return found && (len(text.Words(s))-len(text.Words(cut)) >= leastPhrase || saidTwice(cut))
}

// revised takes a second look at w. If the two differ, neither is to be trusted: one may lack a "don't".
func (w words) revised(second words) words {
	if !slices.Equal(text.Words(w.text), text.Words(second.text)) {
		return words{text: second.text, overall: second.overall}
	}
	return words{second.text, max(w.confidence, second.confidence), second.overall}
}
