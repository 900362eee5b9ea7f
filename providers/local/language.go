package local

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/language"

	"earshot/internal/notices"
	"earshot/speech"
)

const (
	english = "en"
	chinese = "zh"

	whisperLanguages = "af am ar as az ba be bg bn bo br bs ca cs cy da de el en es et eu fa fi fo fr gl gu ha haw he hi hr ht " +
		"hu hy id is it ja jw ka kk km kn ko la lb ln lo lt lv mg mi mk ml mn mr ms mt my ne nl nn no oc pa pl ps pt ro ru " +
		"sa sd si sk sl sn so sq sr su sv sw ta te tg th tk tl tr tt uk ur uz vi yi yo zh"
)

// languages are those that the user speaks.
type languages struct {
	codes       []string // in Whisper's spelling; none means any
	traditional bool     // the script of Chinese
}

func parseLanguages(settings []string) (l languages, err error) {
	for _, setting := range settings {
		tag, err := language.Raw.Parse(setting)
		base, _, _ := tag.Raw()
		script, _ := tag.Script()
		code := strings.NewReplacer("nb", "no", "jv", "jw").Replace(base.String())
		if err != nil || !slices.Contains(strings.Fields(whisperLanguages), code) {
			return l, notices.LanguageUnknown.Errorf("%q", setting)
		}
		l.codes = append(l.codes, code)
		l.traditional = l.traditional || script.String() == "Hant"
	}
	return l, nil
}

func (l languages) several() bool { return len(l.codes) != 1 }

func (l languages) allows(code string) bool { return l.codes == nil || slices.Contains(l.codes, code) }

func hears(m speech.Model, code string) bool {
	return m.Languages == nil || slices.Contains(m.Languages, code)
}

func (l languages) anyHeardBy(m speech.Model) bool {
	return l.codes == nil || slices.ContainsFunc(l.codes, func(code string) bool { return hears(m, code) })
}

func (l languages) allHeardBy(m speech.Model) bool {
	return l.codes != nil && !slices.ContainsFunc(l.codes, func(code string) bool { return !hears(m, code) })
}

// expected is the language that a close call goes to, given the one heard last.
func (l languages) expected(last string) string { return l.expectedOf(speech.Model{}, last) }

// expectedOf is expected, among the languages of one model.
func (l languages) expectedOf(m speech.Model, last string) string {
	for _, code := range slices.Concat([]string{last}, l.codes) {
		if code != "" && l.allows(code) && hears(m, code) {
			return code
		}
	}
	return english
}

// verdict is what Whisper's probabilities say of a clip's language.
type verdict struct {
	language string
	// likely is better than even, and obvious needs neither a second look nor a question.
	likely, obvious bool
}

// choose leaves the expected language only for one that is clearly likelier.
func (l languages) choose(expected string, probabilities map[string]float64, speechFrames int) verdict {
	const (
		lead, leastToSwitch = 1.5, 0.25
		accentShare         = 0.1
		// Of a word or two, Whisper's first guess is often some language that the user has never spoken.
		leastForStranger = 0.8
		// An accent gives the speaker's first language a high probability, so leaving English takes more than staying.
		obviousToStay, obviousToSwitch = 0.6, 0.97
	)
	choice, best := expected, max(lead*probabilities[expected], leastToSwitch)
	for _, code := range slices.Sorted(maps.Keys(probabilities)) {
		stranger := l.codes == nil && code != english && code != chinese && speechFrames < enoughToIdentify
		if p := probabilities[code]; l.allows(code) && p > best && (!stranger || p >= leastForStranger) {
			choice, best = code, p
		}
	}
	// Whisper takes English with an accent for the speaker's first language, but never rules English out as it does
	// when that language is really spoken.
	if speechFrames >= enoughToIdentify && l.allows(english) && probabilities[english] > accentShare*probabilities[choice] {
		choice = english
	}
	p := probabilities[choice]
	return verdict{choice, p > 0.5, p >= obviousToSwitch || p >= obviousToStay && (choice == expected || choice == english)}
}

// scriptPrompt sets the script of Chinese, and asks for punctuation by having some.
func (l languages) scriptPrompt(code string) string {
	switch {
	case code != chinese:
		return ""
	case l.traditional:
		return "以下是普通話的句子。"
	default:
		return "以下是普通话的句子。"
	}
}

// fitsScript reports whether text could be in the expected language, or in one that the user has listed.
func (l languages) fitsScript(text, expected string) bool {
	return writtenIn(text, expected) || slices.ContainsFunc(l.codes, func(code string) bool { return writtenIn(text, code) })
}

// writtenIn tells Parakeet's three alphabets apart: of an accent it sometimes makes Cyrillic.
// Latin letters fit any language, because names in code have them.
func writtenIn(text, code string) bool {
	script, _ := language.Make(code).Script()
	for name, letters := range map[string]*unicode.RangeTable{"Cyrl": unicode.Cyrillic, "Grek": unicode.Greek} {
		if script.String() != name && strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(letters, r) }) {
			return false
		}
	}
	return true
}

// languageOfScript names the likeliest language of a text that is not in Latin letters.
func languageOfScript(text string) string {
	if writtenIn(text, "el") {
		return "el"
	}
	return "ru"
}
