package store

import (
	"slices"
	"strings"

	"earshot/internal/i18n"
)

const (
	maxItems      = 200
	maxItemLength = 100 // characters
	listJoint     = ", "
	// storedComma stands for listJoint inside a stored entry. No entry holds a tab.
	storedComma = ",\t"
)

// Entries returns the entries of a list setting's value, each as it is shown to the user.
// There are none for any other setting, and for a value that would be refused.
func Entries(key, text string) []string {
	var s Settings
	entry, err := s.change(key, text)
	if err != nil || entry.entries == nil {
		return nil
	}
	return entry.entries()
}

func listValue(target *[]string) value {
	v := field(target, parseList, formatList)
	v.entries = func() []string { return *target }
	v.encode = func() string { return encodeList(*target) }
	v.decode = func(stored string) (err error) {
		*target, err = decodeList(stored)
		return err
	}
	return v
}

// encodeList gives the stored form. It has no quotes or numbering, so no change in how typed lists are read can alter it.
func encodeList(items []string) string {
	stored := make([]string, len(items))
	for i, item := range items {
		stored[i] = strings.ReplaceAll(item, listJoint, storedComma)
	}
	return strings.Join(stored, listJoint)
}

func decodeList(stored string) (items []string, err error) {
	for item := range strings.SplitSeq(stored, listJoint) {
		items, err = addItem(items, strings.ReplaceAll(item, storedComma, listJoint))
		if err != nil {
			return nil, err
		}
	}
	return items, nil
}

// addItem skips an empty or repeated entry, and holds the list to its limits.
func addItem(items []string, item string) ([]string, error) {
	if item == "" || slices.Contains(items, item) {
		return items, nil
	}
	if err := checkLine(item, maxItemLength); err != nil {
		return nil, i18n.Reasonf("entry %d: %v", len(items)+1, err)
	}
	if len(items) == maxItems {
		return nil, i18n.Reasonf("at most %d entries", maxItems)
	}
	return append(items, item), nil
}

func parseList(text string) (items []string, err error) {
	for r := newListReader(text); r.next(); {
		item, err := readTerm(r)
		if err != nil {
			return nil, err
		}
		items, err = addItem(items, item)
		if err != nil {
			return nil, err
		}
	}
	return items, nil
}

func readTerm(r *listReader) (string, error) {
	if term, found, err := r.quoted(nil); found || err != nil {
		return term, err
	}
	term, err := r.take(r.bareLength())
	if strings.HasSuffix(fold(term), ":") && !strings.HasSuffix(term, "::") && strings.HasPrefix(r.rest, "\n") {
		return "", i18n.Reasonf("%q may be a heading: remove it, or put it in quotes", term)
	}
	return term, err
}

func formatList(items []string) string {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = quote(item)
	}
	return joinReadably(items, quoted, parseList)
}

// joinReadably writes items so that parse gives them back. It takes the quoted form of those that would be misread.
func joinReadably(items, quoted []string, parse func(string) ([]string, error)) string {
	readsAs := func(text string, want []string) bool {
		got, err := parse(trim(text))
		return err == nil && slices.Equal(got, want)
	}
	forms := slices.Clone(items)
	for i := range forms {
		if !readsAs(forms[i], items[i:i+1]) {
			forms[i] = quoted[i]
		}
	}
	if text := strings.Join(forms, listJoint); readsAs(text, items) {
		return text
	}
	return strings.Join(quoted, listJoint) // neighbours such as 1.txt and 2.txt look like numbering
}
