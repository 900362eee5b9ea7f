//go:build unix

package cli

import (
	"os"

	"earshot/app/cli/console"
	"earshot/assets"
	"earshot/internal/notices"
	"earshot/tray"
)

// showStartFailure makes a notification of a failure to start, if a launcher or the login left it no terminal.
func showStartFailure(err error) {
	if err != nil && !console.IsTerminal(os.Stderr) {
		_ = tray.Notify(assets.TextAppName, notices.AsError(err).Text()) // standard error gets it either way
	}
}
