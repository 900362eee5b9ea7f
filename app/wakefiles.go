package app

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"earshot/app/cli"
	"earshot/internal/notices"
	"earshot/speech/models"
	"earshot/wake"
)

func wakeCommands() cli.Wake {
	ready := func() error {
		_, _, err := openWakeWord()
		return err
	}
	return cli.Wake{Enroll: enrollFiles, Ready: ready, Scanner: wakeScanner}
}

// wakeModelPath is where the enrolled wake word is kept.
func wakeModelPath() string {
	folder := os.Getenv("XDG_DATA_HOME")
	if runtime.GOOS == "windows" && !filepath.IsAbs(folder) {
		folder = os.Getenv("LocalAppData")
	}
	if !filepath.IsAbs(folder) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "" // which can be neither opened nor saved to
		}
		folder = filepath.Join(home, ".local", "share")
	}
	return filepath.Join(folder, "earshot", "wake.model")
}

func loadWakeBackbone() (*wake.Backbone, error) {
	weights, err := models.Path(models.Wake)
	if err != nil {
		return nil, err
	}
	return wake.Load(weights)
}

// openWakeWord loads all that a detector needs.
func openWakeWord() (*wake.Backbone, *wake.Model, error) {
	backbone, err := loadWakeBackbone()
	if err != nil {
		return nil, nil, err
	}
	model, err := wake.Open(wakeModelPath())
	return backbone, model, err
}

func enrollFiles(ctx context.Context, phrase string, files []string) error {
	backbone, err := loadWakeBackbone()
	if err != nil {
		return err
	}
	takes := make([][]int16, len(files))
	for i, file := range files {
		takes[i], err = wake.ReadRecording(file)
		if err != nil {
			return naming(file, err)
		}
	}
	model, err := backbone.Enroll(ctx, takes, wake.EnrollOptions{Phrase: phrase, Lenient: true})
	if take, ok := errors.AsType[*wake.TakeError](err); ok {
		return naming(files[take.Index], err)
	}
	if err != nil {
		return err
	}
	return model.Save(wakeModelPath())
}

func wakeScanner(ctx context.Context) (cli.WakeScanner, error) {
	backbone, model, err := openWakeWord()
	if err != nil {
		return nil, err
	}
	current, err := readSettings(ctx)
	if err != nil {
		return nil, err
	}
	detector := backbone.NewDetector(model, current.WakeSensitivity)
	return func(file string, found func(time.Duration, float64) error) error {
		pcm, err := wake.ReadRecording(file)
		if err != nil {
			return naming(file, err)
		}
		for at, score := range detector.Scan(pcm) {
			if err := found(at, score); err != nil {
				return err
			}
		}
		return nil
	}, nil
}

// naming puts a file's name in front of an error's detail.
func naming(file string, err error) error {
	failure := notices.AsError(err)
	if failure.Detail == "" {
		return failure.Code.Errorf("%s", file)
	}
	return failure.Code.Errorf("%s: %v", file, failure.Reason())
}
