package store

import (
	"slices"
	"testing"

	"earshot/internal/notices"
)

func TestLanguageTakesAList(t *testing.T) {
	for typed, want := range map[string]struct {
		list []string
		sole string
	}{
		" , ":                 {nil, "auto"},
		"German":              {[]string{"de"}, "de"},
		"en_US.UTF-8,english": {[]string{"en"}, "en"},
		"中文，EN、 ja,":          {[]string{"zh-Hans", "en", "ja"}, "auto"},
	} {
		s, err := Defaults().With("language", typed)
		if err != nil || !slices.Equal(s.Languages(), want.list) || s.SoleLanguage() != want.sole {
			t.Errorf("%q gives %q and %q, %v", typed, s.Languages(), s.SoleLanguage(), err)
		}
	}
	for _, typed := range []string{"en, auto", "en, klingon", "zh, zh-TW"} {
		if _, err := Defaults().With("language", typed); notices.CodeOf(err) != notices.SettingInvalid {
			t.Errorf("%q: %v", typed, err)
		}
	}
}
