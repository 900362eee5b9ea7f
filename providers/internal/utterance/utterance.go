package utterance

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"earshot/internal/bounded"
	"earshot/providers/internal/transport"
)

const maxParts = 512

// The most voiced sound that a text ordinarily takes. Read English has about 50 ms for each letter.
const (
	perUtterance = 150 * time.Millisecond
	perLetter    = 60 * time.Millisecond
	perSyllable  = 220 * time.Millisecond // a digit, or a character of an unspaced script
	// Beyond twice that and a drawl, words must be missing.
	drawl = 500 * time.Millisecond
)

// part is one of the provider's own segments.
type part struct {
	id       string
	text     bounded.Text
	length   time.Duration // timeToSay of text
	finished bool
	failed   bool
}

// piece is one message of a transcript.
type piece struct {
	fragment         string // follows the segment's text
	whole            string // replaces it, unless empty
	finished, failed bool
}

func (p *part) apply(next piece) {
	if next.whole != "" {
		p.text, p.length = bounded.NewText(next.whole), timeToSay(next.whole)
	}
	if next.fragment != "" {
		p.text.Append(next.fragment, math.MaxInt) // the utterance bounds all its parts together
		p.length += timeToSay(next.fragment)
	}
	p.finished, p.failed = next.finished, next.failed
}

// utterance is a hold, or a stretch of hands-free speech, that is not final yet.
type utterance struct {
	id       string
	parts    []*part
	held     bool // the talk key is down
	stopped  bool // SpeechStopped has been emitted
	voiced   bool
	doubtful bool
	earlier  string // its text on a connection that was lost

	// These follow from parts. They are kept because every frame of audio needs them.
	standing []*part
	length   time.Duration
	joined   bounded.Text
	tail     *part // the last of standing with words, whose fragments go straight onto joined

	heard    time.Time // when the transcript last changed
	ended    time.Time
	answered time.Time
	// Readings of meter.voiced.
	heardAt, stoppedAt time.Duration
}

// find returns the part with an id. u may be nil.
func (u *utterance) find(segment string) *part {
	if u == nil || segment == "" {
		return nil
	}
	if i := slices.IndexFunc(u.parts, func(p *part) bool { return p.id == segment }); i >= 0 {
		return u.parts[i]
	}
	return nil
}

// open returns the unfinished part that segment names. u may be nil.
func (u *utterance) open(segment string) *part {
	p := u.find(segment)
	if u != nil && segment == "" && len(u.parts) > 0 {
		p = u.parts[len(u.parts)-1]
	}
	if p == nil || p.finished {
		return nil
	}
	return p
}

// isOverBefore reports whether segment begins something new after u.
func (u *utterance) isOverBefore(segment string) bool { return u.finished() && u.find(segment) == nil }

// change applies a piece of transcript, and reports whether it was taken.
func (u *utterance) change(segment string, next piece) bool {
	p := u.open(segment)
	if p == nil {
		if u.find(segment) != nil {
			return false
		}
		if len(u.parts) == maxParts {
			u.doubtful = true
			return false
		}
		p = &part{id: segment}
		u.parts = append(u.parts, p)
	}
	before := *p
	p.apply(next)
	size := 0
	for _, p := range u.parts {
		size += p.text.Len() + 1
	}
	if size > transport.MaxText {
		*p, next, u.doubtful = before, piece{}, true
	}
	wasStanding := u.standing
	u.standing, u.length = standing(u.parts), perUtterance
	for _, p := range u.standing {
		u.length += p.length
	}
	if p == u.tail && next.whole == "" && slices.Equal(u.standing, wasStanding) {
		u.joined.Append(next.fragment, transport.MaxText)
	} else {
		u.join()
	}
	return true
}

// standing leaves out each abandoned part that the provider read again, from its first word, as the next.
func standing(parts []*part) (kept []*part) {
	for i, p := range parts {
		if p.finished || i == len(parts)-1 || !p.repeatedBy(parts[i+1]) {
			kept = append(kept, p)
		}
	}
	return kept
}

func (p *part) repeatedBy(next *part) bool {
	said := Letters(p.text.String())
	return said != "" && strings.HasPrefix(Letters(next.text.String()), said)
}

func timeToSay(text string) (length time.Duration) {
	for _, r := range Letters(text) {
		if unspaced(r) || unicode.IsDigit(r) || unicode.Is(unicode.Hangul, r) {
			length += perSyllable
		} else {
			length += perLetter
		}
	}
	return length
}

// Letters returns the letters and digits of text in lower case, by which two transcripts are compared.
func Letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// AfterLetters returns what follows the first count of text's Letters.
func AfterLetters(text string, count int) string {
	for i, r := range text {
		if count == 0 {
			return text[i:]
		}
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			count--
		}
	}
	return ""
}

func (u *utterance) finished() bool {
	return len(u.parts) > 0 && !slices.ContainsFunc(u.standing, func(p *part) bool { return !p.finished })
}

// sure reports whether the text can be all that was said in so much voiced sound.
func (u *utterance) sure(mustFinish bool, spoken time.Duration) bool {
	if u.doubtful || spoken > 2*u.length+drawl || len(u.parts) == 0 && u.earlier != "" {
		return false
	}
	return !slices.ContainsFunc(u.standing, func(p *part) bool { return p.failed || mustFinish && !p.finished })
}

func (u *utterance) text() string {
	if len(u.parts) == 0 {
		return u.earlier
	}
	return strings.TrimSpace(u.joined.String())
}

// join keeps the space at the end of the last part, because its next fragment may rely on it.
func (u *utterance) join() {
	var whole []byte
	u.tail = nil
	for _, p := range u.standing {
		text := strings.TrimLeftFunc(p.text.String(), unicode.IsSpace)
		if text == "" {
			continue
		}
		whole = bytes.TrimSpace(whole)
		last, _ := utf8.DecodeLastRune(whole)
		first, _ := utf8.DecodeRuneInString(text)
		if len(whole) > 0 && (!unspaced(last) || !unspaced(first)) {
			whole = append(whole, ' ')
		}
		whole, u.tail = append(whole, text...), p
	}
	u.joined = bounded.NewText(string(whole))
}

// unspaced reports whether r belongs to a script that puts no spaces between words.
func unspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) || strings.ContainsRune("，。、！？；：", r)
}
