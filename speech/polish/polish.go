// Package polish turns what a recogniser wrote into what enters the draft: tidied, and with names as the project spells them.
package polish

import (
	"earshot/speech/tidy"
	"earshot/speech/words"
)

// Rules says what is done to dictation. The zero value leaves it as it is.
type Rules struct {
	Tidy, Respell bool
	// Names are searched in order, before the built-in developers' words.
	Names []*words.Index
}

// Apply returns the text for the draft, and where it was respelt.
func (r Rules) Apply(heard string) (string, []words.Change) {
	if r.Tidy {
		heard = tidy.Text(heard)
	}
	if !r.Respell {
		return heard, nil
	}
	return words.Respell(heard, r.Names...)
}
