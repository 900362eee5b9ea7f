package hotkey

import (
	"errors"
	"sync"

	"golang.org/x/sys/windows"

	"earshot/internal/notices"
	"earshot/internal/platform/win32"
)

var (
	registerHotKey   = win32.User32.NewProc("RegisterHotKey")
	unregisterHotKey = win32.User32.NewProc("UnregisterHotKey")
	getAsyncKeyState = win32.User32.NewProc("GetAsyncKeyState")
	setTimer         = win32.User32.NewProc("SetTimer")
	killTimer        = win32.User32.NewProc("KillTimer")
)

const (
	wmTimer, wmHotkey = 0x0113, 0x0312
	noRepeat          = 0x4000
	// Windows reports key-up only to a hook that would see all typing, so a held key is polled at this interval.
	heldPollMilliseconds = 15
)

// keyboard's state belongs to its window's thread.
type keyboard struct {
	window *win32.Window
	grabs  map[uintptr]*grab // by the id of the hotkey, which is also that of its timer
	hooks  hooks
	events queue
}

type grab struct {
	press
	key uintptr
}

var sharedKeyboard = sync.OnceValues(func() (k *keyboard, err error) {
	k = &keyboard{grabs: map[uintptr]*grab{}, events: newQueue()}
	k.hooks = newHooks(k)
	k.window, err = win32.NewWindow("Earshot hotkeys", 0, k.handle)
	return k, err
})

func register(c Combo, heard func(Event)) (release func(), err error) {
	k, err := sharedKeyboard()
	if err != nil {
		return nil, notices.HotkeyUnavailable.Wrap(err)
	}
	if c.isLone() || c == escape {
		return k.hook(c, heard)
	}
	flags, key, err := chordOf(c)
	if err != nil {
		return nil, err
	}
	id := flags<<8 | key
	k.window.Do(func() {
		if k.grabs[id] != nil {
			err = notices.HotkeyTaken.Errorf("%s, by Earshot itself", c)
		} else if ok, _, cause := registerHotKey.Call(k.window.Handle, id, flags|noRepeat, key); ok != 0 {
			k.grabs[id] = &grab{k.events.newPress(c, heard), key}
		} else if errors.Is(cause, windows.ERROR_HOTKEY_ALREADY_REGISTERED) {
			err = notices.HotkeyTaken.Errorf("%s", c)
		} else {
			err = notices.HotkeyUnavailable.Wrap(cause)
		}
	})
	if err != nil {
		return nil, err
	}
	return func() {
		k.window.Do(func() {
			k.setHeld(id, false)
			delete(k.grabs, id)
			_, _, _ = unregisterHotKey.Call(k.window.Handle, id)
		})
	}, nil
}

func (k *keyboard) handle(m win32.Message) (uintptr, bool) {
	g := k.grabs[m.W]
	switch {
	case m.ID == wmMaskMenu:
		maskMenu()
	case m.ID == wmTimer && m.W == modifierTimer:
		k.checkModifiers()
	case g != nil && m.ID == wmHotkey:
		k.setHeld(m.W, true)
	case g != nil && m.ID == wmTimer:
		// By key alone: the modifiers may be up already. Behind the lock screen every key reads as up.
		if !isDown(g.key) {
			k.setHeld(m.W, false)
		}
	default:
		return 0, false
	}
	return 0, true
}

func (k *keyboard) setHeld(id uintptr, held bool) {
	g := k.grabs[id]
	if g.held == held {
		return
	}
	g.set(held)
	if held {
		_, _, _ = setTimer.Call(k.window.Handle, id, heldPollMilliseconds, 0)
	} else {
		_, _, _ = killTimer.Call(k.window.Handle, id)
	}
}

func isDown(key uintptr) bool {
	state, _, _ := getAsyncKeyState.Call(key)
	return int16(state) < 0
}
