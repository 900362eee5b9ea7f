package hotkey

import "earshot/hotkey/internal/carbon"

var events = newQueue()

var carbonModifiers = map[modifiers]carbon.Modifiers{ctrl: carbon.Control, alt: carbon.Option, shift: carbon.Shift, super: carbon.Command}

func register(c Combo, heard func(Event)) (release func(), err error) {
	switch {
	case c.isLone():
		return tap(c, heard)
	case c == escape:
		return registerEscape(heard), nil
	}
	return registerCarbon(c, heard)
}

func registerCarbon(c Combo, heard func(Event)) (release func(), err error) {
	combo := carbon.Combo{Text: c.String(), Key: c.key, Symbol: rune(keysym(c.key))}
	for ours, theirs := range carbonModifiers {
		if c.modifiers&ours != 0 {
			combo.Modifiers |= theirs
		}
	}
	p := events.newPress(c, heard)
	return carbon.Register(combo, p.set)
}

// registerEscape takes Escape under every set of modifiers that macOS does not keep for itself.
func registerEscape(heard func(Event)) (release func()) {
	var releases []func()
	for held := range (ctrl | alt | shift | super) + 1 {
		if release, err := registerCarbon(Combo{held, escape.key}, heard); err == nil {
			releases = append(releases, release)
		}
	}
	return func() {
		for _, release := range releases {
			release()
		}
	}
}
