package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"earshot/app/settings"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/speech/models"
)

type modelsCmd struct {
	List modelsListCmd `cmd:"" help:"List the models and say which are installed."`
	Get  modelsGetCmd  `cmd:"" help:"Install a model and print its path."`
}

type modelsListCmd struct{}

func (modelsListCmd) Run() error {
	return printList(models.List(), jsonFlag{}, func(m models.Entry) []string {
		if !m.Installed {
			return []string{m.Name, i18n.T("not installed")}
		}
		return []string{m.Name, i18n.Tf("%.0f MB at %s", float64(m.Bytes)/1e6, m.Path)}
	})
}

type modelsGetCmd struct {
	Name string `arg:"" complete:":model" help:"speech, wake, or a Whisper size from 'earshot models list'."`
	From string `placeholder:"DIR" complete:":folder" help:"Take the files from this folder instead of downloading them."`
}

func (c modelsGetCmd) Run() error {
	ctx, stop := untilSignal()
	defer stop()
	progress := io.Discard // a bar would flood a log
	if isTerminal(os.Stderr) {
		progress = os.Stderr
	}
	if terms := models.Terms(c.Name); terms != "" {
		fmt.Fprintln(os.Stderr, i18n.T(terms))
	}
	path, err := models.Get(ctx, c.Name, c.From, progress)
	if err != nil {
		return unlessStopped(ctx, err)
	}
	return printText(path)
}

type transcribeCmd struct {
	File string `arg:"" complete:":file" help:"A WAV file."`
}

func (c transcribeCmd) Run(app App) error {
	ctx, stop := untilSignal()
	defer stop()
	text, err := c.transcribe(ctx, app)
	if err != nil || text == "" {
		return unlessStopped(ctx, err)
	}
	return printText(text)
}

func (c transcribeCmd) transcribe(ctx context.Context, app App) (string, error) {
	current, err := settings.Client(app.settings).Settings(ctx)
	if err != nil {
		return "", err
	}
	file, err := os.Open(c.File)
	if err != nil {
		return "", notices.FileUnreadable.Errorf("%v", err)
	}
	defer file.Close()
	return app.Transcribe(ctx, current, file)
}
