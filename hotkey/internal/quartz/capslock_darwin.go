package quartz

import (
	"sync"

	"github.com/ebitengine/purego"

	"earshot/internal/platform/macos"
)

// Values from IOHIDUsageTables.h, IOHIDShared.h and IOHIDParameter.h.
const (
	desktopPage, keyboardUsage  = 1, 6
	keyboardPage, capsLockUsage = 7, 0x39
	parameterConnection         = 1
	capsLockState               = 1
)

// hid reads Caps Lock from the keyboard itself, because a tap hears only the lock change and never the key come up.
type hid struct {
	create         func(allocator uintptr, options uint32) uintptr
	matchDevices   func(manager uintptr, match macos.Object)
	matchValues    func(manager uintptr, match macos.Object)
	onValue        func(manager, callback, context uintptr)
	schedule       func(manager, loop uintptr, mode macos.Object)
	unschedule     func(manager, loop uintptr, mode macos.Object)
	open, close    func(manager uintptr, options uint32) int32
	integer        func(value uintptr) int
	setLock        func(connection uint32, lock int32, on bool) int32
	lockConnection uint32

	callback uintptr
	changed  func(down bool)
}

var loadHID = sync.OnceValue(func() *hid {
	h, kit := &hid{}, macos.Framework("IOKit")
	kit.Bind(&h.create, "IOHIDManagerCreate")
	kit.Bind(&h.matchDevices, "IOHIDManagerSetDeviceMatching")
	kit.Bind(&h.matchValues, "IOHIDManagerSetInputValueMatching")
	kit.Bind(&h.onValue, "IOHIDManagerRegisterInputValueCallback")
	kit.Bind(&h.schedule, "IOHIDManagerScheduleWithRunLoop")
	kit.Bind(&h.unschedule, "IOHIDManagerUnscheduleFromRunLoop")
	kit.Bind(&h.open, "IOHIDManagerOpen")
	kit.Bind(&h.close, "IOHIDManagerClose")
	kit.Bind(&h.integer, "IOHIDValueGetIntegerValue")
	kit.Bind(&h.setLock, "IOHIDSetModifierLockState")
	var (
		matching    func(class string) uintptr
		findService func(port uint32, matching uintptr) uint32
		openService func(service, task, kind uint32, connection *uint32) int32
		ownTask     func() uint32
	)
	kit.Bind(&matching, "IOServiceMatching")
	kit.Bind(&findService, "IOServiceGetMatchingService")
	kit.Bind(&openService, "IOServiceOpen")
	macos.System.Bind(&ownTask, "task_self_trap")
	openService(findService(0, matching("IOHIDSystem")), ownTask(), parameterConnection, &h.lockConnection)
	h.callback = purego.NewCallback(func(_ uintptr, _ int32, _, value uintptr) { h.changed(h.integer(value) != 0) })
	return h
})

func numbers(values map[string]int) macos.Object {
	dictionary := macos.Class("NSMutableDictionary").Send("dictionary")
	for key, value := range values {
		dictionary.Send("setObject:forKey:", macos.Class("NSNumber").Send("numberWithInteger:", value), macos.String(key))
	}
	return dictionary
}

// TakeCapsLock follows that key, and keeps capitals off, until stop is called.
func TakeCapsLock(l Listener) (stop func(), err error) {
	s, h := loadSystem(), loadHID()
	if !s.askToListen() {
		return nil, errNotListening
	}
	unlock := func() { h.setLock(h.lockConnection, capsLockState, false) }
	h.changed = func(down bool) {
		unlock()
		l.Set(down && !s.secureInput())
	}
	manager := h.create(0, 0)
	h.matchDevices(manager, numbers(map[string]int{"DeviceUsagePage": desktopPage, "DeviceUsage": keyboardUsage}))
	h.matchValues(manager, numbers(map[string]int{"UsagePage": keyboardPage, "Usage": capsLockUsage}))
	h.onValue(manager, h.callback, 0)
	h.schedule(manager, s.mainLoop(), s.commonModes)
	h.open(manager, 0) // it fails if any one keyboard is seized by another program, and still opens the rest
	unlock()
	return func() {
		h.unschedule(manager, s.mainLoop(), s.commonModes)
		h.close(manager, 0)
		s.free(manager)
	}, nil
}
