package hotkey

import (
	"slices"
	"unsafe"

	"golang.org/x/sys/windows"

	"earshot/internal/notices"
	"earshot/internal/platform/win32"
)

var (
	setWindowsHook = win32.User32.NewProc("SetWindowsHookExW")
	unhookWindows  = win32.User32.NewProc("UnhookWindowsHookEx")
	callNextHook   = win32.User32.NewProc("CallNextHookEx")
	postMessage    = win32.User32.NewProc("PostMessageW")
	keyboardEvent  = win32.User32.NewProc("keybd_event")
)

const (
	keyboardHook, mouseHook = 13, 14

	wmLeftDown, wmRightDown, wmMiddleDown        = 0x201, 0x204, 0x207
	wmWheel, wmExtraDown, wmExtraUp, wmSideWheel = 0x20a, 0x20b, 0x20c, 0x20e
	wmMaskMenu                                   = 0x8001 // WM_APP + 1

	vkLeftButton, vkRightButton, vkMiddleButton, vkMouse4 = 0x01, 0x02, 0x04, 0x05
	vkEscape, vkLeftCtrl, vkUnassigned                    = 0x1b, 0xa2, 0xe8

	// modifierTimer is no hotkey's id, because no key is numbered 0.
	modifierTimer = 1 << 8
)

var hookedKeys = map[string]uintptr{
	"leftshift": 0xa0, "rightshift": 0xa1, "leftctrl": vkLeftCtrl, "rightctrl": 0xa3, "leftalt": 0xa4, "rightalt": 0xa5,
	"leftsuper": 0x5b, "rightsuper": 0x5c, capsLock: 0x14, "escape": vkEscape, "mouse4": vkMouse4, "mouse5": vkMouse4 + 1,
}

// hooks serve the keys that RegisterHotKey cannot. They see all input, so each is installed only while a key needs it.
type hooks struct {
	procedures, installed map[uintptr]uintptr // by the kind of hook
	grabs                 []*grab
	// altGr is true while left Ctrl is down only because Windows makes it part of AltGr.
	altGr bool
}

// keyEvent is a KBDLLHOOKSTRUCT, and mouseEvent an MSLLHOOKSTRUCT, as far as they are read.
type (
	keyEvent   struct{ key, scanCode, flags uint32 }
	mouseEvent struct {
		x, y int32
		data uint32
	}
)

func newHooks(k *keyboard) hooks {
	procedure := func(swallows func(message uintptr, event unsafe.Pointer) bool) uintptr {
		return windows.NewCallback(func(code, message uintptr, event unsafe.Pointer) uintptr {
			if int32(code) >= 0 && swallows(message, event) {
				return 1
			}
			result, _, _ := callNextHook.Call(0, code, message, uintptr(event))
			return result
		})
	}
	return hooks{installed: map[uintptr]uintptr{}, procedures: map[uintptr]uintptr{
		keyboardHook: procedure(func(_ uintptr, event unsafe.Pointer) bool { return k.hookedKey((*keyEvent)(event)) }),
		mouseHook:    procedure(func(message uintptr, event unsafe.Pointer) bool { return k.hookedMouse(message, (*mouseEvent)(event)) }),
	}}
}

func (k *keyboard) hook(c Combo, heard func(Event)) (release func(), err error) {
	g, h := &grab{k.events.newPress(c, heard), hookedKeys[c.key]}, &k.hooks
	if g.key == 0 {
		return nil, notices.HotkeyInvalid.Errorf("Windows knows only mouse4 and mouse5; have the mouse's own program send a key such as f13")
	}
	release = func() {
		k.window.Do(func() {
			g.set(false)
			h.grabs = slices.DeleteFunc(h.grabs, func(other *grab) bool { return other == g })
			_ = h.install() // it only removes
		})
	}
	k.window.Do(func() {
		h.grabs = append(h.grabs, g)
		err = h.install()
	})
	if err != nil {
		release()
		return nil, notices.HotkeyUnavailable.Wrap(err)
	}
	return release, nil
}

// install adds and removes hooks to suit the keys.
func (h *hooks) install() error {
	needed := map[uintptr]bool{}
	for _, g := range h.grabs {
		button := buttonNumber(g.combo.key) != 0
		needed[keyboardHook] = needed[keyboardHook] || !button
		needed[mouseHook] = needed[mouseHook] || button || g.combo.IsModifier()
	}
	for kind, procedure := range h.procedures {
		switch handle := h.installed[kind]; {
		case needed[kind] && handle == 0:
			var program windows.Handle
			_ = windows.GetModuleHandleEx(0, nil, &program) // a process always has its own module
			handle, _, err := setWindowsHook.Call(kind, procedure, uintptr(program), 0)
			if handle == 0 {
				return err
			}
			h.installed[kind] = handle
		case !needed[kind] && handle != 0:
			_, _, _ = unhookWindows.Call(handle)
			delete(h.installed, kind)
		}
	}
	return nil
}

func (k *keyboard) hookedKey(event *keyEvent) (swallowed bool) {
	const released, partOfAltGr = 0x80, 0x200
	key, down := uintptr(event.key), event.flags&released == 0
	if key == vkLeftCtrl {
		k.hooks.altGr = down && event.scanCode&partOfAltGr != 0
	}
	if key == vkUnassigned || key == vkLeftCtrl && event.scanCode&partOfAltGr != 0 {
		return false
	}
	return k.hookedInput(key, down)
}

func (k *keyboard) hookedMouse(message uintptr, event *mouseEvent) (swallowed bool) {
	switch message {
	case wmExtraDown, wmExtraUp:
		return k.hookedInput(vkMouse4+uintptr(event.data>>16)-1, message == wmExtraDown)
	case wmLeftDown, wmRightDown, wmMiddleDown, wmWheel, wmSideWheel:
		k.hookedInput(vkLeftButton, true)
	}
	return false
}

// hookedInput is any key or button, with its repeats. A modifier always goes on to other programs.
func (k *keyboard) hookedInput(key uintptr, down bool) (swallowed bool) {
	for _, g := range k.hooks.grabs {
		switch {
		case g.key == key && g.combo.IsModifier():
			k.modifierChanged(g, down)
		case g.key == key:
			// Under a modifier it keeps its usual work, so Shift with Caps Lock still locks capitals.
			ours := g.held || down && (g.combo == escape || !k.modifierDown(0))
			g.set(ours && down)
			swallowed = swallowed || ours
		case down && key == vkEscape:
			g.other(Escape)
		case down:
			g.other(Chord)
		}
	}
	return swallowed
}

func (k *keyboard) modifierChanged(g *grab, down bool) {
	first := down && !g.held
	g.set(down)
	if first {
		_, _, _ = setTimer.Call(k.window.Handle, modifierTimer, heldPollMilliseconds, 0)
		if k.modifierDown(g.key) || isDown(vkLeftButton) || isDown(vkRightButton) || isDown(vkMiddleButton) {
			g.other(Chord)
		}
	}
	if down && !g.chorded {
		_, _, _ = postMessage.Call(k.window.Handle, wmMaskMenu, 0, 0)
	}
}

// modifierDown reports whether any modifier is down but one.
func (k *keyboard) modifierDown(except uintptr) bool {
	for name, key := range hookedKeys {
		if (Combo{key: name}).IsModifier() && key != except && (key != vkLeftCtrl || !k.hooks.altGr) && isDown(key) {
			return true
		}
	}
	return false
}

// maskMenu types a key that means nothing. Alt or Win by itself would otherwise open a menu as it comes up.
func maskMenu() {
	const keyUp = 2
	_, _, _ = keyboardEvent.Call(vkUnassigned, 0, 0, 0)
	_, _, _ = keyboardEvent.Call(vkUnassigned, 0, keyUp, 0)
}

// checkModifiers notices a release that no hook saw, as behind the lock screen.
func (k *keyboard) checkModifiers() {
	held := false
	for _, g := range k.hooks.grabs {
		if g.combo.IsModifier() {
			g.set(g.held && isDown(g.key))
			held = held || g.held
		}
	}
	if !held {
		_, _, _ = killTimer.Call(k.window.Handle, modifierTimer)
	}
}
