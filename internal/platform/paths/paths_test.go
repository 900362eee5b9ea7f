package paths

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"earshot/test/testkit/must"
)

// newHome gives the test a home folder, and none of the variables that override it.
func newHome(t *testing.T) string {
	home := t.TempDir()
	for _, variable := range []string{"XDG_CONFIG_HOME", "XDG_CONFIG_DIRS", "XDG_DATA_HOME", "XDG_CACHE_HOME", "EARSHOT_MODELS", "EARSHOT_TOOLS"} {
		t.Setenv(variable, "")
	}
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Setenv("AppData", filepath.Join(home, "Roaming"))
	t.Setenv("LocalAppData", filepath.Join(home, "Local"))
	return home
}

func TestFilesStayWhereTheFirstReleasePutThem(t *testing.T) {
	home := newHome(t)
	want := map[string]struct{ config, data, cache string }{
		"linux":   {".config", ".local/share", ".cache"},
		"darwin":  {"Library/Application Support", ".local/share", "Library/Caches"},
		"windows": {"Roaming", "Local", "Local"},
	}[runtime.GOOS]
	must.Equal(t, Settings(), filepath.Join(home, want.config, "earshot/earshot.db"))
	must.Equal(t, Data(), filepath.Join(home, want.data, "earshot"))
	must.Equal(t, WakeModel(), filepath.Join(home, want.data, "earshot/wake.model"))
	must.Equal(t, Models(), filepath.Join(home, want.cache, "earshot/models"))
	must.Equal(t, Tools(), filepath.Join(home, want.cache, "earshot/tools"))
}

func TestVariablesMoveTheFolders(t *testing.T) {
	home := newHome(t)
	wantCache := Cache()
	for _, variable := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "EARSHOT_MODELS", "EARSHOT_TOOLS"} {
		t.Setenv(variable, filepath.Join(home, variable))
	}
	if runtime.GOOS == "linux" {
		wantCache = filepath.Join(home, "XDG_CACHE_HOME/earshot")
	}
	must.Equal(t, Config(), filepath.Join(home, "XDG_CONFIG_HOME/earshot"))
	must.Equal(t, Data(), filepath.Join(home, "XDG_DATA_HOME/earshot"))
	must.Equal(t, Cache(), wantCache)
	must.Equal(t, Models(), filepath.Join(home, "EARSHOT_MODELS"))
	must.Equal(t, Tools(), filepath.Join(home, "EARSHOT_TOOLS"))
}

func TestSettingsAndDataNeverLandInTheWorkingDirectory(t *testing.T) {
	newHome(t)
	usual := Data()
	t.Setenv("XDG_DATA_HOME", "relative")
	must.Equal(t, Data(), usual)

	t.Setenv("XDG_CONFIG_HOME", "relative")
	for _, variable := range []string{"HOME", "USERPROFILE", "AppData", "LocalAppData"} {
		t.Setenv(variable, "")
	}
	must.Equal(t, Settings(), "")
	must.Equal(t, WakeModel(), "")
}

func TestExecutableIsTheRunningFileUnlessPATHLinksToIt(t *testing.T) {
	running, _ := os.Executable()
	folder := t.TempDir()
	t.Setenv("PATH", folder)
	path, err := Executable()
	must.Equal(t, err, nil)
	must.Equal(t, path, running)
	if runtime.GOOS == "windows" {
		return // Making a link needs a privilege there.
	}
	link := filepath.Join(folder, "earshot")
	must.Equal(t, os.Symlink(running, link), nil)
	path, _ = Executable()
	must.Equal(t, path, link)
}
