// Package i18n translates Earshot's own words. The English phrase is the key.
package i18n

import (
	"fmt"
	"sync/atomic"
)

// The languages that Earshot's own words come in, as BCP 47 tags.
const (
	English = "en"
	Chinese = "zh-Hans"
)

// Catalog holds one language's translations, each under its English phrase.
type Catalog struct {
	Language string            `json:"language"`
	Phrases  map[string]string `json:"phrases,omitempty"`
}

var inUse atomic.Pointer[Catalog]

// UseCatalog changes the language of the whole process. It starts in English, for which Phrases is nil.
func UseCatalog(c Catalog) { inUse.Store(&c) }

// CurrentCatalog returns the catalog in use. The caller must not change it.
func CurrentCatalog() Catalog {
	if c := inUse.Load(); c != nil {
		return *c
	}
	return Catalog{Language: English}
}

// Language returns the current language.
func Language() string { return CurrentCatalog().Language }

// T returns one of our own phrases in the current language. Never pass it a user's or an agent's text, which could match a phrase.
func T(phrase string) string {
	if translation, ok := CurrentCatalog().Phrases[phrase]; ok {
		return translation
	}
	return phrase
}

// Tf is T for a format. Of the arguments, only what Reasonf made is translated.
func Tf(format string, args ...any) string {
	if Language() == English {
		return fmt.Sprintf(format, args...)
	}
	return NewPhrase(format, args).String()
}

// Mark lets the catalog's test find a phrase that is passed to T later, in a variable.
func Mark(phrase string) string { return phrase }
