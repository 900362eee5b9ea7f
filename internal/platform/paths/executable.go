package paths

import (
	"os"
	"os/exec"
	"path/filepath"
)

// Executable names the running program for hooks, aliases and the login session, which start it later.
// It prefers the link on PATH to the file behind it, which a package manager moves at every upgrade.
func Executable() (string, error) {
	file, err := os.Executable()
	link, _ := exec.LookPath("earshot")
	running, _ := os.Stat(file)
	if linked, _ := os.Stat(link); filepath.IsAbs(link) && os.SameFile(running, linked) {
		return link, nil
	}
	return file, err
}
