package speakable

import (
	"fmt"
	"strings"
	"unicode"

	"earshot/internal/lazy"
)

var (
	// A URL's last character is not one that could end the sentence around it.
	url = lazy.Regexp(`\b(?:https?|wss?|ftp|ssh)://(?:[^\s/@]*@)?(?:www\.)?([\w.-]*\w)(?:[!-~]*[\w/=#-])?`)
	// name is a word, or anything that a program might call something, with the line that may follow a file's name.
	name           = lazy.Regexp(`(?:\b[A-Za-z]:\\)?[\w~./\\@-]*[\w/](?::\d+(?:[:-]\d+)?|#L\d+(?:-L?\d+)?)?`)
	lineOfFile     = lazy.Regexp(`^(.*\.[A-Za-z]\w*)(?::|#L)(\d+)`)
	fileEnding     = lazy.Regexp(`\w\.[A-Za-z]\w*$`)
	rooted         = lazy.Regexp(`^(?:~|\.{1,2}|[A-Za-z]:)?[/\\]`)
	hash           = lazy.Regexp(`^[0-9a-f]{7,}(?:-[0-9a-f]{4,})*$`)
	wordStart      = lazy.Regexp(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z]{2})`)
	dotBeforeWord  = lazy.Regexp(`\.([A-Za-z_])`)
	layoutTag      = lazy.Regexp(`(?i)</?(?:br|details|summary|sub|sup|kbd|b|i|p)\s*/?>`)
	comparison     = lazy.Regexp(`(^|\s)([<>~])\s?(\d)`)
	terminalEscape = lazy.Regexp(`\x1b\[[0-9;]*[A-Za-z]`)
	spaceAtMark    = lazy.Regexp(` +([,;:.!?，。！？；：]+(?: |$))`)
)

// hashLetters is how much of a hash is said, which is enough to find it on the screen.
const hashLetters = 4

func (w *wording) shortenURLs(text string) string {
	return url().ReplaceAllString(text, fmt.Sprintf(w.link, "${1}"))
}

// respell writes a sentence as it should be said.
func (w *wording) respell(written string) string {
	said := layoutTag().ReplaceAllString(terminalEscape().ReplaceAllString(written, ""), " ")
	said = comparison().ReplaceAllStringFunc(said, strings.NewReplacer("<", w.less+" ", ">", w.more+" ", "~", w.about+" ").Replace)
	for _, symbol := range [][2]string{
		{"->", w.to}, {"=>", w.to}, {"→", w.to}, {"&&", w.and}, {"!=", w.unlike}, {"==", "="}, {"()", ""}, {"::", ""},
		{"—", ","}, {"·", ","}, {"❌", w.failed}, {"✗", w.failed}, {"✘", w.failed},
	} {
		said = strings.ReplaceAll(said, symbol[0], " "+symbol[1]+" ")
	}
	said = strings.Map(pronounceable, name().ReplaceAllStringFunc(said, w.sayName))
	return spaceAtMark().ReplaceAllString(strings.Join(strings.Fields(said), " "), "$1")
}

// pronounceable blanks emoji, drawing and the marks of code, whose names a voice would read out.
func pronounceable(r rune) rune {
	switch {
	case r == '’':
		return '\''
	case strings.ContainsRune("[]{}<>*_|\\^~`•", r), unicode.In(r, unicode.So, unicode.Sk, unicode.C, unicode.Variation_Selector):
		return ' '
	}
	return r
}

// sayName leaves of a path its last part, and splits an identifier into words.
func (w *wording) sayName(written string) string {
	if !strings.ContainsFunc(written, unicode.IsLetter) || abbreviated(written+".") {
		return written
	}
	line := ""
	if parts := lineOfFile().FindStringSubmatch(written); parts != nil {
		written, line = parts[1], ", "+fmt.Sprintf(w.line, parts[2])
	}
	parts := strings.FieldsFunc(written, func(r rune) bool { return r == '/' || r == '\\' })
	// "read/write" and "get/set/delete" are words, and lose none.
	if rooted().MatchString(written) || fileEnding().MatchString(written) || len(parts) > 3 {
		parts = parts[len(parts)-1:]
	}
	said := strings.TrimLeft(strings.Join(parts, " "), "-")
	if hash().MatchString(said) && strings.ContainsFunc(said, unicode.IsDigit) {
		return strings.Join(strings.Split(strings.ToUpper(said[:hashLetters]), ""), " ")
	}
	said = dotBeforeWord().ReplaceAllString(said, " "+w.dot+" $1")
	return wordStart().ReplaceAllString(said, "$1$3 $2$4") + line
}
