package language

import (
	"strings"
	"testing"

	"earshot/internal/view"
)

func TestTheSettingOrElseTheLocaleDecides(t *testing.T) {
	t.Cleanup(func() { Use(view.English) })
	for _, c := range []struct{ setting, environment, want string }{
		{"auto", "", view.English},
		{"auto", "LANG=zh_CN.UTF-8", view.Chinese},
		{"auto", "LANG=zh_CN.utf8", view.Chinese},
		{"auto", "LANG=zh-Hans", view.Chinese},
		{"auto", "LANG=ZH_sg.GB18030", view.Chinese},
		{"auto", "LANG=zh_TW.UTF-8", view.Chinese},
		{"auto", "LANG=zh", view.Chinese},
		{"auto", "LANG=zhx_CN", view.English},
		{"auto", "LANG=de_DE@euro", view.English},
		{"auto", "LANG=en_US.UTF-8 LC_MESSAGES=zh_CN.UTF-8", view.Chinese},
		{"auto", "LANG=en_US.UTF-8 LC_CTYPE=zh_CN.UTF-8", view.English},
		{"auto", "LC_MESSAGES=zh_CN.UTF-8 LC_ALL=en_GB.UTF-8", view.English},
		{"auto", "LANG=zh_CN.UTF-8 LC_ALL= LANGUAGE=", view.Chinese},
		{"auto", "LANG=en_US.UTF-8 LANGUAGE=zh_CN:en_US", view.Chinese},
		{"auto", "LANG=zh_CN.UTF-8 LANGUAGE=en_US:zh", view.English},
		{"auto", "LANG=fr_FR.UTF-8 LANGUAGE=fr::zh_CN:en", view.Chinese},
		{"auto", "LANG=zh_CN.UTF-8 LANGUAGE=ja", view.Chinese},
		{"auto", "LANGUAGE=zh_CN", view.Chinese},
		{"auto", "LANG=C.UTF-8 LANGUAGE=zh_CN", view.Chinese},
		{"auto", "LANG=C LANGUAGE=zh_CN", view.English},
		{"auto", "LANG=zh_CN.UTF-8 LANGUAGE=zh_CN LC_ALL=C.UTF-8", view.English},
		{"auto", "LANG=zh_CN.UTF-8 LANGUAGE=zh_CN LC_ALL=POSIX", view.English},
		{view.English, "LANG=zh_CN.UTF-8", view.English},
		{view.Chinese, "LC_ALL=C", view.Chinese},
	} {
		for assignment := range strings.FieldsSeq("LANGUAGE= LC_ALL= LC_MESSAGES= LANG= " + c.environment) {
			name, value, _ := strings.Cut(assignment, "=")
			t.Setenv(name, value)
		}
		Use(c.setting)
		translated := view.Sent.Sentence() != view.Sent.English()
		if view.Language() != c.want || translated != (c.want == view.Chinese) {
			t.Errorf("%s under %q gives %s: %s", c.setting, c.environment, view.Language(), view.Sent.Sentence())
		}
	}
}
