package cli

import (
	"golang.org/x/sys/windows"

	"earshot/app/cli/console"
	"earshot/assets"
	"earshot/internal/notices"
	"earshot/internal/platform/win32"
)

// showStartFailure puts a failure to start in a dialog if the console is about to vanish with it.
func showStartFailure(err error) {
	if err != nil && win32.HasOwnConsole() {
		text := console.OneLine(notices.AsError(err).Text())
		_, _ = windows.MessageBox(0, windows.StringToUTF16Ptr(text), windows.StringToUTF16Ptr(assets.TextAppName), windows.MB_ICONERROR)
	}
}
