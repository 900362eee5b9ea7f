package local

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"earshot/internal/notices"
)

const (
	english = "en"
	chinese = "zh"

	// maxVocabulary is in bytes. Whisper reads the prompt on every pass, and keeps only its last 224 tokens.
	maxVocabulary = 400

	whisperLanguages = "af am ar as az ba be bg bn bo br bs ca cs cy da de el en es et eu fa fi fo fr gl gu ha haw he hi hr ht " +
		"hu hy id is it ja jw ka kk km kn ko la lb ln lo lt lv mg mi mk ml mn mr ms mt my ne nl nn no oc pa pl ps pt ro ru " +
		"sa sd si sk sl sn so sq sr su sv sw ta te tg th tk tl tr tt uk ur uz vi yi yo zh"
)

// commandWord matches what must stay out of a prompt, because Whisper may repeat a prompt that nobody said.
var commandWord = regexp.MustCompile(`(?i)send|submit|\b(sent|yes|yeah|yep|ok|okay|sure|confirm|go ahead|do it|scratch|clear)\b|[发發]送|[发發]出|提交|撤[销銷]|清空|[确確][认認定]|^(好|是|[对對]|行|可以)[的吧啊]?$`)

// spelling is the language, script and vocabulary of one call.
type spelling struct {
	language    string // empty for English or Chinese, whichever is spoken
	traditional bool
	vocabulary  string
}

func newSpelling(setting string, vocabulary []string) (spelling, error) {
	var s spelling
	for _, term := range vocabulary {
		term = strings.Join(strings.Fields(term), " ")
		if term != "" && !commandWord.MatchString(term) && len(s.vocabulary)+len(term) <= maxVocabulary {
			s.vocabulary += term + ", "
		}
	}
	if s.vocabulary != "" {
		s.vocabulary = strings.TrimSuffix(s.vocabulary, ", ") + "."
	}
	if setting == "" || strings.EqualFold(setting, "auto") {
		return s, nil
	}
	tag, err := language.Raw.Parse(setting)
	base, _, _ := tag.Raw()
	script, _ := tag.Script()
	s.language = strings.NewReplacer("nb", "no", "jv", "jw").Replace(base.String()) // Whisper's own spellings
	s.traditional = script.String() == "Hant"
	if err != nil || !slices.Contains(strings.Fields(whisperLanguages), s.language) {
		return s, notices.LanguageUnknown.Errorf("%q", setting)
	}
	return s, nil
}

// prompt is text for Whisper to continue. In Chinese it sets the script, and asks for punctuation by having some.
func (s spelling) prompt(language string) string {
	switch {
	case language != chinese:
		return s.vocabulary
	case s.traditional:
		return s.vocabulary + "以下是普通話的句子。"
	default:
		return s.vocabulary + "以下是普通话的句子。"
	}
}

// likelier chooses between English and Chinese only: of a word or two, Whisper's first guess is often some third
// language. A close call, or one in which neither is likely, goes to the current one. obvious says that the choice needs no second look.
func likelier(current string, probabilities map[string]float64) (choice string, obvious bool) {
	const lead, leastToSwitch, obviousLead, obviousFrom = 1.5, 0.25, 20, 0.3
	choice = current
	for _, other := range []string{english, chinese} {
		if probabilities[other] > max(lead*probabilities[current], leastToSwitch) {
			choice = other
		}
	}
	return choice, probabilities[choice] >= max(obviousFrom, obviousLead*min(probabilities[english], probabilities[chinese]))
}
