// Package self names the running program for those who will start it later: hooks, aliases and the login session.
package self

import (
	"os"
	"os/exec"
	"path/filepath"
)

// Path prefers the link on PATH to the file behind it, which a package manager moves at every upgrade.
func Path() (string, error) {
	file, err := os.Executable()
	link, _ := exec.LookPath("earshot")
	running, _ := os.Stat(file)
	if linked, _ := os.Stat(link); filepath.IsAbs(link) && os.SameFile(running, linked) {
		return link, nil
	}
	return file, err
}
