package words

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// mostExported keeps an exported index to about a megabyte, since it shares a link with the agents' news.
const mostExported = 20_000

// Export writes a project's index for Import on another computer. Of a large one it keeps the most telling names.
//
// The first line has the hashes of the known words, and each further line one term.
func (x *Index) Export() string {
	var text strings.Builder
	for hash := range maps.Keys(x.known) {
		text.WriteString(strconv.FormatUint(uint64(hash), 36) + " ")
	}
	terms := slices.Clone(x.terms)
	slices.SortStableFunc(terms, func(a, b term) int { return cmp.Or(cmp.Compare(b.origin, a.origin), cmp.Compare(b.count, a.count)) })
	for _, t := range terms[:min(len(terms), mostExported)] {
		fmt.Fprintf(&text, "\n%d %d %d %t\t%s", t.origin, t.count, t.asProse, t.documented, t.name)
	}
	return text.String()
}

// Import reads what Export wrote. It takes only what a Scan could have found, and skips the rest.
func Import(exported string) *Index {
	b := newBuilder()
	b.phrases = make([]uint8, phraseSlots)
	known, terms, _ := strings.Cut(exported, "\n")
	for field := range strings.FieldsSeq(known) {
		if hash, err := strconv.ParseUint(field, 36, 32); err == nil && len(b.known) < mostKnownWords {
			b.known[uint32(hash)] = true
		}
	}
	lines := strings.SplitN(terms, "\n", mostExported+1)
	for _, line := range lines[:min(len(lines), mostExported)] {
		facts, name, _ := strings.Cut(line, "\t")
		var seen sighting
		var asProse uint8
		if _, err := fmt.Sscan(facts, &seen.origin, &seen.count, &asProse, &seen.documented); err == nil && sayable(name) && seen.origin <= dependency {
			b.names[strings.Clone(name)] = seen
			b.phrases[hashOf(hashStart, lettersOf(name))%phraseSlots] = asProse
		}
	}
	return b.index()
}
