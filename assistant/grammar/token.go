package grammar

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// A mark is what the punctuation between two tokens amounts to. The values are spelt out in the grammar's patterns.
type mark byte

const (
	noMark   mark = 0
	comma    mark = ','
	colon    mark = ':'
	stop     mark = '.'
	question mark = '?'
	trail    mark = '~' // an ellipsis or a dash: the speaker has not finished
)

func (m mark) endsSentence() bool { return m == stop || m == question }

// A token is a word, a character of Chinese, Japanese or Korean, or a symbol.
type token struct {
	text       string // folded
	word       string // the number word that text stands for, if any
	start, end int    // bytes of the turn
	quoted     bool   // inside quotation marks or brackets
	dotted     bool   // joined by a dot to the word before, as a file's extension is
	then       mark
}

func (t token) initial() rune {
	r, _ := utf8.DecodeRuneInString(t.text)
	return r
}

const (
	openers       = "„“「『《〈【«([{"
	closers       = "”」』》〉】»)]}"
	pauses        = ",;、\n" // recognisers break lines in mid-sentence
	dashes        = "-‐‑–—―"
	invertedMarks = "¡¿"
	separators    = openers + closers + pauses + dashes + invertedMarks + "\"'`.。!?:…⋯~〜"
)

// fold removes the differences of case, width and Chinese script.
func fold(r rune) rune {
	if r >= utf8.RuneSelf {
		if simple, ok := simplified()[r]; ok {
			return simple
		}
		if r == '’' || r == '‘' || r == 'ʼ' {
			return '\''
		}
		if folded := width.LookupRune(r).Folded(); folded != 0 {
			r = folded
		}
	}
	return unicode.ToLower(r)
}

func inWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)) && !syllabic(r)
}

// syllabic reports whether r is a token by itself. Korean has spaces, but recognisers and typists differ on where.
func syllabic(r rune) bool {
	return r >= 0x1100 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

func runeAt(s string, i int) (r rune, size int) {
	r, size = utf8.DecodeRuneInString(s[i:])
	return fold(r), size
}

var glue = []string{".", "-", "‐", "‑"}

func tokenize(turn string) []token {
	var tokens []token
	var quotes quoting
	for i := 0; i < len(turn); {
		r, size := runeAt(turn, i)
		t := token{start: i, end: i + size, quoted: quotes.open()}
		switch {
		case unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || strings.ContainsRune(separators, r):
			quotes.see(r, turn[:i], turn[t.end:])
			i = t.end
			continue
		case inWord(r):
			t.text, t.end = scanWord(turn, i)
			if t.text == "draught" { // as recognisers write it now and then
				t.text = "draft"
			}
		case syllabic(r) && !unicode.Is(unicode.Han, r):
			t.text, t.end = scanSyllable(turn, i)
		default:
			t.text = string(r)
		}
		tokens, i = append(tokens, t), t.end
	}
	inverted := len(tokens) > 0 && strings.Contains(turn[:tokens[0].start], "¿")
	for i := range tokens {
		t, next := &tokens[i], len(turn)
		if i+1 < len(tokens) {
			next = tokens[i+1].start
		}
		// One character between two words is part of a name, as in "form.submit" or "uh-huh".
		gap := turn[t.end:next]
		before, _ := runeAt(turn, t.start)
		after, _ := runeAt(turn, next)
		if glued := slices.Contains(glue, gap) && inWord(before) && inWord(after); !glued {
			t.then = markOf(gap)
		} else {
			tokens[i+1].dotted = gap == "."
		}
		if inverted && (t.then.endsSentence() || next == len(turn)) { // a question, even if its closing mark is missing
			t.then, inverted = question, false
		}
		inverted = inverted || strings.Contains(gap, "¿")
		if next == len(turn) && !t.quoted && strings.ContainsAny(gap, openers+closers+`"`) {
			t.then = trail // half of a quotation that spans turns
		}
	}
	return tokens
}

// unquoted takes the tokens out of their quotation marks, in place.
func unquoted(tokens []token) []token {
	for i := range tokens {
		tokens[i].quoted = false
	}
	return tokens
}

// countWords takes two syllabic characters for a word.
func countWords(tokens []token) int {
	halves := 0
	for _, t := range tokens {
		halves += 2
		if syllabic(t.initial()) {
			halves--
		}
	}
	return (halves + 1) / 2
}

// scanWord reads the word at i. It drops apostrophes, so that "don't" is "dont", and keeps a decimal point.
func scanWord(turn string, i int) (text string, end int) {
	var word strings.Builder
	for last := rune(0); i < len(turn); {
		r, size := runeAt(turn, i)
		next, _ := runeAt(turn, i+size)
		switch {
		case inWord(r), r == '.' && unicode.IsDigit(last) && unicode.IsDigit(next):
			word.WriteRune(r)
		case r != '\'' || !inWord(next):
			return unaccented(word.String()), i
		case word.String() == "n": // the French negation in "n'envoie"
			return "ne", i
		}
		last, i = r, i+size
	}
	return unaccented(word.String()), i
}

// unaccented drops the accents of European letters, however they are encoded. Other scripts' marks are part of the spelling.
func unaccented(word string) string {
	if utf8.RuneCountInString(word) == len(word) {
		return word
	}
	return strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36F {
			return -1
		}
		return r
	}, strings.ReplaceAll(norm.NFD.String(word), "ß", "ss"))
}

// scanSyllable reads one kana or Hangul syllable, which may be encoded in pieces. It writes katakana as hiragana.
func scanSyllable(turn string, i int) (text string, end int) {
	end = i + norm.NFKC.NextBoundaryInString(turn[i:], true)
	return strings.Map(func(r rune) rune {
		if r >= 'ァ' && r <= 'ヶ' {
			return r - 'ァ' + 'ぁ'
		}
		return r
	}, norm.NFKC.String(turn[i:end])), end
}

func markOf(gap string) mark {
	gap = strings.Map(fold, gap)
	dots := strings.Count(gap, ".") + strings.Count(gap, "。")
	switch {
	case strings.Contains(gap, "?"):
		return question
	case dots > 1 || strings.ContainsAny(gap, "…⋯"):
		return trail
	case strings.Contains(gap, ":"):
		return colon
	case dots == 1 || strings.Contains(gap, "!"):
		if strings.ContainsAny(gap, ",、") { // "etc., send it"
			return comma
		}
		return stop
	case strings.ContainsAny(gap, dashes):
		return trail
	case strings.ContainsAny(gap, pauses):
		return comma
	}
	return noMark
}

// quoting tracks the quotation marks and brackets that are open.
type quoting struct {
	depth                    int
	double, single, backtick bool
	low                      bool // „ is open, which “ closes
}

func (q *quoting) open() bool { return q.depth > 0 || q.double || q.single || q.backtick }

func (q *quoting) see(r rune, before, after string) {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	switch {
	case strings.ContainsRune(openers, r) && (r != '“' || !q.low):
		q.depth, q.low = q.depth+1, q.low || r == '„'
	case strings.ContainsRune(closers, r), r == '“':
		q.depth, q.low = max(q.depth-1, 0), q.low && q.depth > 1
	case r == '"': // after a digit it means inches
		q.double = !q.double && !unicode.IsDigit(last)
	case r == '`':
		q.backtick = !q.backtick
	case r == '\'': // after a word it is a possessive: "the users' names"
		q.single = !q.single && !inWord(last) && !unicode.IsSpace(next) && !strings.HasPrefix(after, "em ")
	}
}
