package render

// San Francisco and PingFang are left out: one is a variable font, and the other's outlines are in a format of Apple's own.
var (
	regularFamily = system('a', fontFile{"HelveticaNeue.ttc", 0}, fontFile{"Supplemental/Arial.ttf", 0})
	strongFamily  = system('a', fontFile{"HelveticaNeue.ttc", 1}, fontFile{"Supplemental/Arial Bold.ttf", 0})
	chineseFamily = system('发', fontFile{"Hiragino Sans GB.ttc", 0}, fontFile{"STHeiti Light.ttc", 1}, fontFile{"Supplemental/Arial Unicode.ttf", 0})
	symbolFamily  = system('✓', fontFile{"Menlo.ttc", 0}, fontFile{"Supplemental/Arial Unicode.ttf", 0})
)

func system(sample rune, files ...fontFile) *family {
	for i := range files {
		files[i].path = "/System/Library/Fonts/" + files[i].path
	}
	return &family{sample: sample, matches: func() []fontFile { return files }}
}
