// Package browser opens an address in the user's own browser.
package browser

import "os/exec"

// Launcher is the command that does it. It may end at once, or only when the browser does.
func Launcher(address string) *exec.Cmd { return launcher(address) }
