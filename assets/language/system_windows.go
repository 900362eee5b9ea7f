package language

import "golang.org/x/sys/windows"

// systemLocales returns the display languages, which may differ from the locale of dates and numbers.
func systemLocales() []string {
	locales, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME) // none means English
	return locales
}
