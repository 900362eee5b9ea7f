package cli

import (
	"context"

	"earshot/app/cli/console"
	"earshot/app/settings"
	"earshot/app/wakeword"
	"earshot/internal/control"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

type wakeCommands struct {
	Wake wakeCmd `cmd:"" help:"Enrol a wake word, and turn it on or off."`
}

type wakeCmd struct {
	Enroll wakeEnrollCmd `cmd:"" aliases:"enrol" help:"Teach Earshot your phrase, by saying it five times or from recordings."`
	On     wakeOnCmd     `cmd:"" help:"Listen for the wake word."`
	Off    wakeOffCmd    `cmd:"" help:"Stop listening for the wake word."`
	Scan   wakeScanCmd   `cmd:"" help:"Print each wake in recordings: file, seconds and score."`
}

type wakeEnrollCmd struct {
	Phrase string   `placeholder:"TEXT" help:"The phrase, written as you say it."`
	Files  []string `arg:"" optional:"" name:"file" complete:":file" help:"WAV or FLAC files, each with the phrase said once. Five is a good number."`
}

func (c wakeEnrollCmd) Run(app App) error {
	ctx, stop := untilSignal()
	defer stop()
	if len(c.Files) == 0 {
		return unlessStopped(ctx, printReply(enrolAloud(ctx, c.Phrase)))
	}
	if err := app.enrollFiles(ctx, c.Phrase, c.Files); err != nil {
		return unlessStopped(ctx, err)
	}
	if _, err := control.Do(ctx, protocol.Command{Op: protocol.OpWakeReload}); err != nil && notices.CodeOf(err) != notices.NotRunning {
		return unlessStopped(ctx, err)
	}
	return console.Print(i18n.Tf("Enrolled from %d recordings. `earshot wake on` listens for the phrase.", len(c.Files)))
}

type wakeOnCmd struct{}

func (wakeOnCmd) Run(app App) error {
	if err := wakeword.Check(); err != nil {
		return err
	}
	return app.switchWake("on")
}

type wakeOffCmd struct{}

func (wakeOffCmd) Run(app App) error { return app.switchWake("off") }

func (app App) switchWake(value string) error {
	return printReply(app.doSettings(protocol.Command{Op: protocol.OpConfigSet, ID: "wake.enabled", Text: value}))
}

type wakeScanCmd struct {
	Files []string `arg:"" name:"file" complete:":file" help:"WAV or FLAC files."`
}

// Run goes on past a file that it cannot read, as grep does, and fails at the end.
func (c wakeScanCmd) Run(app App) (failure error) {
	ctx := context.Background()
	current, err := settings.Client(app.settings).Settings(ctx)
	if err != nil {
		return err
	}
	recogniser, stop := app.WakeRecogniser(ctx, current)
	defer stop()
	detector, err := wakeword.Detector(current.WakeSensitivity, recogniser)
	if err != nil {
		return err
	}
	for _, file := range c.Files {
		if err := scanFile(ctx, detector, file); err != nil {
			failure = console.ExitStatus(console.Report(err))
		}
	}
	return failure
}
