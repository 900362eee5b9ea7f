package words

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// These bound an index's memory.
const (
	mostNames      = 250_000
	mostKnownWords = 50_000
	mostTop        = 500
)

type builder struct {
	names   map[string]sighting
	known   map[uint32]bool
	phrases []uint8 // counts of phrases in prose, by the hash of their letters; nil unless files are read
}

type sighting struct {
	count      uint16
	origin     origin
	documented bool
}

func newBuilder() *builder {
	return &builder{names: map[string]sighting{}, known: map[uint32]bool{}}
}

// add notes one occurrence of a name, which may be a slice of something large.
func (b *builder) add(name string, from origin) {
	seen, ok := b.names[name]
	if !ok && (len(b.names) >= mostNames || from < builtIn && !sayable(name)) {
		return
	}
	if seen.count < math.MaxUint16 {
		seen.count++
	}
	seen.origin = max(seen.origin, from)
	seen.documented = seen.documented || from == documented
	b.names[strings.Clone(name)] = seen
}

func (b *builder) know(word string) {
	if len(b.known) < mostKnownWords {
		b.known[hashOf(hashStart, word)] = true
	}
}

func (b *builder) index() *Index {
	x := &Index{known: b.known, terms: make([]term, 0, len(b.names))}
	for name, seen := range b.names {
		parts := withoutMarks(partsOf(name))
		plain := len(parts) == 1 && isAlphanumeric(name[0]) && isEnglish(parts[0])
		// A project writes TMUX and Json too, but whoever says the word means its usual spelling.
		if len(parts) == 1 && isAlphanumeric(name[0]) {
			developersWords().spelt(parts[0], func(*term) { plain = true })
		}
		if len(parts) == 0 || plain && seen.origin != vocabulary {
			continue
		}
		t := term{name: name, sound: soundOf(parts), count: seen.count, origin: seen.origin, documented: seen.documented}
		if b.phrases != nil {
			t.asProse = b.phrases[hashOf(hashStart, strings.Join(parts, ""))%phraseSlots]
		}
		x.terms = append(x.terms, t)
	}
	x.top = mostTelling(x.terms)
	x.arrange()
	return x
}

// arrange makes the terms searchable.
func (x *Index) arrange() {
	for i := range x.terms {
		x.terms[i].skeleton, _ = skeletonOf(x.terms[i].sound)
	}
	slices.SortFunc(x.terms, func(a, b term) int {
		if a.skeleton != b.skeleton {
			return cmp.Compare(a.skeleton, b.skeleton)
		}
		return strings.Compare(a.name, b.name)
	})
	x.spellings = make([]spelling, len(x.terms))
	for i, t := range x.terms {
		x.spellings[i] = spelling{hashOf(hashStart, lettersOf(t.name)), uint32(i)}
	}
	slices.SortFunc(x.spellings, func(a, b spelling) int { return cmp.Or(cmp.Compare(a.hash, b.hash), cmp.Compare(a.term, b.term)) })
}

// mostTelling ranks the names that the project declares. One that merely occurs in a file could be a secret.
func mostTelling(terms []term) (names []string) {
	type ranked struct {
		name string
		rank float64
	}
	var all []ranked
	keepBest := func() {
		slices.SortFunc(all, func(a, b ranked) int { return cmp.Or(cmp.Compare(b.rank, a.rank), strings.Compare(a.name, b.name)) })
		all = all[:min(len(all), mostTop)]
	}
	for _, t := range terms {
		parts := partsOf(t.name)
		if t.origin < defined || t.origin == defined && len(parts) == 1 || strings.Contains(t.name, "/") {
			continue
		}
		rank := math.Log2(float64(t.count))
		if slices.ContainsFunc(parts, func(part string) bool { return len(part) > 3 && !isEnglish(part) }) {
			rank += 2
		}
		if t.origin >= dependency {
			rank += 2
		}
		all = append(all, ranked{t.name, rank})
		if len(all) == 10*mostTop {
			keepBest()
		}
	}
	keepBest()
	for _, r := range all {
		names = append(names, r.name)
	}
	return names
}
