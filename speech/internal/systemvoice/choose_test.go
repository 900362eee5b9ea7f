package systemvoice

import (
	"testing"

	"earshot/test/testkit/must"
)

func TestEachLanguageGetsTheLikeliestVoice(t *testing.T) {
	locales := []string{"en-AU", "en-US", "en-US", "en-GB", "zh-HK", "zh-CN", "de-CH", "", "not a locale"}
	must.Equal(t, choose(locales, "fr-FR"), map[string]int{"en": 1, "zh": 5, "de": 6})
	must.Equal(t, choose(locales, "en-GB")["en"], 3)
}
