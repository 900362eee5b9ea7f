package wake

import (
	"context"
	"slices"

	"earshot/speech/words"
	"earshot/wake/internal/features"
	"earshot/wake/internal/match"
	"earshot/wake/internal/mel"
)

const (
	// agreeing is the likeness at which two takes were heard as the same phrase.
	agreeing = 0.7
	// longestText is more bytes than a take can be written in, unless the recogniser is stuck in a loop.
	longestText = 200

	// clipLead is how much a clip has before the head's rows, for a phrase that is said slowly.
	clipLead = Rate * 15 / 100
	// takeMargin is how much quiet a take keeps on either side.
	takeMargin = Rate / 4
)

// Recogniser writes down what is said in a short clip at Rate, on this computer. It is safe for concurrent use.
type Recogniser interface {
	// Name differs between recognisers that may write the same sound differently.
	Name() string
	Hear(ctx context.Context, pcm []int16) (string, error)
}

// wording is what a recogniser made of the takes. It need not be right, only what it will make of the phrase again.
type wording struct {
	Heard   []string `json:"heard,omitempty"`
	HeardBy string   `json:"heard_by,omitempty"`
}

// bounded reports whether comparing with it is little work.
func (w wording) bounded() bool {
	return len(w.Heard) <= match.MostTemplates && !slices.ContainsFunc(w.Heard, func(text string) bool { return len(text) > longestText })
}

// hearTakes keeps the texts that most takes agree with. There are none if the recogniser makes no sense of the phrase.
func hearTakes(ctx context.Context, recogniser Recogniser, takes [][]int16) (wording, error) {
	var texts []string
	for _, take := range takes {
		text, err := recogniser.Hear(ctx, take)
		if err != nil {
			return wording{}, err
		}
		texts = append(texts, text)
	}
	var w wording
	for _, text := range texts {
		agree := 0
		for _, other := range texts {
			if words.Likeness(text, other) >= agreeing {
				agree++
			}
		}
		if 2*agree > len(texts) && len(text) <= longestText && !slices.Contains(w.Heard, text) {
			w = wording{append(w.Heard, text), recogniser.Name()}
		}
	}
	return w, nil
}

// confirmer is the second stage.
type confirmer struct {
	recogniser Recogniser
	// phrases are the ways in which the phrase may be written.
	phrases []string
	// mayRefuse is true if this recogniser is known to hear the phrase. If not, its failing to is no evidence.
	mayRefuse bool
}

// newConfirmer returns nil if there is no recogniser, or nothing to compare its text with.
// The phrase's name counts too, which is all that an enrolment without a recogniser has.
func newConfirmer(model *Model, recogniser Recogniser) *confirmer {
	phrases := slices.DeleteFunc(append(slices.Clone(model.wording.Heard), model.Phrase), func(p string) bool { return !words.Comparable(p) })
	if recogniser == nil || len(phrases) == 0 {
		return nil
	}
	return &confirmer{recogniser, phrases, model.wording.HeardBy == recogniser.Name()}
}

// evidence is what a hit's words add to its score, or take from it. Parakeet often writes nothing of a noisy phrase, which counts for nothing.
func (c *confirmer) evidence(ctx context.Context, hit Hit) (float64, error) {
	text, err := c.recogniser.Hear(ctx, hit.Clip)
	if err != nil || text == "" {
		return 0, err
	}
	likeness := 0.0
	for _, phrase := range c.phrases {
		likeness = max(likeness, words.Likeness(phrase, text))
	}
	return likenessWeight * (likeness - float64(hit.even)), nil
}

// clipSamples is how much audio is heard for a phrase that ended some frames ago.
func (m *Model) clipSamples(since int) int {
	return clipLead + (m.pattern.Head.Len()*features.Step+since+1)*mel.Hop
}
