package carbon

import (
	"log/slog"

	"earshot/internal/notices"
)

const maxQueued = 256

// system is what macOS does for a keyboard.
type system interface {
	// typed is the character of a key in the current Latin layout, or zero.
	typed(chord) rune
	// shortcuts are the system's own that are turned on. A grab of one succeeds, but the system gets the press.
	shortcuts() []chord
	grab(c chord, id uint32) (release func(), status int32)
}

const statusTaken = -9878 // eventHotKeyExistsErr

// keyboard belongs to the main thread.
type keyboard struct {
	system  system
	keys    map[uint32]*key
	lastID  uint32
	changes chan func()
}

type key struct {
	combo   Combo
	changed func(down bool)
	chord   chord
	release func() // nil while it is not grabbed
	held    bool
}

func newKeyboard(s system) *keyboard {
	k := &keyboard{system: s, keys: map[uint32]*key{}, changes: make(chan func(), maxQueued)}
	go func() {
		for tell := range k.changes {
			tell()
		}
	}()
	return k
}

func (k *keyboard) add(c Combo, changed func(down bool)) (id uint32, err error) {
	place, err := c.locate(k.system.typed)
	if err != nil {
		return 0, err
	}
	if place.among(k.system.shortcuts()) {
		return 0, notices.HotkeyTaken.Errorf("%s, by macOS, in System Settings > Keyboard > Keyboard Shortcuts", c.Text)
	}
	for _, other := range k.keys {
		if other.chord == place {
			return 0, notices.HotkeyTaken.Errorf("%s, by Earshot itself", c.Text)
		}
	}
	k.lastID++
	added := &key{combo: c, changed: changed, chord: place}
	if err := k.grab(k.lastID, added); err != nil {
		return 0, err
	}
	k.keys[k.lastID] = added
	return k.lastID, nil
}

func (k *keyboard) grab(id uint32, wanted *key) error {
	release, status := k.system.grab(wanted.chord, id)
	if status != 0 {
		return refusal(wanted.combo, status)
	}
	wanted.release = release
	return nil
}

func refusal(c Combo, status int32) error {
	if status == statusTaken {
		return notices.HotkeyTaken.Errorf("%s", c.Text)
	}
	return notices.HotkeyInvalid.Errorf("macOS refuses %s with status %d", c.Text, status)
}

// ungrab also reports a held key as released, because its key-up would never arrive.
func (k *keyboard) ungrab(grabbed *key) {
	k.setHeld(grabbed, false)
	if grabbed.release != nil {
		grabbed.release()
		grabbed.release = nil
	}
}

func (k *keyboard) remove(id uint32) {
	k.ungrab(k.keys[id])
	delete(k.keys, id)
}

// handle takes an event, which may have been queued before its key was given back.
func (k *keyboard) handle(id uint32, down bool) {
	if found := k.keys[id]; found != nil && found.release != nil {
		k.setHeld(found, down)
	}
}

func (k *keyboard) setHeld(which *key, held bool) {
	if which.held != held {
		which.held = held
		k.changes <- func() { which.changed(held) }
	}
}

// endHolds reports every held key as released, for when the desktop goes away and no key-up can arrive.
func (k *keyboard) endHolds() {
	for _, each := range k.keys {
		k.setHeld(each, false)
	}
}

// suspend gives every key back until refresh. While a menu of ours is open, macOS would keep
// their events and deliver them when it closes: a late key-up, or a send long after the press.
func (k *keyboard) suspend() {
	for _, each := range k.keys {
		k.ungrab(each)
	}
}

// refresh grabs each key where the current layout has it. One that the layout lacks stays where it was.
func (k *keyboard) refresh() {
	// Release every key first, because two keys may have swapped places.
	for _, each := range k.keys {
		if place, err := each.combo.locate(k.system.typed); err == nil && place != each.chord {
			k.ungrab(each)
			each.chord = place
		}
	}
	for id, each := range k.keys {
		if each.release != nil {
			continue
		}
		if err := k.grab(id, each); err != nil {
			slog.Warn("a hotkey could not be taken again", "error", err)
		}
	}
}
