package hotkey

import "earshot/hotkey/internal/carbon"

func register(c Combo, changed func(bool)) (release func(), err error) {
	combo := carbon.Combo{Text: c.String(), Key: c.key, Symbol: rune(keysym(c.key))}
	for ours, theirs := range map[modifiers]carbon.Modifiers{ctrl: carbon.Control, alt: carbon.Option, shift: carbon.Shift, super: carbon.Command} {
		if c.modifiers&ours != 0 {
			combo.Modifiers |= theirs
		}
	}
	return carbon.Register(combo, changed)
}
