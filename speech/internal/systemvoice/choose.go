// Package systemvoice has Windows and macOS speak into memory, so that their voices play through Earshot's own player.
// The text reaches no file and no command line, and is never read as markup. It is for the worker process alone.
package systemvoice

import (
	"strings"

	"golang.org/x/text/language"
)

// choose picks a voice for each language, from voices whose locales are listed. It returns their places by ISO 639-1 code.
// The user's own locale wins, then the language's usual region, then the first in the list.
func choose(locales []string, own string) map[string]int {
	chosen, merit := map[string]int{}, map[string]int{}
	for place, locale := range locales {
		tag, err := language.Parse(locale)
		if err != nil || tag.IsRoot() {
			continue
		}
		base, _ := tag.Base()
		region, _ := tag.Region()
		code, points := base.String(), 1
		usual, _ := language.Make(code).Region()
		switch {
		case strings.EqualFold(locale, own):
			points = 3
		case region == usual:
			points = 2
		}
		if points > merit[code] {
			chosen[code], merit[code] = place, points
		}
	}
	return chosen
}
