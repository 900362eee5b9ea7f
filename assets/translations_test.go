package assets

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"earshot/internal/i18n"
	"earshot/test/testkit/must"
)

var (
	verb     = regexp.MustCompile(`%([#+0-]*[\d.]*)(?:\[(\d+)\])?([a-zA-Z%])`)
	spelling = regexp.MustCompile("`[^`]+`|--[a-z-]+")
	word     = regexp.MustCompile(`[a-z]{2}`)
)

// fixedParts lists what a translation must keep: each argument's verb, and commands and flags.
func fixedParts(phrase string) []string {
	parts, argument := spelling.FindAllString(verb.ReplaceAllString(phrase, "%"), -1), 0
	for _, found := range verb.FindAllStringSubmatch(phrase, -1) {
		if index, err := strconv.Atoi(found[2]); err == nil {
			argument = index
		} else if found[3] != "%" {
			argument++
		}
		parts = append(parts, fmt.Sprintf("%%%s[%d]%s", found[1], argument, found[3]))
	}
	for range strings.Count(verb.ReplaceAllString(phrase, ""), "%") {
		parts = append(parts, "%")
	}
	slices.Sort(parts)
	return slices.Compact(parts)
}

func TestEveryPhraseIsTranslatedAndEveryTranslationUsed(t *testing.T) {
	source, catalog := readSource(t), Catalog(i18n.Chinese).Phrases
	for _, fault := range source.faults {
		t.Error(fault)
	}
	for _, phrase := range slices.Sorted(maps.Keys(source.phrases)) {
		if catalog[phrase] == "" && word.MatchString(verb.ReplaceAllString(phrase, " ")) {
			t.Errorf("%s lacks its Chinese:\n%q: \"\",", source.phrases[phrase], phrase)
		}
	}
	files, _ := fs.Glob(translations, "translations/*/*")
	for _, file := range files {
		var entries map[string]string
		text, _ := translations.ReadFile(file)
		if err := json.Unmarshal(text, &entries); err != nil {
			t.Errorf("%s: %v", file, err)
		}
		for phrase, chinese := range entries {
			switch {
			case source.phrases[phrase] == "":
				t.Errorf("%s: nothing uses %q", file, phrase)
			case chinese != catalog[phrase]:
				t.Errorf("%s: %q is %q here and %q in another file", file, phrase, chinese, catalog[phrase])
			case !slices.Equal(fixedParts(phrase), fixedParts(chinese)):
				t.Errorf("%s: %q has %q, but its Chinese has %q", file, phrase, fixedParts(phrase), fixedParts(chinese))
			}
		}
	}
}

func TestPhrasesAreFoundInJavaScript(t *testing.T) {
	s := &source{phrases: map[string]string{}}
	s.noteScript("a.js", `function t(phrase) {}
		split("not ours"), el(t("Say \"%s\"", t("hello")))
		t(name)
		t("half " + name)
		t("%d takes", 3)`)
	must.Equal(t, s.phrases, map[string]string{`Say "%s"`: "a.js:2", "hello": "a.js:2"})
	must.Equal(t, s.faults, []string{
		"a.js:3: t needs a phrase in double quotes", "a.js:4: t needs a phrase in double quotes", "a.js:5: the page's only verb is %s",
	})
}

func TestEnglishHasNoTranslations(t *testing.T) {
	if phrases := Catalog(i18n.English).Phrases; phrases != nil {
		t.Errorf("English has %d", len(phrases))
	}
}
