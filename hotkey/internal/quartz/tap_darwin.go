package quartz

import (
	"sync"

	"github.com/ebitengine/purego"

	"earshot/internal/notices"
	"earshot/internal/platform/macos"
)

// Values from CGEventTypes.h.
const (
	sessionTap, headInsert               = 1, 0
	filtering, listenOnly                = 0, 1
	buttonField, keyField, momentumField = 3, 9, 123
)

// system is the part of macOS that taps need.
type system struct {
	createTap        func(place, position, options uint32, mask uint64, callback, id uintptr) uintptr
	enableTap        func(tap uintptr, on bool)
	flags            func(event uintptr) uint64
	field            func(event uintptr, field uint32) int64
	askToListen      func() bool
	askToPost        func() bool
	secureInput      func() bool
	createSource     func(allocator, port uintptr, order int) uintptr
	mainLoop         func() uintptr
	addSource        func(loop, source uintptr, mode macos.Object)
	invalidate, free func(object uintptr)
	commonModes      macos.Object

	callback uintptr
	taps     map[uintptr]*tap
	lastID   uintptr
}

type tap struct {
	port   uintptr
	handle func(event) (swallowed bool)
}

var loadSystem = sync.OnceValue(func() *system {
	s, graphics, foundation := &system{taps: map[uintptr]*tap{}}, macos.Framework("CoreGraphics"), macos.Framework("CoreFoundation")
	graphics.Bind(&s.createTap, "CGEventTapCreate")
	graphics.Bind(&s.enableTap, "CGEventTapEnable")
	graphics.Bind(&s.flags, "CGEventGetFlags")
	graphics.Bind(&s.field, "CGEventGetIntegerValueField")
	graphics.Bind(&s.askToListen, "CGRequestListenEventAccess")
	graphics.Bind(&s.askToPost, "CGRequestPostEventAccess")
	macos.Framework("Carbon").Bind(&s.secureInput, "IsSecureEventInputEnabled")
	foundation.Bind(&s.createSource, "CFMachPortCreateRunLoopSource")
	foundation.Bind(&s.mainLoop, "CFRunLoopGetMain")
	foundation.Bind(&s.addSource, "CFRunLoopAddSource")
	foundation.Bind(&s.invalidate, "CFMachPortInvalidate")
	foundation.Bind(&s.free, "CFRelease")
	s.commonModes = foundation.Constant("kCFRunLoopCommonModes")
	s.callback = purego.NewCallback(s.receive)
	return s
})

func (s *system) receive(_ uintptr, kind eventType, reference, id uintptr) uintptr {
	t, e := s.taps[id], event{kind: kind}
	switch {
	case t == nil:
		return reference
	case kind == tapTimedOut, kind == tapInterrupted:
		s.enableTap(t.port, true)
	default:
		e.flags, e.key, e.button = s.flags(reference), s.field(reference, keyField), s.field(reference, buttonField)
		e.gliding, e.hidden = kind == scrollWheel && s.field(reference, momentumField) != 0, s.secureInput()
	}
	if t.handle(e) {
		return 0
	}
	return reference
}

// open returns nil if macOS refuses.
func (s *system) open(options uint32, handle func(event) bool, kinds ...eventType) (stop func()) {
	var mask uint64
	for _, kind := range kinds {
		mask |= 1 << kind
	}
	s.lastID++
	id := s.lastID
	port := s.createTap(sessionTap, headInsert, options, mask, s.callback, id)
	if port == 0 {
		return nil
	}
	s.taps[id] = &tap{port, handle}
	source := s.createSource(0, port, 0)
	s.addSource(s.mainLoop(), source, s.commonModes)
	return func() {
		delete(s.taps, id)
		s.invalidate(port)
		s.free(source)
		s.free(port)
	}
}

var errNotListening = notices.MacKeysDenied.Errorf("it needs Input Monitoring")

// WatchModifier follows a modifier, named as "rightalt" is, until stop is called.
func WatchModifier(name string, l Listener) (stop func(), err error) {
	// Without permission a tap may still open, but hears no other key.
	if s := loadSystem(); s.askToListen() {
		stop = s.open(listenOnly, modifierTap{l, sideFlags[name]}.handle, flagsChanged, keyDown, leftMouseDown, rightMouseDown, otherMouseDown, scrollWheel)
	}
	if stop == nil {
		return nil, errNotListening
	}
	return stop, nil
}

// TakeButton keeps a mouse button, counted from 1, from other programs until stop is called.
func TakeButton(number int, l Listener) (stop func(), err error) {
	if s := loadSystem(); s.askToPost() {
		stop = s.open(filtering, buttonTap{l, number}.handle, otherMouseDown, otherMouseUp)
	}
	if stop == nil {
		return nil, notices.MacKeysDenied.Errorf("it needs Accessibility")
	}
	return stop, nil
}
