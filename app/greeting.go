package app

import (
	"fmt"
	"os"

	"golang.org/x/term"

	"earshot/internal/i18n"
)

// greet tells someone who started the tray from a terminal why the prompt does not come back.
func greet(talkKey string) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return
	}
	fmt.Fprintln(os.Stderr, i18n.T("Earshot is running in the tray. `earshot settings` sets it up, and Ctrl+C ends it."))
	if talkKey != "" {
		fmt.Fprintln(os.Stderr, i18n.Tf("Hold %s and speak. Hold it again and say “send it”.", talkKey))
	}
}
