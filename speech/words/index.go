// Package words knows the names in a project, and writes them where a recogniser wrote their sound.
//
// Build an [Index] with [Scan], [FromTerms] or [FromText], then pass what was heard to [Respell].
// Nothing is stored. Only [Index.Export] takes names out of the process, from a remote to the tray.
package words

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode"

	"earshot/internal/lazy"
)

// Index is a set of names, searchable by sound. It never changes, so goroutines may share it. Nil is an empty one.
type Index struct {
	terms     []term          // by skeleton
	spellings []spelling      // by hash
	known     map[uint32]bool // the hashes of the plain words that the project uses
	chinese   []string
	top       []string
}

// An origin is where a name was found. Of two, the later one counts.
type origin uint8

const (
	member origin = iota // client.send
	used                 // anywhere in a file
	documented
	folder
	defined // after func, class and the like
	file
	dependency // or a branch
	mentioned  // by the agent
	builtIn
	vocabulary
)

type term struct {
	name, sound string
	skeleton    skeleton
	count       uint16 // how often it occurs
	asProse     uint8  // how often the project writes its words apart, as in "status code"
	origin      origin
	documented  bool
}

// A spelling finds a term by its letters alone.
type spelling struct{ hash, term uint32 }

// FromTerms indexes the user's vocabulary.
func FromTerms(terms []string) *Index {
	b := newBuilder()
	var chinese, top []string
	for _, name := range terms {
		name = strings.TrimSpace(name)
		if strings.ContainsFunc(name, isHan) {
			chinese = append(chinese, name)
		} else {
			b.add(name, vocabulary)
		}
		if name != "" && !slices.Contains(top, name) {
			top = append(top, name)
		}
	}
	x := b.index()
	x.chinese, x.top = chinese, top
	return x
}

var namesInText = lazy.Regexp("`?[\\w.][\\w./-]*\\w`?")

// FromText indexes the names in prose, such as an agent's replies: what looks like code, or stands in backquotes.
func FromText(texts ...string) *Index {
	b := newBuilder()
	for _, text := range texts {
		for _, found := range namesInText().FindAllString(text, mostNames) {
			name := strings.Trim(found, "`")
			quoted := len(name) == len(found)-2
			if !sayable(name) || !quoted && len(partsOf(name)) == 1+strings.Count(name, "-") {
				continue
			}
			b.add(name, mentioned)
			for piece := range strings.SplitSeq(name, "/") {
				b.add(piece, mentioned)
				if dot := strings.LastIndexByte(piece, '.'); dot > 0 && !isExtension(piece[dot+1:]) {
					b.add(piece[dot+1:], mentioned)
				}
			}
		}
	}
	return b.index()
}

// Top returns up to n names that a recogniser is most likely to need, the most telling first.
func (x *Index) Top(n int) []string {
	if x == nil {
		return nil
	}
	return slices.Clone(x.top[:max(0, min(n, len(x.top)))])
}

// spelt calls found for each term with exactly these letters, whatever its case and marks.
func (x *Index) spelt(letters string, found func(*term)) {
	hash := hashOf(hashStart, letters)
	at, _ := slices.BinarySearchFunc(x.spellings, hash, func(s spelling, hash uint32) int { return cmp.Compare(s.hash, hash) })
	for ; at < len(x.spellings) && x.spellings[at].hash == hash; at++ {
		t := &x.terms[x.spellings[at].term]
		if lettersOf(t.name) == letters {
			found(t)
		}
	}
}

func lettersOf(name string) string { return strings.Join(withoutMarks(partsOf(name)), "") }

// near calls found for each term whose skeleton is within some errors of wanted, perhaps more than once.
func (x *Index) near(wanted skeleton, errors int, found func(*term)) {
	var descend func(terms []term, prefix skeleton, depth int, wanted skeleton, errors int)
	descend = func(terms []term, prefix skeleton, depth int, wanted skeleton, errors int) {
		if errors == 0 || wanted == 0 || depth == skeletonLength {
			whole := prefix | wanted>>(4*depth)
			for i := firstFrom(terms, whole); i < len(terms) && terms[i].skeleton == whole; i++ {
				found(&terms[i])
			}
		}
		if errors == 0 || depth == skeletonLength {
			return
		}
		if wanted != 0 {
			descend(terms, prefix, depth, wanted.rest(), errors-1)
		}
		terms = terms[firstFrom(terms, prefix.with(depth, 1)):]
		for family := uint8(1); family <= familyCount && len(terms) > 0; family++ {
			end := firstFrom(terms, prefix.with(depth, family+1))
			branch, longer := terms[:end], prefix.with(depth, family)
			terms = terms[end:]
			switch {
			case end == 0:
			case family == wanted.first():
				descend(branch, longer, depth+1, wanted.rest(), errors)
			default:
				descend(branch, longer, depth+1, wanted, errors-1)
				if wanted != 0 {
					descend(branch, longer, depth+1, wanted.rest(), errors-1)
				}
			}
		}
	}
	descend(x.terms, 0, 0, wanted, errors)
}

func firstFrom(terms []term, s skeleton) int {
	return sort.Search(len(terms), func(i int) bool { return terms[i].skeleton >= s })
}

const hashStart uint32 = 2166136261

// hashOf continues an FNV-1a hash, without regard to case.
func hashOf[T string | []byte](hash uint32, letters T) uint32 {
	for i := range len(letters) {
		hash = (hash ^ uint32(letters[i]|0x20)) * 16777619
	}
	return hash
}

func isHan(r rune) bool { return unicode.Is(unicode.Han, r) }
