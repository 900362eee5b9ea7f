// Package paths says where Earshot keeps its files, and where the program itself is.
// Users have files at these paths, so none of them may change.
package paths

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
)

const appFolder = "earshot"

// Config is the folder of the settings file. It is empty if the user has no home folder.
func Config() string {
	// os.UserConfigDir would ignore this variable on Windows and macOS.
	base := absoluteEnv("XDG_CONFIG_HOME")
	if base == "" {
		base, _ = os.UserConfigDir()
	}
	return inside(base, appFolder)
}

// Data is the folder of the enrolled wake word and the notes. It is empty if the user has no home folder.
func Data() string {
	base := absoluteEnv("XDG_DATA_HOME")
	if base == "" && runtime.GOOS == "windows" {
		base = absoluteEnv("LocalAppData")
	}
	if base == "" {
		home, _ := os.UserHomeDir()
		base = inside(home, filepath.Join(".local", "share"))
	}
	return inside(base, appFolder)
}

// Settings is the settings file. It is empty if Config is.
func Settings() string { return inside(Config(), "earshot.db") }

// WakeModel is the file of the enrolled wake word. It is empty if Data is.
func WakeModel() string { return inside(Data(), "wake.model") }

// MutedSound is the file that names the programs muted for a hold, until they are unmuted. It is empty if Data is.
func MutedSound() string { return inside(Data(), "muted.json") }

// Welcomed is an empty file that says the first steps have been shown.
func Welcomed() string { return inside(Data(), "welcomed") }

// Cache is the folder of what can be downloaded again.
func Cache() string {
	base, _ := os.UserCacheDir()
	return filepath.Join(base, appFolder)
}

// Models is the folder of the downloaded models.
func Models() string { return cmp.Or(os.Getenv("EARSHOT_MODELS"), filepath.Join(Cache(), "models")) }

// Tools is the folder of the programs that the setup scripts install.
func Tools() string { return cmp.Or(os.Getenv("EARSHOT_TOOLS"), filepath.Join(Cache(), "tools")) }

// absoluteEnv ignores a relative path, as the XDG specification requires.
func absoluteEnv(variable string) string {
	if path := os.Getenv(variable); filepath.IsAbs(path) {
		return path
	}
	return ""
}

// inside keeps an unknown folder from turning into a path in the working directory.
func inside(folder, name string) string {
	if folder == "" {
		return ""
	}
	return filepath.Join(folder, name)
}
