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
	program, _ := os.Executable()
	program, _ = filepath.EvalSymlinks(program)
	for _, folder := range []string{
		filepath.Join(filepath.Dir(program), packaged),
		filepath.Join(paths.Tools(), "engine", transcribecpp.Version, runtime.GOOS+"-"+runtime.GOARCH),
	} {
		path := filepath.Join(folder, name)
		if _, err := os.Stat(path); err == nil {
			return filepath.Abs(path)
		}
	}
	return "", notices.RecogniserMissing.Err()
}
