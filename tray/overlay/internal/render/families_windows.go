package render

import (
	"os"
	"path/filepath"
)

// The later files of each family are in every edition and language of Windows.
var (
	regularFamily = installed('a', "segoeui.ttf", "tahoma.ttf", "arial.ttf")
	strongFamily  = installed('a', "seguisb.ttf", "tahomabd.ttf", "arialbd.ttf")
	chineseFamily = installed('发', "msyh.ttc", "simsun.ttc")
	symbolFamily  = installed('✓', "seguisym.ttf")
)

func installed(sample rune, names ...string) *family {
	return &family{sample: sample, matches: func() (files []fontFile) {
		for _, name := range names {
			files = append(files, fontFile{path: filepath.Join(os.Getenv("SystemRoot"), "Fonts", name)})
		}
		return files
	}}
}
