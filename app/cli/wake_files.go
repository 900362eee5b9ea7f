package cli

import (
	"context"
	"errors"
	"time"

	"earshot/app/settings"
	"earshot/app/wakeword"
	"earshot/internal/notices"
	"earshot/internal/platform/paths"
	"earshot/wake"
)

// enrollFiles makes and saves a model from recordings.
func enrollFiles(ctx context.Context, phrase string, files []string) error {
	backbone, err := wakeword.Backbone()
	if err != nil {
		return err
	}
	takes := make([][]int16, len(files))
	for i, file := range files {
		takes[i], err = wake.ReadRecording(file)
		if err != nil {
			return withFileName(file, err)
		}
	}
	model, err := backbone.Enroll(ctx, takes, wake.EnrollOptions{Phrase: phrase, Lenient: true})
	if take, ok := errors.AsType[*wake.TakeError](err); ok {
		return withFileName(files[take.Index], err)
	}
	if err != nil {
		return err
	}
	return model.Save(paths.WakeModel())
}

// wakeScanner reports each wake in one file: when the phrase ended, and its score.
type wakeScanner func(file string, found func(at time.Duration, score float64) error) error

func newWakeScanner(ctx context.Context, client settings.Client) (wakeScanner, error) {
	backbone, model, err := wakeword.Open()
	if err != nil {
		return nil, err
	}
	current, err := client.Settings(ctx)
	if err != nil {
		return nil, err
	}
	detector := backbone.NewDetector(model, current.WakeSensitivity)
	return func(file string, found func(time.Duration, float64) error) error {
		pcm, err := wake.ReadRecording(file)
		if err != nil {
			return withFileName(file, err)
		}
		for at, score := range detector.Scan(pcm) {
			if err := found(at, score); err != nil {
				return err
			}
		}
		return nil
	}, nil
}

// withFileName puts a file's name in front of an error's detail.
func withFileName(file string, err error) error {
	failure := notices.AsError(err)
	if failure.Detail == "" {
		return failure.Code.Errorf("%s", file)
	}
	return failure.Code.Errorf("%s: %v", file, failure.Reason())
}
