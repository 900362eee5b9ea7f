package terminal

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// receipt waits for the prompt hook to quote a prompt that we have entered.
type receipt struct {
	prompt  string
	arrived chan struct{}
}

func (s *session) expect(r *receipt) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.receipts = append(s.receipts, r)
}

func (s *session) stopExpecting(r *receipt) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.receipts = slices.DeleteFunc(s.receipts, func(other *receipt) bool { return other == r })
}

// acknowledgeLocked settles the newest receipt that a hook quotes: a prompt is sent again because the first was lost.
func (s *session) acknowledgeLocked(heard string) {
	for i, r := range slices.Backward(s.receipts) {
		if s.agent.Quotes(heard, r.prompt) {
			close(r.arrived)
			s.receipts = slices.Delete(s.receipts, i, i+1)
			return
		}
	}
}

// SameText compares whole texts but for white space, invisible characters and how accents are composed, all of which agents change.
func SameText(a, b string) bool {
	visible := func(r rune) rune {
		if unicode.IsSpace(r) || unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
			return -1
		}
		return r
	}
	return norm.NFC.String(strings.Map(visible, a)) == norm.NFC.String(strings.Map(visible, b))
}
