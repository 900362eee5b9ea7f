package language

import (
	"strings"
	"testing"

	"earshot/internal/i18n"
	"earshot/internal/notices"
)

func TestTheSettingOrElseTheLocaleDecides(t *testing.T) {
	t.Cleanup(func() { Use(i18n.English) })
	for _, c := range []struct{ setting, environment, want string }{
		{"auto", "", i18n.English},
		{"auto", "LANG=zh_CN.UTF-8", i18n.Chinese},
		{"auto", "LANG=zh_CN.utf8", i18n.Chinese},
		{"auto", "LANG=zh-Hans", i18n.Chinese},
		{"auto", "LANG=ZH_sg.GB18030", i18n.Chinese},
		{"auto", "LANG=zh_TW.UTF-8", i18n.Chinese},
		{"auto", "LANG=zh", i18n.Chinese},
		{"auto", "LANG=zhx_CN", i18n.English},
		{"auto", "LANG=de_DE@euro", i18n.English},
		{"auto", "LANG=en_US.UTF-8 LC_MESSAGES=zh_CN.UTF-8", i18n.Chinese},
		{"auto", "LANG=en_US.UTF-8 LC_CTYPE=zh_CN.UTF-8", i18n.English},
		{"auto", "LC_MESSAGES=zh_CN.UTF-8 LC_ALL=en_GB.UTF-8", i18n.English},
		{"auto", "LANG=zh_CN.UTF-8 LC_ALL= LANGUAGE=", i18n.Chinese},
		{"auto", "LANG=en_US.UTF-8 LANGUAGE=zh_CN:en_US", i18n.Chinese},
		{"auto", "LANG=zh_CN.UTF-8 LANGUAGE=en_US:zh", i18n.English},
		{"auto", "LANG=fr_FR.UTF-8 LANGUAGE=fr::zh_CN:en", i18n.Chinese},
		{"auto", "LANG=zh_CN.UTF-8 LANGUAGE=ja", i18n.Chinese},
		{"auto", "LANGUAGE=zh_CN", i18n.Chinese},
		{"auto", "LANG=C.UTF-8 LANGUAGE=zh_CN", i18n.Chinese},
		{"auto", "LANG=C LANGUAGE=zh_CN", i18n.English},
		{"auto", "LANG=zh_CN.UTF-8 LANGUAGE=zh_CN LC_ALL=C.UTF-8", i18n.English},
		{"auto", "LANG=zh_CN.UTF-8 LANGUAGE=zh_CN LC_ALL=POSIX", i18n.English},
		{i18n.English, "LANG=zh_CN.UTF-8", i18n.English},
		{i18n.Chinese, "LC_ALL=C", i18n.Chinese},
	} {
		for assignment := range strings.FieldsSeq("LANGUAGE= LC_ALL= LC_MESSAGES= LANG= " + c.environment) {
			name, value, _ := strings.Cut(assignment, "=")
			t.Setenv(name, value)
		}
		Use(c.setting)
		translated := notices.Sent.Sentence() != notices.Sent.English()
		if i18n.Language() != c.want || translated != (c.want == i18n.Chinese) {
			t.Errorf("%s under %q gives %s: %s", c.setting, c.environment, i18n.Language(), notices.Sent.Sentence())
		}
	}
}
