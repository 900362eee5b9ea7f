//go:build unix

package paths

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
)

// Autostart is the folder from which the user's programs are started at login.
func Autostart() (string, error) {
	if runtime.GOOS == "darwin" {
		home, err := os.UserHomeDir()
		return filepath.Join(home, "Library", "LaunchAgents"), err
	}
	config, err := os.UserConfigDir()
	return filepath.Join(config, "autostart"), err
}

// SystemAutostart lists the folders from which an XDG desktop starts programs for every user, the most important first.
func SystemAutostart() (folders []string) {
	for _, config := range filepath.SplitList(cmp.Or(os.Getenv("XDG_CONFIG_DIRS"), "/etc/xdg")) {
		if filepath.IsAbs(config) {
			folders = append(folders, filepath.Join(config, "autostart"))
		}
	}
	return folders
}
