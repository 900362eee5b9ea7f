package assets

import (
	"embed"
	"encoding/json"
	"io/fs"

	"earshot/internal/i18n"
)

// Each language has a folder, and each area a file in it: a JSON object from English phrase to translation.
//
//go:embed translations
var translations embed.FS

// Catalog reads all of a language's translations. English has none.
func Catalog(language string) i18n.Catalog {
	catalog := i18n.Catalog{Language: language}
	files, _ := fs.Glob(translations, "translations/"+language+"/*.json")
	for _, file := range files {
		text, _ := translations.ReadFile(file)
		_ = json.Unmarshal(text, &catalog.Phrases) // the files are built in, and a test has read them
	}
	return catalog
}
