package store

import (
	"maps"
	"slices"
	"strings"

	"earshot/internal/view"
)

const (
	maxItems      = 200
	maxItemLength = 100 // characters
)

func listValue(target *[]string) value {
	return field(target, parseList, func(items []string) string { return strings.Join(items, ", ") })
}

func parseList(text string) ([]string, error) {
	var items []string
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",，、\r\n", r) }) {
		item = strings.Join(strings.Fields(trim(item)), " ")
		if item == "" || slices.Contains(items, item) {
			continue
		}
		if err := checkLine(item, maxItemLength); err != nil {
			return nil, view.Reasonf("entry %d: %v", len(items)+1, err)
		}
		if items = append(items, item); len(items) > maxItems {
			return nil, view.Reasonf("at most %d entries", maxItems)
		}
	}
	return items, nil
}

func parsePairs(text string) (map[string]string, error) {
	items, err := parseList(strings.ReplaceAll(text, "＝", "="))
	if err != nil {
		return nil, err
	}
	pairs := map[string]string{}
	meanings := map[string]string{}
	for _, item := range items {
		heard, meant, found := strings.Cut(item, "=")
		if heard, meant = trim(heard), trim(meant); !found || heard == "" {
			return nil, view.Reasonf("write %q as heard=meant", item)
		}
		if earlier, seen := meanings[fold(heard)]; seen && earlier != meant {
			return nil, view.Reasonf("%q has two replacements", heard)
		}
		pairs[heard], meanings[fold(heard)] = meant, meant
	}
	return pairs, nil
}

func formatPairs(pairs map[string]string) string {
	var items []string
	for _, heard := range slices.Sorted(maps.Keys(pairs)) {
		items = append(items, heard+"="+pairs[heard])
	}
	return strings.Join(items, ", ")
}
