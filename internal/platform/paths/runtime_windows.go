package paths

import (
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// MakeRuntime returns the folder of the instance lock and the unsent drafts, once it exists.
func MakeRuntime() (string, error) { return makePrivate("run") }

// MakeHooks returns the folder that the tray shares with agents' hooks, once it exists.
func MakeHooks() (string, error) { return makePrivate("hooks") }

// makePrivate makes a folder in the user's local profile, which other users cannot read.
// It asks Windows for the place, because an editor may have emptied the environment.
func makePrivate(name string) (string, error) {
	local, err := windows.KnownFolderPath(windows.FOLDERID_LocalAppData, 0)
	if err != nil {
		return "", err
	}
	folder := filepath.Join(local, appFolder, name)
	return folder, os.MkdirAll(folder, 0o700)
}
