package render

import (
	"context"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
)

const (
	matchDeadline = 2 * time.Second
	maxMatches    = 12
)

type fontFile struct {
	path  string
	index int // within a collection
}

// family is one role that a font must fill.
type family struct {
	known   fontFile
	matches func() []fontFile
	sample  rune // a font without it will not do
}

var (
	regularFamily = &family{fontFile{"/usr/share/fonts/opentype/inter/Inter-Regular.otf", 0}, match("Inter,Noto Sans,sans-serif:weight=80"), 'a'}
	strongFamily  = &family{fontFile{"/usr/share/fonts/opentype/inter/Inter-SemiBold.otf", 0}, match("Inter,Noto Sans,sans-serif:weight=180"), 'a'}
	chineseFamily = &family{fontFile{"/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc", 2}, match("Noto Sans CJK SC,sans-serif:lang=zh-cn"), '发'}
	symbolFamily  = &family{fontFile{"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", 0}, match("DejaVu Sans,sans-serif:charset=2713"), '✓'}
)

// match asks fontconfig for its best files, once and only when called.
func match(pattern string) func() []fontFile {
	return sync.OnceValue(func() (files []fontFile) {
		ctx, cancel := context.WithTimeout(context.Background(), matchDeadline)
		defer cancel()
		out, _ := exec.CommandContext(ctx, "fc-match", "--sort", "--format", "%{index} %{file}\n", pattern).Output() // none, without fontconfig
		for line := range strings.Lines(string(out)) {
			number, path, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
			if index, err := strconv.Atoi(number); err == nil && len(files) < maxMatches {
				files = append(files, fontFile{strings.Clone(path), index})
			}
		}
		return files
	})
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
