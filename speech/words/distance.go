package words

import "sync"

// Distances between sounds are in tenths of a wrong consonant.
const wrongConsonant = 10

// families numbers the consonants that are easily taken for each other. Vowels, h, w, y and R have none.
var families = [128]uint8{
	'p': 1, 'b': 1, 't': 2, 'd': 2, 'q': 2, 'k': 3, 'g': 3, 'f': 4, 'v': 4, 's': 5, 'z': 5,
	'x': 6, 'c': 6, 'j': 6, 'm': 7, 'n': 7, 'l': 8, 'r': 9,
}

const familyCount = 9

type costTable struct {
	swap [128][128]uint8
	drop [128]uint8
}

var costs = sync.OnceValue(func() *costTable {
	t := new(costTable)
	for a := range byte(128) {
		t.drop[a] = wrongConsonant
		if families[a] == 0 {
			t.drop[a] = 5
		}
		for b := range byte(128) {
			switch {
			case a == b:
			case isVowel(a) && isVowel(b) && isLower(a) && isLower(b):
				t.swap[a][b] = 2
			case isVowel(a) && isVowel(b):
				t.swap[a][b] = 3
			case families[a] == families[b] && a != 'R' && b != 'R':
				t.swap[a][b] = 5
			default:
				t.swap[a][b] = wrongConsonant
			}
		}
	}
	t.drop['h'], t.drop['R'], t.drop['t'], t.drop['d'] = 3, 4, 7, 7
	for _, pair := range []string{"sz", "Ei", "Uu", "Oo", "rR"} {
		t.swap[pair[0]][pair[1]], t.swap[pair[1]][pair[0]] = 1, 1
	}
	for _, pair := range []string{"fq", "bv", "lr", "lR", "sx", "tc", "dj", "gj", "kc", "wv", "pf", "bd", "dg", "pt", "tk", "pk"} {
		t.swap[pair[0]][pair[1]], t.swap[pair[1]][pair[0]] = 6, 6
	}
	return t
})

// distance is the cheapest way to mishear one sound as the other. Past limit it only returns something larger.
func distance(a, b string, limit int) int {
	t := costs()
	row := make([]int, 1, 64)
	for j := range len(b) {
		row = append(row, row[j]+int(t.drop[b[j]]))
	}
	for i := range len(a) {
		drop, swap := int(t.drop[a[i]]), &t.swap[a[i]]
		diagonal := row[0]
		row[0] += drop
		least := row[0]
		for j := range len(b) {
			cost := min(diagonal+int(swap[b[j]]), row[j+1]+drop, row[j]+int(t.drop[b[j]]))
			diagonal, row[j+1], least = row[j+1], cost, min(least, cost)
		}
		if least > limit {
			return least
		}
	}
	return row[len(b)]
}

// A skeleton is the families of a sound's first 16 consonants, four bits each from the top.
// Sorted skeletons form a tree that can be searched with a few errors allowed.
type skeleton uint64

const skeletonLength = 16

func skeletonOf(sound string) (s skeleton, length int) {
	var last uint8
	for _, p := range []byte(sound) {
		family := families[p]
		if family != 0 && family != last && length < skeletonLength {
			s = s.with(length, family)
			length++
		}
		last = family
	}
	return s, length
}

func (s skeleton) with(place int, family uint8) skeleton { return s | skeleton(family)<<(60-4*place) }
func (s skeleton) first() uint8                          { return uint8(s >> 60) }
func (s skeleton) rest() skeleton                        { return s << 4 }
