package wake

import (
	"context"
	"log/slog"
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
	// Phrase names the wake word for display. A doubtful hit that sounds like it also wakes.
	Phrase string
	// Lenient is for files, which may hold several voices.
	Lenient bool
	// Recogniser, if there is one, writes down the takes for the second stage.
	Recogniser Recogniser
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
	phrases, clips := make([][]mel.Frame, len(takes)), make([][]int16, len(takes))
	for i, take := range takes {
		at, err := findPhrase(take, rules)
		if err != nil {
			return nil, refuse(i, notices.CodeOf(err))
		}
		// A frame's window trails its end by more than one hop.
		frames := mel.Frames(take)
		phrases[i] = frames[at.start:min(at.end+1, len(frames))]
		clips[i] = take[max(at.start*mel.Hop-takeMargin, 0):min(at.end*mel.Hop+takeMargin, len(take))]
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
	model := &Model{Phrase: name, whitening: t.Whitening, pattern: pattern}
	if options.Recogniser != nil {
		model.wording, err = hearTakes(ctx, options.Recogniser, clips)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil { // the first stage works without it
		slog.Warn("the wake word was enrolled without the recogniser", "code", notices.CodeOf(err))
	}
	return model, nil
}

func refuse(take int, reason notices.Code) error {
	return &TakeError{take, reason.Errorf("take %d", take+1)}
}
