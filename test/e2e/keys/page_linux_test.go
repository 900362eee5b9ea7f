package keys_test

import (
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/chromium"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

const talkRow = `[data-setting="hotkey.talk"] `

func (u *user) awaitTalkKey(key string) {
	u.t.Helper()
	u.Await(key, func(s protocol.Snapshot) bool { return s.Hotkeys.Talk == key })
}

// The browser is on the tray's own display, where the tray's grabs keep its keys from the page.
func TestChoosingKeysInABrowser(t *testing.T) {
	rival, u := withTalkKey(t, "ctrl+alt+space"), withTalkKey(t, "ctrl+alt+space")
	u.Set("hotkey.send", "ctrl+alt+a")
	rival.Start()
	u.Start()
	u.Run("draft", "set", "not to be sent")

	t.Log("the key is taken, and a click takes the one on offer")
	taken := u.Status()
	must.Equal(t, *taken.KeyOffer, protocol.KeyOffer{Setting: "hotkey.talk", Taken: "ctrl+alt+space", Free: "alt+super+space"})
	must.Contain(t, taken.Notice.Text, "earshot config set hotkey.talk alt+super+space")
	page := chromium.Open(t, u.Run("settings", "--print")+"&screen=hotkeys")
	page.See("h1", "Hotkeys")
	// Until a real click, real keys go to the address bar.
	page.Await(`(addEventListener("click", () => (window.clicked = true)), true)`)
	desktop.Run(t, "xdotool", "mousemove", "--window", activate(t, "--name", "Earshot.*Chromium"), "20", "640", "click", "1")
	page.Await("window.clicked")
	page.Use(talkRow+"button", "Use alt+super+space")
	page.See(talkRow+".success", "Saved")
	u.Await("the offer to be taken", func(s protocol.Snapshot) bool {
		return s.Hotkeys.Talk == "alt+super+space" && s.KeyOffer == nil && (s.Notice == nil || s.Notice.Code != notices.HotkeyTaken)
	})

	record := func(keys ...desktop.Key) {
		t.Helper()
		page.Use(talkRow+"button", "Record")
		page.See(talkRow+".waiting", "Press the keys")
		u.Chord(keys...)
	}
	record(desktop.LeftCtrl, desktop.LeftAlt, desktop.KeyA)
	page.See(talkRow+".error", "is already")
	record(desktop.LeftCtrl, desktop.KeyA)
	page.See(talkRow+".error", "needed in other programs")
	must.Equal(t, u.Status().Hotkeys.Talk, "alt+super+space")

	for _, c := range []struct {
		name string
		keys []desktop.Key
	}{
		{"rightalt", []desktop.Key{desktop.RightAlt}},
		{"alt+q", []desktop.Key{desktop.RightAlt, desktop.KeyQ}},
		{"capslock", []desktop.Key{desktop.CapsLock}},
		{"mouse4", []desktop.Key{desktop.BackButton}},
		{"mouse4", []desktop.Key{desktop.BackButton}}, // now the tray has it
		{"f13", []desktop.Key{desktop.F13}},
	} {
		record(c.keys...)
		page.See(talkRow+".success", "Saved")
		page.SeeValue(talkRow+"input", c.name)
		u.awaitTalkKey(c.name)
	}
	must.Equal(t, u.CapitalsLocked(), false)
	must.Equal(t, u.Status().Draft.Text, "not to be sent")
	for _, seen := range u.History() {
		must.Equal(t, seen.Call.State, protocol.CallIdle)
	}
}
