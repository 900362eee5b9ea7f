// Bundle wraps a built program as a macOS app: bundle PROGRAM ENGINE FOLDER makes FOLDER/Earshot.app.
// ENGINE is the folder that scripts/setup-engine prints. The bridges are taken from beside PROGRAM. It runs on any system.
package main

import (
	"embed"
	"errors"
	"log"
	"os"
	"path/filepath"
)

//go:embed Contents
var skeleton embed.FS

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: bundle PROGRAM ENGINE FOLDER")
	}
	if err := assemble(os.Args[1], os.Args[2], filepath.Join(os.Args[3], "Earshot.app")); err != nil {
		log.Fatal(err)
	}
}

// assemble replaces the app whole: macOS kills a signed program whose file is rewritten in place.
func assemble(program, engine, app string) error {
	code, err := os.ReadFile(program)
	if err != nil {
		return err
	}
	bridges := map[string][]byte{}
	for _, name := range []string{"earshot-bridge-linux-amd64", "earshot-bridge-linux-arm64"} {
		bridges[name], err = os.ReadFile(filepath.Join(filepath.Dir(program), name))
		if err != nil {
			return err
		}
	}
	if err := os.RemoveAll(app); err != nil {
		return err
	}
	contents := filepath.Join(app, "Contents")
	err = errors.Join(
		os.CopyFS(app, skeleton),
		os.WriteFile(filepath.Join(contents, "Resources", "Earshot.icns"), icns(), 0o644),
		os.Mkdir(filepath.Join(contents, "MacOS"), 0o755),
		os.WriteFile(filepath.Join(contents, "MacOS", "earshot"), code, 0o755),
		os.CopyFS(filepath.Join(contents, "Frameworks"), os.DirFS(engine)),
		// codesign allows only code in Frameworks.
		os.Rename(filepath.Join(contents, "Frameworks", "LICENSES.txt"), filepath.Join(contents, "Resources", "engine-licences.txt")),
	)
	for name, bridge := range bridges {
		err = errors.Join(err, os.WriteFile(filepath.Join(contents, "Resources", name), bridge, 0o644))
	}
	return err
}
