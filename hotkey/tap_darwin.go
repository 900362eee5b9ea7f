package hotkey

import (
	"earshot/hotkey/internal/quartz"
	"earshot/internal/platform/macos"
)

// tap follows a key that Carbon cannot. Unlike a hotkey, it needs the user's permission.
func tap(c Combo, heard func(Event)) (release func(), err error) {
	p := events.newPress(c, heard)
	listener := quartz.Listener{Set: p.set, Chord: func() { p.other(Chord) }, Escape: func() { p.other(Escape) }}
	var stop func()
	if noDesktop := macos.Do(func() {
		switch {
		case c.IsModifier():
			stop, err = quartz.WatchModifier(c.key, listener)
		case c.key == capsLock:
			stop, err = quartz.TakeCapsLock(listener)
		default:
			stop, err = quartz.TakeButton(buttonNumber(c.key), listener)
		}
	}); noDesktop != nil {
		return nil, noDesktop
	}
	return func() {
		_ = macos.Do(func() {
			stop()
			p.set(false)
		})
	}, err
}
