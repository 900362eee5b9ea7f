package typing

import (
	"context"
	"sync"
	"unicode/utf16"

	"earshot/internal/notices"
	"earshot/internal/platform/macos"
)

// Values from CGEventTypes.h.
const (
	hidSystemState = 1
	sessionTap     = 1
	// modifierFlags are Shift, Control, Option and Command.
	modifierFlags = 0x1e0000
)

// quartzEvents posts events that carry their own text and flags, so the layout and Caps Lock do not touch them.
type quartzEvents struct {
	requestAccess func() bool
	flagsState    func(state int32) uint64
	newKeyEvent   func(source macos.Object, key uint16, down bool) macos.Object
	setText       func(event macos.Object, length uint, text *uint16)
	setFlags      func(event macos.Object, flags uint64)
	post          func(tap uint32, event macos.Object)
	appElement    func(pid int32) macos.Object
	copyAttribute func(element, name macos.Object, value *macos.Object) int32
}

var loadQuartz = sync.OnceValue(func() *quartzEvents {
	q, graphics, services := &quartzEvents{}, macos.Framework("CoreGraphics"), macos.Framework("ApplicationServices")
	graphics.Bind(&q.requestAccess, "CGRequestPostEventAccess")
	graphics.Bind(&q.flagsState, "CGEventSourceFlagsState")
	graphics.Bind(&q.newKeyEvent, "CGEventCreateKeyboardEvent")
	graphics.Bind(&q.setText, "CGEventKeyboardSetUnicodeString")
	graphics.Bind(&q.setFlags, "CGEventSetFlags")
	graphics.Bind(&q.post, "CGEventPost")
	services.Bind(&q.appElement, "AXUIElementCreateApplication")
	services.Bind(&q.copyAttribute, "AXUIElementCopyAttributeValue")
	return q
})

func openKeyboard(context.Context) (keyboard, error) {
	q, allowed := loadQuartz(), false
	if err := macos.Do(func() { allowed = q.requestAccess() }); err != nil {
		return nil, notices.TypeUnavailable.Causef(err, "there is no display")
	}
	if !allowed {
		return nil, notices.TypeUnavailable.Errorf("allow Earshot in System Settings > Privacy & Security > Accessibility")
	}
	return q, nil
}

// front joins the app's process with its focused window, if the app names one.
func (q *quartzEvents) front() (id uint64, err error) {
	err = macos.Do(func() {
		pid := macos.Get[int32](macos.Workspace().Send("frontmostApplication"), "processIdentifier")
		if pid <= 0 {
			return
		}
		app, window := q.appElement(pid), macos.Nil
		defer app.Send("release")
		q.copyAttribute(app, macos.String("AXFocusedWindow"), &window)
		defer window.Send("release")
		id = uint64(pid)<<32 | uint64(uint32(macos.Get[uint](window, "hash")))
	})
	return id, err
}

func (q *quartzEvents) held() (bool, error) {
	return q.flagsState(hidSystemState)&modifierFlags != 0, nil
}

func (*quartzEvents) prepare(text []rune) (int, error) { return len(text), nil }

func (q *quartzEvents) press(character rune) error {
	units := utf16.AppendRune(nil, character)
	for _, down := range []bool{true, false} {
		event := q.newKeyEvent(macos.Nil, 0, down)
		q.setText(event, uint(len(units)), &units[0])
		q.setFlags(event, 0)
		q.post(sessionTap, event)
		event.Send("release")
	}
	return nil
}

func (*quartzEvents) close() error { return nil }
