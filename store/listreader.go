package store

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"earshot/internal/i18n"
	"earshot/internal/lazy"
)

const separators = `,，、;；\n\t•①-⑳`

var (
	// Pasted text has other kinds of line break and space.
	plainSpaces  = strings.NewReplacer("\r", "\n", "\v", "\n", "\u2028", "\n", "\u00a0", " ", "\u3000", " ")
	quoteEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

	separator = lazy.Regexp(`[` + separators + `]| \| `)
	gap       = lazy.Regexp(`^(?:[ \x{200b}\x{feff}` + separators + `]|\| )*`)
	// A dash needs a space after it, which tells it from the start of --force.
	bullet    = lazy.Regexp(`^(?:[-*+–—](?: \[[ xX]\])?(?:\s|$)|[a-z][.)]\s|[·・●○◦▪■‣\x{f0b7}])`)
	numbering = lazy.Regexp(`^([(（]?)(\d{1,3}|[` + hanNumerals + `])([.．)）、\t])`)
	// The dot of 1.2 or 3.x is not numbering.
	versionTail = lazy.Regexp(`^(?:\d|[xX]\b)`)
	strayNumber = lazy.Regexp(`^[^(]* (?:\d{1,3}[.)]|[a-z]\)) \S`)
	codeFence   = lazy.Regexp("(?s)^```\\w*\n(.*)\n```$")
	nestedList  = lazy.Regexp(`^[\[{][\[{ ]*["'“]`)
	jsonString  = lazy.Regexp(`^"(?:[^"\\\n]|\\["\\/]|\\u[[:xdigit:]]{4})*"`)

	closingQuotes = map[rune]rune{'"': '"', '\'': '\'', '`': '`', '“': '”', '”': '”', '‘': '’', '„': '“', '«': '»', '「': '」', '『': '』'}
)

const hanNumerals = "一二三四五六七八九十"

// listReader takes apart a list as people type or paste it.
type listReader struct {
	rest string
	last number // of the latest numbered entry
	// inlineBullet also ends an entry, in a list such as "- a - b" that has only one line.
	inlineBullet string
}

// number is an entry's numbering, such as "2." or "(3)".
type number struct {
	value int
	style string // the marks around the value
	after string // the text that follows
}

func newListReader(text string) *listReader {
	r := &listReader{rest: unbracket(trim(codeFence().ReplaceAllString(plainSpaces.Replace(text), "$1")))}
	if first, _, _ := strings.Cut(r.rest, " "); bullet().MatchString(first) && !strings.Contains(r.rest, "\n") {
		r.inlineBullet = " " + first + " "
	}
	return r
}

// unbracket opens a JSON-like array or object, and leaves entries such as [WIP] alone.
func unbracket(text string) string {
	for _, brackets := range []string{"[]", "{}"} {
		inner, opened := strings.CutPrefix(strings.TrimRight(text, ",; "), brackets[:1])
		inner, closed := strings.CutSuffix(inner, brackets[1:])
		first, _ := utf8.DecodeRuneInString(trim(inner))
		several := separator().MatchString(inner) && !strings.ContainsAny(inner, brackets)
		if opened && closed && (several || trim(inner) == "" || closingQuotes[first] != 0) {
			return inner
		}
	}
	return text
}

// next moves past separators, bullets and numbering, and reports whether an entry follows.
func (r *listReader) next() bool {
	for {
		r.rest = r.rest[len(gap().FindString(r.rest)):]
		if n, found := numberAt(r.rest); found && r.isNumbering(n) {
			r.last, r.rest = n, n.after
		} else if mark := bullet().FindString(r.rest); mark != "" {
			r.rest = r.rest[len(mark):]
		} else {
			return r.rest != ""
		}
	}
}

func numberAt(text string) (n number, found bool) {
	parts := numbering().FindStringSubmatch(text)
	if parts == nil {
		return n, false
	}
	n = number{style: fold(parts[1] + parts[3]), after: text[len(parts[0]):]}
	n.value, _ = strconv.Atoi(parts[2])
	if n.value == 0 {
		n.value = slices.Index([]rune(hanNumerals), []rune(parts[2])[0]) + 1
	}
	switch n.style {
	case ".":
		return n, !versionTail().MatchString(n.after)
	case "、", "": // a tab has been trimmed
		following, _ := strconv.Atoi(trim(separator().Split(n.after, 2)[0]))
		return n, following != n.value+1 // 1、2、3 is a list of numbers
	}
	return n, true
}

// isNumbering takes "1. " and "1)" as they stand. What might be an entry, as in "360、" or "1.txt", must be part of a count.
func (r *listReader) isNumbering(n number) bool {
	first, _ := utf8.DecodeRuneInString(n.after)
	switch {
	case strings.HasSuffix(n.style, ")"), n.follows(r.last):
		return true
	case n.style == "." && (n.after == "" || unicode.IsSpace(first) || unicode.Is(unicode.Han, first)):
		return true
	case n.style == "、" && n.value == 1:
		return true
	}
	return findNumberAfter(n, n.after, len(n.after)) >= 0
}

func (n number) follows(last number) bool {
	return last.value > 0 && n.value == last.value+1 && n.style == last.style
}

// findNumberAfter returns where the number that follows last begins, if that is before limit, or else -1.
func findNumberAfter(last number, text string, limit int) int {
	var before rune
	for i, c := range text[:limit] {
		if unicode.In(before, unicode.White_Space, unicode.Han) || strings.ContainsRune(",，;；。", before) {
			if n, found := numberAt(text[i:]); found && n.follows(last) {
				return i
			}
		}
		before = c
	}
	return -1
}

// bareLength is how far an entry without quotes reaches.
func (r *listReader) bareLength() int {
	length := len(r.rest)
	if at := separator().FindStringIndex(r.rest); at != nil {
		length = at[0]
	}
	if at := strings.Index(r.rest[:length], r.inlineBullet); at > 0 {
		length = at
	}
	if at := findNumberAfter(r.last, r.rest, length); at > 0 {
		length = at
	}
	return length
}

// take removes that much text as one entry, or one side of a pair.
func (r *listReader) take(length int) (string, error) {
	text := tidy(r.rest[:length])
	r.rest = r.rest[length:]
	if text != "。" {
		text = tidy(strings.TrimSuffix(text, "。"))
	}
	switch {
	case nestedList().MatchString(text):
		return "", i18n.Reasonf("%q has a bracket that does not enclose the whole list", text)
	case strayNumber().MatchString(text):
		return "", i18n.Reasonf("%q may be several entries: give each a line, or put it in quotes", text)
	}
	return text, nil
}

// quoted removes a text in quotes, if one comes next. The end of the entry must follow, or what sign matches.
func (r *listReader) quoted(sign *regexp.Regexp) (text string, found bool, err error) {
	opening, size := utf8.DecodeRuneInString(r.rest)
	closing := closingQuotes[opening]
	if closing == 0 {
		return "", false, nil
	}
	endsAt := func(end int) bool {
		after := *r
		after.rest = r.rest[end:]
		bare := after.rest[:after.bareLength()]
		first, _ := utf8.DecodeRuneInString(trim(bare))
		anotherQuote := strings.HasPrefix(bare, " ") && first == opening
		return trim(bare) == "" || anotherQuote || (sign != nil && sign.MatchString(after.rest))
	}
	literal := jsonString().FindString(r.rest)
	if literal != "" && endsAt(len(literal)) && json.Unmarshal([]byte(literal), &text) == nil {
		r.rest = r.rest[len(literal):]
		return tidy(text), true, nil
	}
	line, _, _ := strings.Cut(r.rest, "\n")
	for i, c := range line {
		if end := i + utf8.RuneLen(c); i > 0 && (c == closing || c == opening) && endsAt(end) {
			r.rest = r.rest[end:]
			return tidy(line[size:i]), true, nil
		}
	}
	bare := tidy(r.rest[:r.bareLength()])
	if strings.ContainsRune("'‘`", opening) || bare == string(opening) { // as in 'tis, or the mark itself
		return "", false, nil
	}
	return "", false, i18n.Reasonf("the quotes of %s do not enclose a whole entry", bare)
}

func tidy(text string) string { return strings.Join(strings.Fields(trim(text)), " ") }

// quote is the form in which listReader leaves any entry as it is.
func quote(text string) string { return `"` + quoteEscapes.Replace(text) + `"` }
