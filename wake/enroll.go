package wake

import (
	"context"
	"strings"
	"unicode/utf8"

	"earshot/internal/notices"
	"earshot/wake/internal/learn"
	"earshot/wake/internal/match"
	"earshot/wake/internal/mel"
	"earshot/wake/internal/tables"
)

const (
	fewestTakes = 3
	longestName = 100 // characters
)

// EnrollOptions are the choices for Enroll.
type EnrollOptions struct {
	// Phrase names the wake word for display. Detection does not use it.
	Phrase string
	// Lenient is for files, which may hold several voices.
	Lenient bool
}

// Enroll makes a model from 3 to 20 takes of the phrase, in a few seconds. If one take is at fault, the error is a *TakeError.
func (b *Backbone) Enroll(ctx context.Context, takes [][]int16, options EnrollOptions) (*Model, error) {
	name := strings.Join(strings.Fields(options.Phrase), " ")
	if utf8.RuneCountInString(name) > longestName {
		return nil, notices.WakePhraseInvalid.Errorf("the limit is %d characters", longestName)
	}
	if len(takes) < fewestTakes || len(takes) > match.MostTemplates {
		return nil, notices.WakeTakeCount.Errorf("got %d", len(takes))
	}
	rules := strict
	if options.Lenient {
		rules = lenient
	}
	phrases := make([][]mel.Frame, len(takes))
	for i, take := range takes {
		at, err := findPhrase(take, rules)
		if err != nil {
			return nil, refuse(i, notices.CodeOf(err))
		}
		// A frame's window trails its end by more than one hop.
		frames := mel.Frames(take)
		phrases[i] = frames[at.start:min(at.end+1, len(frames))]
	}

	t, err := tables.Load()
	if err != nil {
		return nil, err
	}
	learner := learn.New(b.network, t, phrases)
	if take, agreement := learner.Oddest(); agreement < rules.leastAgreement {
		return nil, refuse(take, notices.WakeTakeInconsistent)
	}
	pattern, err := learner.Pattern(ctx)
	if err != nil {
		return nil, err
	}
	return &Model{name, t.Whitening, pattern}, nil
}

func refuse(take int, reason notices.Code) error {
	return &TakeError{take, reason.Errorf("take %d", take+1)}
}
