// Package pinyin tells how Chinese characters sound, so that a recogniser's homophones can be matched.
//
// It holds no dictionary. Unicode's Chinese collation sorts characters by their pinyin, so a character's syllable is
// found by where it sorts. That costs nothing until the first call, where a dictionary would slow every start.
package pinyin

import (
	"sort"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// Syllable returns the toneless pinyin of a simplified or traditional character, with v for ü: "fa" for 发, "lv" for 绿.
// A character with several readings gets its most usual one. Anything else gets "".
func Syllable(r rune) string {
	if !unicode.Is(unicode.Han, r) {
		return ""
	}
	if usual := misplaced(r); usual != "" {
		return usual
	}
	return order().syllable(r)
}

// Fuzzy returns one spelling for the syllables that accents and recognisers confuse: z and zh, c and ch, s and sh,
// n and l, an and ang, en and eng, in and ing.
func Fuzzy(syllable string) string {
	switch {
	case len(syllable) < 2:
		return syllable
	case syllable[1] == 'h' && strings.IndexByte("zcs", syllable[0]) >= 0:
		syllable = syllable[:1] + syllable[2:]
	case syllable[0] == 'n':
		syllable = "l" + syllable[1:]
	}
	if strings.HasSuffix(syllable, "ong") {
		return syllable
	}
	return strings.TrimSuffix(syllable, "g")
}

// A collation finds the syllable of a character among the sort keys at which the syllables begin.
type collation struct {
	starts    []string
	syllables []string

	mu       sync.Mutex // a collator keeps state while it works
	collator *collate.Collator
	buffer   collate.Buffer
}

var order = sync.OnceValue(func() *collation {
	c := &collation{collator: collate.New(language.Chinese)}
	for entry := range strings.FieldsSeq(firstCharacters) {
		first, size := utf8.DecodeRuneInString(entry)
		c.starts, c.syllables = append(c.starts, c.key(first)), append(c.syllables, entry[size:])
	}
	return c
})

func (c *collation) key(r rune) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.buffer.Reset()
	return string(c.collator.KeyFromString(&c.buffer, string(r)))
}

func (c *collation) syllable(r rune) string {
	key := c.key(r)
	next := sort.Search(len(c.starts), func(i int) bool { return c.starts[i] > key })
	if next == 0 { // characters with no known reading sort first
		return ""
	}
	return c.syllables[next-1]
}
