package app

import (
	"fmt"
	"os"

	"golang.org/x/term"

	"earshot/internal/i18n"
	"earshot/internal/platform/paths"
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

// firstLaunch is true once for each user. The settings cannot tell, because `earshot setup` may have made them first.
func firstLaunch() bool {
	_ = os.MkdirAll(paths.Data(), 0o700) // if it fails, so does the next step
	marker, err := os.OpenFile(paths.Welcomed(), os.O_CREATE|os.O_EXCL, 0o600)
	return err == nil && marker.Close() == nil
}
