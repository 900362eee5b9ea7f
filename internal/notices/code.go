// Package notices is all that Earshot tells the user: each outcome and failure has a code, a sentence and a tone.
package notices

import (
	"maps"
	"slices"

	"earshot/internal/i18n"
)

// Code names a failure or an outcome. Scripts match on it, so a code is never renamed.
type Code string

// Tone is how a notice is drawn and which sound goes with it.
type Tone string

// Tones, from calm to alarming.
const (
	ToneInfo      Tone = "info"
	ToneSuccess   Tone = "success"
	ToneAttention Tone = "attention"
	ToneError     Tone = "error"
)

type definition struct {
	tone     Tone
	sentence string
}

var definitions = map[Code]definition{}

// These define a code, so that none can lack its tone or its sentence.
var info, success, attention, failure = define(ToneInfo), define(ToneSuccess), define(ToneAttention), define(ToneError)

func define(tone Tone) func(code Code, sentence string) Code {
	return func(code Code, sentence string) Code {
		if _, taken := definitions[code]; taken {
			panic("notices: code defined twice: " + string(code))
		}
		definitions[code] = definition{tone, sentence}
		return code
	}
}

// Codes lists every code in alphabetical order.
func Codes() []Code { return slices.Sorted(maps.Keys(definitions)) }

// Tone is empty for no code, and ToneError for one that this version does not know.
func (c Code) Tone() Tone {
	if known, found := definitions[c]; found || c == "" {
		return known.tone
	}
	return ToneError
}

// Sentence says what happened and names the next step, in the current language.
func (c Code) Sentence() string { return i18n.T(c.English()) }

// English is the sentence for readers other than the user: a log or a model.
func (c Code) English() string { return definitions[c].sentence }
