package worker

import (
	"os"
	"path/filepath"
	"runtime"

	"earshot/internal/notices"
	"earshot/internal/platform/paths"
	"earshot/speech/internal/transcribecpp"
)

// Library returns the engine's library: the one packaged with the program, or else that of scripts/setup-engine.
func Library() (string, error) {
	name, packaged := "libtranscribe.so", "../lib/earshot"
	switch runtime.GOOS {
	case "windows":
		name, packaged = "transcribe.dll", "engine"
	case "darwin":
		name, packaged = "libtranscribe.dylib", "../Frameworks"
	}
	if path, found := findLibrary(name, packaged, "engine", transcribecpp.Version); found {
		return path, nil
	}
	return "", notices.RecogniserMissing.Err()
}

// findLibrary looks in the folder packaged, relative to the program, and then where a setup script puts that tool.
func findLibrary(name, packaged, tool, version string) (path string, found bool) {
	program, _ := os.Executable()
	program, _ = filepath.EvalSymlinks(program)
	for _, folder := range []string{
		filepath.Join(filepath.Dir(program), packaged),
		filepath.Join(paths.Tools(), tool, version, runtime.GOOS+"-"+runtime.GOARCH),
	} {
		path, _ := filepath.Abs(filepath.Join(folder, name))
		if _, err := os.Stat(path); err == nil {
			return path, true
		}
	}
	return "", false
}
