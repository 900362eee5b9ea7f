//go:build linux

package windows_test

import (
	"flag"
	"strings"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

var chords = flag.Int("chords", 12, "how many chords to type with the talk key's modifier")

// The modifier is Shift, because Notepad shows those chords as text.
func talkOnOneKey(m machine) {
	hands := desktop.NewHands(m)
	hands.StopRepeats()
	listening := func(want bool) {
		m.Helper()
		m.await("the hold to begin or end", func(s protocol.Snapshot) bool { return s.Call.Listening == want })
	}
	m.earshot("config", "set", "hotkey.talk", "Left Shift")
	m.focusEditor()
	before := len(m.tray.watched.String())
	// The first chord shows that the key is being watched.
	hands.Down(desktop.LeftShift)
	m.await("an open microphone", func(s protocol.Snapshot) bool { return s.Mic == protocol.MicKey })
	hands.Tap(desktop.KeyA)
	hands.Up(desktop.LeftShift)
	typed := "A" + strings.ToUpper(string(hands.TypeChords(desktop.LeftShift, *chords)))
	desktop.Await(m, "the chords in the editor", func() bool { return strings.Contains(m.wine(standinExe, "notepad"), typed) })
	m.awaitNoCall()
	shown := m.tray.watched.String()[before:]
	must.Contain(m, shown, `"call":{"state":"idle"`)
	must.Equal(m, strings.Count(shown, `"call":{"state":"idle"`), strings.Count(shown, `"call":{`))

	keys := map[string]desktop.Key{"right alt": desktop.RightAlt, "caps lock": desktop.CapsLock, "mouse4": desktop.BackButton}
	for _, name := range []string{"right alt", "caps lock", "mouse4"} { // the last stays the talk key
		key := keys[name]
		m.earshot("config", "set", "hotkey.talk", name)
		m.xdotool("mousemove", "--window", m.focusEditor(), "100", "100")
		hands.Down(key)
		listening(true)
		hands.Up(key)
		listening(false)
		m.earshot("call", "end")
		m.awaitNoCall()
	}

	hands.Down(desktop.BackButton)
	listening(true)
	desktop.Await(m, "Escape to discard the hold", func() bool {
		hands.Tap(desktop.Escape)
		return m.tray.now().Notice != nil && m.tray.now().Notice.Code == notices.HoldDiscarded
	})
	hands.Up(desktop.BackButton)
	m.awaitNoCall()
	if hands.CapitalsLocked() { // the X server's own, which a Windows program cannot reach
		hands.Tap(desktop.CapsLock)
	}
	m.earshot("config", "set", "hotkey.talk", "ctrl+alt+space")
}
