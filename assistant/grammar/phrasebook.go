package grammar

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// A phrasebook is the commands of a language whose other sentences we cannot read. Its lists are written as those of a
// language are, with their accents, which matching ignores. To add one, write its file and list it in phrasebooks.
type phrasebook struct {
	// roles may be mixed with English and Chinese ones in a turn. A negator may stand before or after its verb.
	roles map[role]string
	// shared are phrases that are ordinary words of another language. They count only if this language is listed, or
	// beside a phrase that is not shared. Otherwise a send among them asks.
	shared     string
	standing   string // make a refusal a rule for the agent
	conditions string // make a send after a comma part of the sentence

	gist      gistLists // only what restricts a request
	lookalike string    // words that contain one of those and restrict nothing

	plainAnswers string // a yes or no that is never a filler
	ordinals     string // from first upwards
	answering    map[cue]string
}

// A listing names a phrasebook, which is built when a turn first has a letter of its scripts.
type listing struct {
	code    string
	lists   func() phrasebook
	scripts []*unicode.RangeTable
	book    func() *book
}

func listingOf(code string, lists func() phrasebook, scripts ...*unicode.RangeTable) listing {
	return listing{code, lists, scripts, sync.OnceValue(func() *book { return lists().build() })}
}

var phrasebooks = []listing{
	listingOf("de", german, unicode.Latin),
	listingOf("es", spanish, unicode.Latin),
	listingOf("fr", french, unicode.Latin),
	listingOf("pt", portuguese, unicode.Latin),
	listingOf("ru", russian, unicode.Cyrillic),
	listingOf("ja", japanese, unicode.Hiragana, unicode.Katakana, unicode.Han),
	listingOf("ko", korean, unicode.Hangul),
}

// isAmong reports whether the language is one of some tags, such as "de" or "pt-BR".
func (l listing) isAmong(tags []string) bool {
	return slices.ContainsFunc(tags, func(tag string) bool {
		code, _, _ := strings.Cut(tag, "-")
		return strings.EqualFold(code, l.code)
	})
}

// phrasebooksFor returns the phrasebooks that some words could be from.
func phrasebooksFor(tokens []token) (found []listing) {
	for _, l := range phrasebooks {
		if slices.ContainsFunc(tokens, func(t token) bool { return unicode.In(t.initial(), l.scripts...) }) {
			found = append(found, l)
		}
	}
	return found
}

// A book is a phrasebook ready for matching. The zero book adds nothing to English and Chinese.
type book struct {
	roles            phrases[role]
	shared, standing phrases[bool]
	ordinals         phrases[int]
	cues             phrases[cue]
}

var noBook = &book{}

func (l phrasebook) build() *book {
	var b book
	b.roles.addLists(l.roles)
	b.shared.addList(l.shared, true)
	b.standing.addList(l.standing, true)
	b.roles.addList(l.lookalike, other)
	b.cues.addList(l.roles[negator], without)
	b.cues.addLists(l.answering)
	for i, entry := range entries(l.ordinals) {
		b.ordinals.addList(entry, i+1)
	}
	return &b
}

func (b *book) role(tokens []token) (role, int) { return longer(&words().roles, &b.roles, tokens) }

func (b *book) cue(tokens []token) (cue, int) { return longer(&words().cues, &b.cues, tokens) }

func (b *book) ordinal(tokens []token) (int, int) {
	return longer(&words().ordinals, &b.ordinals, tokens)
}

// longer returns the longer match of two lists, and that of the second if they are as long.
func longer[V comparable](first, second *phrases[V], tokens []token) (V, int) {
	value, n := first.match(tokens, noMark)
	if own, m := second.match(tokens, noMark); m >= n {
		return own, m
	}
	return value, n
}

// shapeOf spells tokens with the book's phrases too.
func (b *book) shapeOf(tokens []token, sendPhrases *phrases[role], pending bool) shape {
	s := shapeWith(tokens, sendPhrases, func(i int) (role, int) { return b.role(tokens[i:]) })
	meant := undo
	if pending {
		meant = cancel
	}
	s.text = strings.ReplaceAll(s.text, string(cancelOrUndo), string(meant))
	return s
}

func (b *book) spell(tokens []token) string { return b.shapeOf(tokens, &phrases[role]{}, true).text }

// speaks reports whether some words are surely in the book's language. Its fillers are too short to tell.
func (b *book) speaks(tokens []token) bool {
	for i := 0; i < len(tokens); {
		rest := tokens[i:]
		r, n := b.roles.match(rest, noMark)
		if strings.IndexByte(connectives, byte(r)) >= 0 {
			n = 0
		}
		if c, m := b.cues.match(rest, noMark); c == without || c == lastOption {
			n = max(n, m)
		}
		shared := b.shared.length(rest)
		if max(n, b.ordinals.length(rest)) > shared {
			return true
		}
		i += max(shared, 1)
	}
	return false
}

// spellInAnyLanguage spells a few words with the phrasebook that knows them all, if English and Chinese do not.
func spellInAnyLanguage(tokens []token) string {
	plain := spell(tokens)
	if !has(plain, other) {
		return plain
	}
	for _, l := range phrasebooksFor(tokens) {
		if text := l.book().spell(tokens); !has(text, other) && l.book().speaks(tokens) {
			return text
		}
	}
	return plain
}
