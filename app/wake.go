package app

import (
	"context"
	"log/slog"

	"earshot/app/wakeword"
	"earshot/providers/local"
	"earshot/store"
	"earshot/wake"
	"earshot/wake/standby"
)

// wakeRecogniser returns what confirms doubtful wakes, or nil. It is on this computer, whichever binding is in use.
func wakeRecogniser(ctx context.Context, engines *local.Engines, current store.Settings) wake.Recogniser {
	options, err := localOptions(func() store.Settings { return current }, "")
	var recogniser *local.PhraseRecogniser
	if err == nil {
		recogniser, err = engines.ForPhrases(ctx, options)
	}
	if err != nil {
		slog.Debug("the wake word has no second stage", "because", err)
		return nil
	}
	return recogniser
}

// ownWakeRecogniser is wakeRecogniser for a command, which has engines of its own.
func ownWakeRecogniser(ctx context.Context, current store.Settings) (recogniser wake.Recogniser, stop func()) {
	engines := local.NewEngines()
	return wakeRecogniser(ctx, engines, current), engines.Close
}

func (c *core) wakeDetector(ctx context.Context, sensitivity float64) (standby.Detector, error) {
	return wakeword.Detector(sensitivity, wakeRecogniser(ctx, c.recogniser, c.settings.Current().Settings))
}

func (c *core) enrolWakeWord(ctx context.Context, guided standby.Enrolment) error {
	return wakeword.Enrol(ctx, guided, wakeRecogniser(ctx, c.recogniser, c.settings.Current().Settings))
}
