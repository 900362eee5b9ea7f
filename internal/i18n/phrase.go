package i18n

import (
	"fmt"
	"io"
)

// Phrase keeps a format apart from its arguments, so that it can be translated later or by another process.
type Phrase struct {
	Format string   `json:"format,omitempty"`
	Args   []Phrase `json:"args,omitempty"`
	// Verbatim takes the place of both for an argument that is not our own wording.
	Verbatim string `json:"verbatim,omitempty"`
}

// Reasonf returns an error without a code. It reads as English, and is translated as an argument of Tf or of a detail.
func Reasonf(format string, args ...any) error {
	return &reason{english: fmt.Sprintf(format, args...), phrase: NewPhrase(format, args)}
}

// Reason is Reasonf for a phrase that is already made, and reads as the given English.
func (p Phrase) Reason(english string) error { return &reason{english: english, phrase: p} }

type reason struct {
	english string
	phrase  Phrase
}

func (r *reason) Error() string { return r.english }

// NewPhrase writes each argument out as its verb asks, so that a translation has only to place it.
func NewPhrase(format string, args []any) Phrase {
	phrase := Phrase{Format: format, Args: make([]Phrase, len(args))}
	recorders := make([]any, len(args))
	for i, arg := range args {
		recorders[i] = formatter(func(state fmt.State, verb rune) {
			if ours, nested := arg.(*reason); nested {
				phrase.Args[i] = ours.phrase
			} else {
				phrase.Args[i].Verbatim = fmt.Sprintf(fmt.FormatString(state, verb), arg)
			}
		})
	}
	fmt.Fprintf(io.Discard, format, recorders...)
	return phrase
}

// String is the phrase in the current language.
func (p Phrase) String() string {
	if p.Format == "" {
		return p.Verbatim
	}
	args := make([]any, len(p.Args))
	for i, arg := range p.Args {
		args[i] = formatter(func(state fmt.State, _ rune) { _, _ = io.WriteString(state, arg.String()) })
	}
	return fmt.Sprintf(T(p.Format), args...)
}

type formatter func(state fmt.State, verb rune)

func (f formatter) Format(state fmt.State, verb rune) { f(state, verb) }
