// Bundle wraps a built program as a macOS app: bundle PROGRAM FOLDER makes FOLDER/Earshot.app. It runs on any system.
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
	if len(os.Args) != 3 {
		log.Fatal("usage: bundle PROGRAM FOLDER")
	}
	if err := assemble(os.Args[1], filepath.Join(os.Args[2], "Earshot.app")); err != nil {
		log.Fatal(err)
	}
}

// assemble replaces the app whole: macOS kills a signed program whose file is rewritten in place.
func assemble(program, app string) error {
	code, err := os.ReadFile(program)
	if err != nil {
		return err
	}
	if err := os.RemoveAll(app); err != nil {
		return err
	}
	contents := filepath.Join(app, "Contents")
	return errors.Join(
		os.CopyFS(app, skeleton),
		os.WriteFile(filepath.Join(contents, "Resources", "Earshot.icns"), icns(), 0o644),
		os.Mkdir(filepath.Join(contents, "MacOS"), 0o755),
		os.WriteFile(filepath.Join(contents, "MacOS", "earshot"), code, 0o755),
	)
}
