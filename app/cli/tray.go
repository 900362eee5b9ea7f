package cli

import (
	"time"

	"earshot/app/cli/console"
	"earshot/internal/build"
	"earshot/internal/control"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// A first instance that holds the lock but does not answer is just starting or just quitting.
const (
	launchTries = 50
	launchPause = 100 * time.Millisecond
)

type trayCmd struct{}

func (trayCmd) Run(app App) (failure error) {
	defer func() { showStartFailure(failure) }()
	ctx, stop := untilSignal()
	defer stop()
	for range launchTries {
		if err := app.Run(ctx); notices.CodeOf(err) != notices.AlreadyRunning {
			return err
		}
		_, err := control.Do(ctx, protocol.Command{Op: protocol.OpShow})
		if err == nil {
			return console.Print(i18n.T("Earshot is already running."))
		}
		if notices.CodeOf(err) != notices.NotRunning {
			return err
		}
		time.Sleep(launchPause)
	}
	return notices.AlreadyRunning.Errorf("it does not answer")
}

type versionCmd struct{}

func (versionCmd) Run() error {
	return console.Print("earshot " + build.Version())
}
