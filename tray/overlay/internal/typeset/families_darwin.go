package typeset

// PingFang is left out, because its outlines are in a format of Apple's own.
var (
	mainFamilies = [...]family{
		Regular: system(fontFile{"HelveticaNeue.ttc", 0}, fontFile{"Supplemental/Arial.ttf", 0}),
		Strong:  system(fontFile{"HelveticaNeue.ttc", 1}, fontFile{"Supplemental/Arial Bold.ttf", 0}),
		Mono:    system(fontFile{"Menlo.ttc", 0}),
	}
	emojiFamily    = system(fontFile{"Apple Color Emoji.ttc", 0})
	fallbackFamily = system(fontFile{"Hiragino Sans GB.ttc", 0}, fontFile{"STHeiti Light.ttc", 1}, fontFile{"AppleSDGothicNeo.ttc", 0},
		fontFile{"GeezaPro.ttc", 0}, fontFile{"ArialHB.ttc", 0}, fontFile{"Kohinoor.ttc", 0}, fontFile{"Supplemental/Thonburi.ttc", 0},
		fontFile{"Menlo.ttc", 0}, fontFile{"Supplemental/Arial Unicode.ttf", 0}, fontFile{"Apple Symbols.ttf", 0})
)

func system(files ...fontFile) family {
	return func(yield func(fontFile) bool) {
		for _, file := range files {
			if !yield(fontFile{"/System/Library/Fonts/" + file.path, file.index}) {
				return
			}
		}
	}
}
