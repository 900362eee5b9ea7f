package grammar

import (
	"strings"

	"earshot/internal/i18n"
)

// CheckSendPhrase says why a phrase cannot be one of the user's own send commands: it would send when they mean something else.
func CheckSendPhrase(phrase string) error {
	if !strings.ContainsFunc(phrase, func(r rune) bool { return inWord(r) || syllabic(r) }) {
		return i18n.Reasonf("%q has no words", phrase)
	}
	tokens := unquoted(tokenize(phrase))
	plain := spell(tokens)
	if err := checkShape(phrase, plain); err != nil || !has(plain, other) {
		return err
	}
	for _, l := range phrasebooksFor(tokens) {
		if shape := l.book().spell(tokens); !has(shape, other) || l.book().speaks(tokens) {
			if err := checkShape(phrase, shape); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkShape(phrase, shape string) error {
	switch {
	case kindOf(shape) == No:
		return i18n.Reasonf("%q means no", phrase)
	case has(shape, negator, noOrNot):
		return i18n.Reasonf("%q is a negation", phrase)
	case has(shape, other):
		return nil
	case has(shape, wait, cancel, deferral, no):
		return i18n.Reasonf("%q cancels or delays a send", phrase)
	case has(shape, undo, ourUndo, wipe, ourWipe, goodbye, ourGoodbye, keep, asSaid):
		return i18n.Reasonf("%q is already another command", phrase)
	case strings.ContainsAny(shape, commands) || has(shape, launch):
		return nil
	case has(shape, yes, okay, approval, goAhead):
		return i18n.Reasonf("%q means yes", phrase)
	}
	return i18n.Reasonf("%q is only a filler or a remark", phrase)
}

// sendPhrasesOf gives each of the user's phrases its role. Stores written before the check may hold ones that fail it.
func sendPhrasesOf(list []string) *phrases[role] {
	var own phrases[role]
	for _, phrase := range list {
		switch tokens := tokenize(phrase); {
		case CheckSendPhrase(phrase) != nil:
		case strings.TrimRight(spell(tokens), ".") == string(send): // ours already
		case countWords(tokens) > 1:
			own.add(phrase, send)
		default:
			own.add(phrase, bareSend)
		}
	}
	return &own
}
