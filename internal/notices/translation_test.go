package notices

import (
	"encoding/json"
	"testing"

	"earshot/internal/i18n"
)

func TestADetailIsTranslatedWhereItIsShownAndOtherTextNever(t *testing.T) {
	const typed = "it is empty" // the user's text, which happens to be a phrase of ours
	sent, err := json.Marshal(SettingInvalid.Errorf("%q, %.1f and %s: %v", typed, 0.25, "100%d", i18n.Reasonf("entry %d: %v", 7, i18n.Reasonf("it is empty"))))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { i18n.UseCatalog(i18n.Catalog{Language: i18n.English}) })
	i18n.UseCatalog(i18n.Catalog{Language: i18n.Chinese, Phrases: map[string]string{
		SettingInvalid.English(): "无效。", "%s (%v)": "%s（%v）", "it is empty": "为空", "entry %d: %v": "第 %d 项%v",
		"%q, %.1f and %s: %v": "%[4]v：%[1]q、%.1f、%s",
	}})
	var received Error
	if err := json.Unmarshal(sent, &received); err != nil {
		t.Fatal(err)
	}
	for _, c := range [][2]string{
		{received.Text(), `无效。（第 7 项为空："it is empty"、0.2、100%d）`},
		{received.Error(), "SETTING_INVALID: " + SettingInvalid.English() + ` ("it is empty", 0.2 and 100%d: entry 7: it is empty)`},
		{AsError(SettingInvalid.Errorf("%s", typed)).Text(), "无效。（it is empty）"},
		{(&Error{Code: SettingInvalid, Detail: typed}).Text(), "无效。（it is empty）"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}
