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
	// Whisper divides a lone word's probability between "Okay" and "OK", which is no doubt about what was said.
	okaySpellings = 1.5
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
		if sameWords(said, "okay") {
			segment.Confidence = min(1, segment.Confidence*okaySpellings)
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

// saidTwice reports whether a phrase comes twice in a row, or the first third of the text comes again.
// With its audio context shortened, Whisper now and then starts a quiet clip's sentence over.
func saidTwice(s string) bool {
	const leastPhrase = 2
	all := text.Words(s)
	opening := max(leastPhrase+1, len(all)/3)
	for i := opening; i+opening <= len(all); i++ {
		if slices.Equal(all[:opening], all[i:i+opening]) {
			return true
		}
	}
	cut, found := text.CutLoop(s, 2)
	return found && (len(all)-len(text.Words(cut)) >= leastPhrase || saidTwice(cut))
}

// revised takes a second look at w. If the two differ, neither is to be trusted: one may lack a "don't".
func (w words) revised(second words) words {
	if !sameWords(w.text, second.text) {
		return words{text: second.text, overall: second.overall}
	}
	return words{second.text, max(w.confidence, second.confidence), second.overall}
}

// sameWords ignores case, punctuation, and the two spellings of "okay".
func sameWords(a, b string) bool {
	return slices.EqualFunc(text.Words(a), text.Words(b), func(x, y string) bool {
		return x == y || min(x, y) == "ok" && max(x, y) == "okay"
	})
}
