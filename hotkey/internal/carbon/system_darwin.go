package carbon

import (
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"

	"earshot/internal/platform/macos"
)

// Values from CarbonEvents.h, CarbonEventsCore.h and UnicodeUtilities.h.
const (
	classKeyboard     = 'k'<<24 | 'e'<<16 | 'y'<<8 | 'b'
	paramDirectObject = '-'<<24 | '-'<<16 | '-'<<8 | '-'
	typeHotKeyID      = 'h'<<24 | 'k'<<16 | 'i'<<8 | 'd'
	hotKeyPressed     = 5
	hotKeyReleased    = 6
	exclusive         = 1
	notHandled        = -9874
	actionDisplay     = 3
	noDeadKeys        = 1
)

// signature marks the hotkeys that are ours.
const signature = 'E'<<24 | 'a'<<16 | 'r'<<8 | 's'

type eventType struct{ class, kind uint32 }

// hotKeyID is an EventHotKeyID. Both processors pass its two 32-bit halves in one register, the signature in the lower.
type hotKeyID = uint64

// toolbox is the part of HIToolbox that hotkeys need.
type toolbox struct {
	eventTarget    func() uintptr
	installHandler func(target, handler uintptr, count uint, types []eventType, data, reference uintptr) int32
	register       func(code uint32, modifiers Modifiers, id hotKeyID, target uintptr, options uint32, reference *uintptr) int32
	unregister     func(reference uintptr) int32
	eventKind      func(event uintptr) uint32
	eventParameter func(event uintptr, name, kind uint32, actualKind, size, actualSize uintptr, id *hotKeyID) int32
	copyShortcuts  func(array *macos.Object) int32
	copyLayout     func() macos.Object
	layoutProperty func(source, key macos.Object) macos.Object
	keyboardType   func() uint8
	translate      func(layout uintptr, code, action uint16, modifiers Modifiers, keyboard, options uint32, deadKeys *uint32, room uint, length *uint, text *uint16) int32
	layoutDataKey  macos.Object
}

func loadToolbox() *toolbox {
	t, library := &toolbox{}, macos.Framework("Carbon")
	library.Bind(&t.eventTarget, "GetEventDispatcherTarget")
	library.Bind(&t.installHandler, "InstallEventHandler")
	library.Bind(&t.register, "RegisterEventHotKey")
	library.Bind(&t.unregister, "UnregisterEventHotKey")
	library.Bind(&t.eventKind, "GetEventKind")
	library.Bind(&t.eventParameter, "GetEventParameter")
	library.Bind(&t.copyShortcuts, "CopySymbolicHotKeys")
	library.Bind(&t.copyLayout, "TISCopyCurrentASCIICapableKeyboardLayoutInputSource")
	library.Bind(&t.layoutProperty, "TISGetInputSourceProperty")
	library.Bind(&t.keyboardType, "LMGetKbdType")
	library.Bind(&t.translate, "UCKeyTranslate")
	t.layoutDataKey = library.Constant("kTISPropertyUnicodeKeyLayoutData")
	return t
}

// shared must first be called on the main thread.
var shared = sync.OnceValues(func() (*keyboard, int32) {
	t := loadToolbox()
	k := newKeyboard(t)
	macos.MenuOpened.Observe(k.suspend)
	macos.MenuClosed.Observe(k.refresh)
	macos.LayoutChanged.Observe(k.refresh)
	for _, gone := range []macos.Notification{macos.Locked, macos.FallingAsleep, macos.UserSwitchedOut} {
		gone.Observe(k.endHolds)
	}
	handler := purego.NewCallback(func(_, event, _ uintptr) int32 {
		var id hotKeyID
		if t.eventParameter(event, paramDirectObject, typeHotKeyID, 0, unsafe.Sizeof(id), 0, &id) != 0 || uint32(id) != signature {
			return notHandled
		}
		k.handle(uint32(id>>32), t.eventKind(event) == hotKeyPressed)
		return 0
	})
	types := []eventType{{classKeyboard, hotKeyPressed}, {classKeyboard, hotKeyReleased}}
	return k, t.installHandler(t.eventTarget(), handler, uint(len(types)), types, 0, 0)
})

// Register takes a hotkey until release is called, once. changed is called from one goroutine for all keys.
func Register(c Combo, changed func(down bool)) (release func(), err error) {
	if noDesktop := macos.Do(func() {
		k, status := shared()
		if status != 0 {
			err = refusal(c, status)
			return
		}
		var id uint32
		id, err = k.add(c, changed)
		if err == nil {
			release = func() { _ = macos.Do(func() { k.remove(id) }) }
		}
	}); noDesktop != nil {
		return nil, noDesktop
	}
	return release, err
}

func (t *toolbox) grab(c chord, id uint32) (release func(), status int32) {
	var reference uintptr
	status = t.register(uint32(c.code), c.modifiers, hotKeyID(id)<<32|signature, t.eventTarget(), exclusive, &reference)
	return func() { t.unregister(reference) }, status
}

func (t *toolbox) shortcuts() (enabled []chord) {
	var all macos.Object
	if t.copyShortcuts(&all) != 0 {
		return nil
	}
	defer all.Send("release")
	for _, shortcut := range all.Items() {
		number := func(key string) int32 { return macos.Get[int32](shortcut.Entry(key), "intValue") }
		if number("kHISymbolicHotKeyEnabled") != 0 {
			enabled = append(enabled, chord{uint16(number("kHISymbolicHotKeyCode")), Modifiers(number("kHISymbolicHotKeyModifiers"))})
		}
	}
	return enabled
}

func (t *toolbox) typed(c chord) rune {
	source := t.copyLayout()
	if source == macos.Nil {
		return 0
	}
	defer source.Send("release")
	layout := macos.Get[uintptr](t.layoutProperty(source, t.layoutDataKey), "bytes")
	var (
		deadKeys uint32
		length   uint
		text     uint16
	)
	if layout == 0 || t.translate(layout, c.code, actionDisplay, c.modifiers>>8, uint32(t.keyboardType()), noDeadKeys, &deadKeys, 1, &length, &text) != 0 {
		return 0
	}
	return rune(text)
}
