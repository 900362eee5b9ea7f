package store

import (
	"slices"
	"strings"

	"golang.org/x/text/language"

	"earshot/internal/i18n"
)

var languageNames = map[string]string{
	"english": "en", "英文": "en", "英语": "en", "英語": "en",
	"chinese": "zh", "mandarin": "zh", "中文": "zh",
	"simplified chinese": "zh-Hans", "简体": "zh-Hans", "简体中文": "zh-Hans",
	"traditional chinese": "zh-Hant", "繁體": "zh-Hant", "繁體中文": "zh-Hant", "繁体中文": "zh-Hant",
	"dutch": "nl", "french": "fr", "german": "de", "hindi": "hi", "italian": "it", "japanese": "ja",
	"korean": "ko", "polish": "pl", "portuguese": "pt", "russian": "ru", "spanish": "es",
}

// Languages returns the languages that the user speaks, or none for auto.
func (s Settings) Languages() []string {
	if s.Language == "auto" || s.Language == "" {
		return nil
	}
	return strings.Split(s.Language, listJoint)
}

// SoleLanguage is for a provider that takes one language at most. It is "auto" if the user speaks several.
func (s Settings) SoleLanguage() string {
	if len(s.Languages()) > 1 {
		return "auto"
	}
	return s.Language
}

func parseLanguages(text string) (string, error) {
	var codes []string
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",，、;\n", r) }) {
		if trim(item) == "" {
			continue
		}
		code, err := parseLanguage(trim(item))
		if err != nil {
			return "", err
		}
		if !slices.Contains(codes, code) {
			codes = append(codes, code)
		}
	}
	switch {
	case len(codes) == 0:
		return "auto", nil
	case len(codes) > 1 && slices.Contains(codes, "auto"):
		return "", i18n.Reasonf("write auto alone, or list the languages")
	case slices.Contains(codes, "zh-Hans") && slices.Contains(codes, "zh-Hant"):
		return "", i18n.Reasonf("choose one of zh-Hans and zh-Hant")
	}
	return strings.Join(codes, listJoint), nil
}

func parseLanguage(text string) (string, error) {
	text, _, _ = strings.Cut(fold(text), ".") // as in zh_CN.UTF-8
	if text == "" || text == "auto" {
		return "auto", nil
	}
	if code, named := languageNames[text]; named {
		text = code
	}
	tag, err := language.Raw.Parse(text)
	base, confidence := tag.Base()
	if err != nil || confidence != language.Exact || len(base.String()) != 2 {
		return "", i18n.Reasonf("write auto, en, zh-Hans, zh-Hant or another two-letter ISO 639-1 code")
	}
	if base.String() != "zh" {
		return base.String(), nil
	}
	if script, _ := tag.Script(); script.String() == "Hant" {
		return "zh-Hant", nil
	}
	return "zh-Hans", nil
}

func parseUILanguage(text string) (string, error) {
	switch tag, _ := parseLanguage(text); tag {
	case "auto", i18n.English, i18n.Chinese:
		return tag, nil
	}
	return "", i18n.Reasonf("write auto, en or zh-Hans")
}
