package typeset

import (
	"os"
	"path/filepath"
)

// The later files of each main family are in every edition and language of Windows.
var (
	mainFamilies = [...]family{
		Regular: installed("segoeui.ttf", "tahoma.ttf", "arial.ttf"),
		Strong:  installed("seguisb.ttf", "tahomabd.ttf", "arialbd.ttf"),
		Mono:    installed("consola.ttf", "cour.ttf"),
	}
	emojiFamily    = installed("seguiemj.ttf")
	fallbackFamily = installed("segoeui.ttf", "msyh.ttc", "simsun.ttc", "malgun.ttf", "Nirmala.ttc", "Nirmala.ttf", "LeelawUI.ttf",
		"seguisym.ttf", "seguiemj.ttf", "ebrima.ttf", "gadugi.ttf", "mmrtext.ttf", "himalaya.ttf", "monbaiti.ttf", "seguihis.ttf", "tahoma.ttf")
)

func installed(names ...string) family {
	return func(yield func(fontFile) bool) {
		for _, name := range names {
			if !yield(fontFile{path: filepath.Join(os.Getenv("SystemRoot"), "Fonts", name)}) {
				return
			}
		}
	}
}
