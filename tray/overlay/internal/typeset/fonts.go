// Package typeset shapes, wraps and draws text in any script, with the system's fonts.
package typeset

import (
	"bytes"
	"iter"
	"os"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/shaping"
	"github.com/rivo/uniseg"
	"golang.org/x/image/font/gofont/goregular"
)

// Kind is the look of the main font. Characters that it lacks come from other fonts.
type Kind int

// Mono is for code.
const (
	Regular Kind = iota
	Strong
	Mono
)

type fontFile struct {
	path  string
	index int // within a collection
}

// family lists font files, the best first. Each system defines mainFamilies, emojiFamily and fallbackFamily.
type family = iter.Seq[fontFile]

// Fonts loads each font when a character first needs it. A Chinese font takes 20 MB, so drop them when nothing is shown.
type Fonts struct {
	main     [Mono + 1]*font.Face
	faces    map[faceKey]*font.Face
	coverage map[fontFile]font.Cmap
	chosen   map[string]*font.Face // for clusters that a main font lacks
	shaper   shaping.HarfbuzzShaper
}

type faceKey struct {
	fontFile
	strong bool
}

// NewFonts opens no file yet.
func NewFonts() *Fonts {
	return &Fonts{faces: map[faceKey]*font.Face{}, coverage: map[fontFile]font.Cmap{}, chosen: map[string]*font.Face{}}
}

func (f *Fonts) mainFace(kind Kind) *font.Face {
	if f.main[kind] == nil {
		f.main[kind] = f.find(mainFamilies[kind], "a", kind == Strong)
	}
	if f.main[kind] == nil {
		f.main[kind], _ = font.ParseTTF(bytes.NewReader(goregular.TTF)) // it is built in
	}
	return f.main[kind]
}

// faceFor returns the font for one grapheme cluster, or nil if none has it.
func (f *Fonts) faceFor(cluster string, kind Kind) *font.Face {
	main, emoji := f.mainFace(kind), isEmoji(cluster)
	if !emoji && covers(main.Cmap, cluster) {
		return main
	}
	return cached(f.chosen, cluster, func() *font.Face {
		if emoji {
			if face := f.find(emojiFamily, cluster, false); face != nil {
				return face
			}
		}
		return f.find(fallbackFamily, cluster, false)
	})
}

// isEmoji reports whether a cluster is shown in colour: it is a wide symbol, or it asks to be.
func isEmoji(cluster string) bool {
	for i, r := range cluster {
		if r == '\ufe0f' || i == 0 && r > unicode.MaxLatin1 && unicode.In(r, unicode.So, unicode.Sk) && uniseg.StringWidth(cluster) == 2 {
			return true
		}
	}
	return false
}

func covers(characters font.Cmap, cluster string) bool {
	for _, r := range cluster {
		if _, has := characters.Lookup(r); !has && !harfbuzz.IsDefaultIgnorable(r) {
			return false
		}
	}
	return true
}

func (f *Fonts) find(candidates family, cluster string, strong bool) *font.Face {
	for file := range candidates {
		characters := cached(f.coverage, file, func() font.Cmap { return readCoverage(file) })
		if characters == nil || !covers(characters, cluster) {
			continue
		}
		face := cached(f.faces, faceKey{file, strong}, func() *font.Face { return readFace(file, strong) })
		if face != nil && drawable(face, cluster) {
			return face
		}
	}
	return nil
}

// drawable is false for a font whose picture of a character is in a format that would leave a blank.
func drawable(face *font.Face, cluster string) bool {
	first := []rune(cluster)[0]
	id, _ := face.NominalGlyph(first)
	outline, _ := face.GlyphDataOutline(id)
	return len(outline.Segments) > 0 || unicode.IsSpace(first) || colourGlyph(face, id, 16) != nil
}

// withLoader calls use unless the file is missing or is no font.
func withLoader(file fontFile, use func(*opentype.Loader)) {
	opened, err := os.Open(file.path)
	if err != nil {
		return
	}
	defer opened.Close()
	if loaders, _ := opentype.NewLoaders(opened); file.index < len(loaders) {
		use(loaders[file.index])
	}
}

// readCoverage reads only the list of a font's characters, which is a small part of it.
func readCoverage(file fontFile) (characters font.Cmap) {
	withLoader(file, func(loader *opentype.Loader) {
		raw, _ := loader.RawTable(opentype.MustNewTag("cmap"))
		if table, _, err := tables.ParseCmap(raw); err == nil {
			characters, _, _ = font.ProcessCmap(table, tables.FPNone)
		}
	})
	return characters
}

func readFace(file fontFile, strong bool) (face *font.Face) {
	weight := font.Variation{Tag: opentype.MustNewTag("wght"), Value: 400}
	if strong {
		weight.Value = 600
	}
	withLoader(file, func(loader *opentype.Loader) {
		if loaded, err := font.NewFont(loader); err == nil {
			face = font.NewFace(loaded)
			face.SetVariations([]font.Variation{weight})
		}
	})
	return face
}

const maxCached = 4096

// cached looks key up in a cache that starts again when it is full.
func cached[K comparable, V any](cache map[K]V, key K, compute func() V) V {
	value, known := cache[key]
	if !known {
		if len(cache) >= maxCached {
			clear(cache)
		}
		value = compute()
		cache[key] = value
	}
	return value
}
