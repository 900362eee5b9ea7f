// Package language decides which language Earshot's own words are in.
package language

import (
	"strings"

	"earshot/assets"
	"earshot/internal/i18n"
)

// Use puts the process into the language that the ui.language setting names, or else into the system's.
func Use(setting string) {
	if setting != i18n.English && setting != i18n.Chinese {
		setting = firstKnown(systemLocales())
	}
	if setting != i18n.Language() {
		i18n.UseCatalog(assets.Catalog(setting))
	}
}

// firstKnown picks from locales such as zh_CN.UTF-8 and en-GB. Any Chinese one gets the only Chinese there is.
func firstKnown(locales []string) string {
	for _, locale := range locales {
		locale = strings.ToLower(strings.TrimSpace(locale))
		switch locale[:strings.IndexAny(locale+".", "_-.@")] {
		case "zh":
			return i18n.Chinese
		case "en", "c":
			return i18n.English
		}
	}
	return i18n.English
}
