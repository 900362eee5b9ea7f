package render

import (
	"os"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
)

type fontFile struct {
	path  string
	index int // within a collection
}

// family is one role that a font must fill.
type family struct {
	known   fontFile
	matches func() []fontFile
	sample  rune // a font must have this character to be chosen
}

// library opens each family on first use. Outlines stay on disk until they are drawn.
type library struct {
	fonts  map[*family]*sfnt.Font
	files  []*os.File
	buffer sfnt.Buffer
}

// find returns the first font that has r, or the main font and its missing-character box.
func (l *library) find(main *family, r rune) (*sfnt.Font, sfnt.GlyphIndex) {
	for _, f := range [...]*family{main, chineseFamily, symbolFamily} {
		if index, _ := l.font(f).GlyphIndex(&l.buffer, r); index != 0 {
			return l.font(f), index
		}
	}
	return l.font(main), 0
}

func (l *library) font(f *family) *sfnt.Font {
	if l.fonts[f] == nil {
		l.fonts[f] = l.load(f)
	}
	return l.fonts[f]
}

func (l *library) load(f *family) *sfnt.Font {
	if found := l.open(f.known, f.sample); found != nil {
		return found
	}
	for _, candidate := range f.matches() {
		if found := l.open(candidate, f.sample); found != nil {
			return found
		}
	}
	builtIn, _ := sfnt.Parse(goregular.TTF) // it ships with the parser
	return builtIn
}

func (l *library) open(candidate fontFile, sample rune) *sfnt.Font {
	file, err := os.Open(candidate.path)
	if err != nil {
		return nil
	}
	if collection, err := sfnt.ParseCollectionReaderAt(file); err == nil {
		if found, err := collection.Font(candidate.index); err == nil {
			if index, _ := found.GlyphIndex(&l.buffer, sample); index != 0 {
				l.files = append(l.files, file)
				return found
			}
		}
	}
	_ = file.Close()
	return nil
}

func (l *library) close() {
	for _, file := range l.files {
		_ = file.Close()
	}
}
