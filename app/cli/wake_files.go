package cli

import (
	"context"
	"errors"
	"fmt"

	"earshot/app/cli/console"
	"earshot/app/settings"
	"earshot/app/wakeword"
	"earshot/internal/notices"
	"earshot/internal/platform/paths"
	"earshot/wake"
)

// enrollFiles makes and saves a model from recordings.
func (app App) enrollFiles(ctx context.Context, phrase string, files []string) error {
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
	current, err := settings.Client(app.settings).Settings(ctx)
	if err != nil {
		return err
	}
	recogniser, stop := app.WakeRecogniser(ctx, current)
	defer stop()
	model, err := backbone.Enroll(ctx, takes, wake.EnrollOptions{Phrase: phrase, Lenient: true, Recogniser: recogniser})
	if take, ok := errors.AsType[*wake.TakeError](err); ok {
		return withFileName(files[take.Index], err)
	}
	if err != nil {
		return err
	}
	return model.Save(paths.WakeModel())
}

// scanFile prints each wake in one file: when the phrase ended, and its score.
func scanFile(ctx context.Context, detector *wake.Detector, file string) error {
	pcm, err := wake.ReadRecording(file)
	if err != nil {
		return withFileName(file, err)
	}
	wakes, failure := detector.Scan(ctx, pcm)
	for _, found := range wakes {
		if _, err := fmt.Printf("%s\t%.2f\t%.2f\n", console.OneLine(file), found.End.Seconds(), found.Score); err != nil {
			return err
		}
	}
	if failure != nil {
		return withFileName(file, failure)
	}
	return nil
}

// withFileName puts a file's name in front of an error's detail.
func withFileName(file string, err error) error {
	failure := notices.AsError(err)
	if failure.Detail == "" {
		return failure.Code.Errorf("%s", file)
	}
	return failure.Code.Errorf("%s: %v", file, failure.Reason())
}
