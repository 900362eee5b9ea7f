package words

import (
	"strings"
	"unicode"
)

// A token is a word that was heard. A run of Chinese characters is one.
type token struct {
	start, end int
	text       string
	word       string   // in lower case
	parts      []string // none unless it is in ASCII
	gap        string   // what stands between it and the token before
	class      class
	strange    bool // neither English nor used in the project, so probably a name or misheard
}

func tokenize(text string, indexes []*Index) (tokens []token) {
	start, end, chinese := -1, 0, false
	finish := func(at int) {
		if start >= 0 {
			if cut := start + gluedMark(text[start:at]); cut > start {
				tokens = append(tokens, newToken(text, end, start, cut, indexes))
				start, end = cut, cut
			}
			tokens = append(tokens, newToken(text, end, start, at, indexes))
			start, end = -1, at
		}
	}
	for i, r := range text {
		apostrophe := (r == '\'' || r == '’') && start >= 0 && followedByLetter(text[i+len(string(r)):])
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && !apostrophe {
			finish(i)
			continue
		}
		if isHan(r) != chinese {
			finish(i)
		}
		if start < 0 {
			start, chinese = i, isHan(r)
		}
	}
	finish(len(text))
	return tokens
}

// gluedMark returns where to cut a word such as "srcslash", or 0.
func gluedMark(word string) int {
	for _, mark := range [...]string{"slash", "underscore"} {
		if before, found := strings.CutSuffix(word, mark); found && !isEnglish(lowerASCII(word)) {
			return len(before)
		}
	}
	return 0
}

func followedByLetter(rest string) bool { return rest != "" && (isLower(rest[0]) || isUpper(rest[0])) }

func newToken(text string, previousEnd, start, end int, indexes []*Index) token {
	t := token{start: start, end: end, text: text[start:end], gap: text[previousEnd:start]}
	t.word = strings.ReplaceAll(strings.ToLower(t.text), "’", "'")
	t.class = classOf(t.word)
	if strings.ContainsFunc(t.word, func(r rune) bool { return r > unicode.MaxASCII }) {
		return t
	}
	t.parts = partsOf(t.text)
	t.strange = t.class == 0 && len(t.word) > 2 && !isDigit(t.word[0]) && !isExtension(t.word)
	for _, x := range indexes {
		t.strange = t.strange && !x.known[hashOf(hashStart, t.word)]
	}
	return t
}

func (t token) is(c class) bool { return t.class&c != 0 }

func (t token) isChinese() bool { return strings.ContainsFunc(t.text, isHan) }

// attached reports whether a token continues the one before with no space, as in a path or "built-in".
func (t token) attached() bool {
	return t.gap != "" && strings.Trim(t.gap, `._/-:\@=`) == ""
}

// startsClause reports whether punctuation stands before a token.
func (t token) startsClause() bool {
	return !t.attached() && strings.ContainsAny(t.gap, ".,;:!?\n。，；：！？")
}
