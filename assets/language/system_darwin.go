package language

import "github.com/jeandeaual/go-locale"

func systemLocales() []string {
	locales, _ := locale.GetLocales() // none means English
	return locales
}
