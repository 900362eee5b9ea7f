package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/schollz/progressbar/v3"

	"earshot/app/cli/console"
	"earshot/app/settings"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/speech/models"
	"earshot/speech/polish"
	"earshot/speech/words"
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
	Name string `arg:"" complete:":model" help:"speech, voice, wake, or another name from 'earshot models list'."`
	From string `placeholder:"DIR" complete:":folder" help:"Take the files from this folder instead of downloading them."`
}

func (c modelsGetCmd) Run() error {
	ctx, stop := untilSignal()
	defer stop()
	if terms := models.Terms(c.Name); terms != "" {
		fmt.Fprintln(os.Stderr, i18n.T(terms))
	}
	path, err := models.Get(ctx, c.Name, c.From, terminalProgress())
	if err != nil || path == "" {
		return unlessStopped(ctx, err)
	}
	return console.Print(path)
}

// terminalProgress draws a bar for each large file, unless that would flood a log.
func terminalProgress() models.Progress {
	var bar *progressbar.ProgressBar
	progress := models.Progress{Say: func(sentence string) {
		fmt.Fprintln(os.Stderr, sentence)
		bar = nil
	}}
	if console.IsTerminal(os.Stderr) {
		progress.Bytes = func(done, total int64) {
			if bar == nil {
				bar = progressbar.NewOptions64(total,
					progressbar.OptionSetWriter(os.Stderr), progressbar.OptionShowBytes(true), progressbar.OptionShowCount(),
					progressbar.OptionSetWidth(20),
					progressbar.OptionOnCompletion(func() { fmt.Fprintln(os.Stderr) }))
			}
			_ = bar.Set64(done) // it fails only if the terminal has gone
		}
	}
	return progress
}

type transcribeCmd struct {
	File    string `arg:"" complete:":file" help:"A WAV or FLAC file."`
	Project string `placeholder:"DIR" complete:":file" help:"Write names as the project in this folder spells them."`
}

func (c transcribeCmd) Run(app App) error {
	ctx, stop := untilSignal()
	defer stop()
	text, err := c.transcribe(ctx, app)
	if err != nil || text == "" {
		return unlessStopped(ctx, err)
	}
	return console.Print(text)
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
	rules := polish.Rules{Tidy: current.Tidy, Respell: current.Respell, Names: []*words.Index{words.FromTerms(current.Vocabulary)}}
	if c.Project != "" {
		project, err := words.Scan(ctx, c.Project)
		if err != nil {
			return "", notices.FileUnreadable.Errorf("%s: %v", c.Project, err)
		}
		rules.Respell, rules.Names = true, append(rules.Names, project)
	}
	heard, err := app.Transcribe(ctx, current, file)
	if heard.LanguageUnclear() {
		fmt.Fprintln(os.Stderr, "earshot:", i18n.Tf("This may be %s and not %s. Set `language` to say which you speak.", heard.Readings[1].Language, heard.Readings[0].Language))
	}
	if heard.Foreign {
		fmt.Fprintln(os.Stderr, "earshot:", notices.LanguageNotHeard.Notice().Text())
	}
	text, _ := rules.Apply(heard.Text)
	return text, err
}
