package panel_test

import (
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/chromium"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

func TestDevices(t *testing.T) {
	u := newUser(t)
	devices := u.PlugDevices()
	u.Start()
	page := u.open("audio")
	page.Choose(row("audio.input", "select"), "mic")
	u.awaitSetting("audio.input", "mic")
	page.Use(row("audio.output", "button"), "Test")
	page.See(row("audio.output", ".info"), "A chime was played")
	page.Choose(row("voice.speak", "select"), "always")
	u.awaitSetting("voice.speak", "always")
	page.Use("#audio button", "Download")
	page.See("dialog", "public domain")
	page.Key(chromium.Escape)

	devices.Unplug()
	page.Use(row("audio.input", "button"), "Refresh")
	page.See(row("audio.input", ".empty"), "No microphone")
	page.See(row("audio.input", "select"), "Not plugged in: Remapped")
	page.Use(row("audio.input", "button"), "Test")
	page.See(row("audio.input", ".error"), "choose another under Audio.LIVE_MIC_NOT_FOUND")
	u.photograph("audio-unplugged")

	devices.Plug("other")
	u.Set("audio.input", "alsa_input.usb-Blue_Microphones_Yeti-00.analog-stereo")
	u.comeBack()
	page.See(row("audio.input", ".attention"), "Blue Microphones Yeti is not plugged in")
	u.photograph("audio-missing")
	page.Choose(row("audio.input", "select"), "other")
	page.SeeNo(row("audio.input", ".banner"))

	devices.Pactl("unload-module", "module-null-sink")
	page.Use(row("audio.output", "button"), "Refresh")
	page.See(row("audio.output", ".empty"), "No speaker")
	page.SeeValue(row("audio.input", "select"), "other")
}

func TestHotkeysAndOtherSettings(t *testing.T) {
	u := newUser(t)
	u.Set("hotkey.send", "ctrl+alt+m")
	u.Start()
	u.Run("draft", "set", "not to be sent")
	page := u.open("hotkeys")
	record := func(key string) {
		page.Use(row(key, "button"), "Record")
		page.See(row(key, ".waiting"), "Press the keys")
	}

	record("hotkey.call")
	u.photograph("hotkeys-recording")
	page.Key(chromium.Key{Name: "k", Code: "KeyK", Number: 'K', Modifiers: chromium.Ctrl | chromium.Alt})
	u.Await("the recorded key", func(s protocol.Snapshot) bool { return s.Hotkeys.Call == "ctrl+alt+k" })

	record("hotkey.talk")
	withKeyboard(func() { desktop.Run(t, "xdotool", "key", "ctrl+alt+m") })
	page.See(row("hotkey.talk", ".error"), "already “Send key”")
	must.Equal(t, u.Status().Draft.Text, "not to be sent")
	record("hotkey.talk")
	page.Key(chromium.Escape)
	page.SeeNo(row("hotkey.talk", ".banner"))
	page.Fill(row("hotkey.talk", "input"), "Ctrl + Alt + J")
	page.Key(chromium.Enter)
	page.SeeValue(row("hotkey.talk", "input"), "ctrl+alt+j")

	u.visit("general")
	page.Fill(row("call.idle", "input"), "soon")
	page.Key(chromium.Enter)
	page.See(row("call.idle", ".error"), "SETTING_INVALID")
	page.SeeValue(row("call.idle", "input"), "soon")
	u.photograph("general-refused")
	page.Fill(row("call.idle", "input"), "2 minutes")
	page.Key(chromium.Enter)
	u.awaitSetting("call.idle", "2m")
	page.Use(".autostart", "")
	desktop.Await(t, "auto-start", func() bool { return u.Run("autostart", "status") == "on" })
	page.Choose(row("ui.language", "select"), "zh-Hans")
	page.See("h1", "通用")
	page.See(".autostart:checked", "")
}

func TestListsAreShownAsTheyWereUnderstood(t *testing.T) {
	u := newUser(t)
	u.Start()
	page := u.open("speech")
	for _, c := range []struct {
		key, typed, printed string
		entries             []string
	}{
		{"vocabulary", "1. kubectl\n2. 数据库；C++;", "kubectl, 数据库, C++", []string{"kubectl", "数据库", "C++"}},
		{"replacements", "- get hub => GitHub\n- um =", "get hub=GitHub, um=", []string{"get hub → GitHub", "um → (removed)"}},
		{"send_phrases", "“ship it, robot”; 走你", `"ship it, robot", 走你`, []string{"ship it, robot", "走你"}},
	} {
		page.Fill(row(c.key, "textarea"), c.typed)
		page.Key(chromium.NextKey)
		page.SeeValue(row(c.key, "textarea"), c.printed)
		page.Await(`[...document.querySelectorAll(%s)].map(entry => entry.textContent).join("|") === %s.join("|")`, row(c.key, "li"), c.entries)
		u.awaitSetting(c.key, c.printed)
	}

	// The browser asks before a reload would lose what is typed.
	const asks = `!dispatchEvent(new Event("beforeunload", {cancelable: true}))`
	page.Await("!" + asks)
	page.Fill(row("vocabulary", "textarea"), "kubectl, Postgres")
	page.Await(asks)

	for _, code := range []string{"de", "zh-Hant", "en", "zh-Hans"} {
		page.Choose(row("language", "select"), code)
		page.Use(row("language", "button"), "Add")
		page.SeeValue(row("language", "select"), "")
	}
	u.awaitSetting("language", "de, en, zh-Hans")
	u.photograph("speech-languages")
	page.Use(row("language", `[aria-label="Remove German"]`), "")
	u.awaitSetting("language", "en, zh-Hans")
	page.Await(`document.activeElement.dataset.setting === "language"`)

	const ambiguous = "get hub=GitHub cube control=kubectl"
	page.Fill(row("replacements", "textarea"), ambiguous)
	page.Key(chromium.NextKey)
	page.See(row("replacements", ".error"), "may be several corrections")
	page.SeeValue(row("replacements", "textarea"), ambiguous)
	page.See(row("replacements", "li"), "um → (removed)")

	page.Fill(row("send_phrases", "textarea"), "Okay, go ahead")
	page.Key(chromium.NextKey)
	page.See(row("send_phrases", ".error"), "SETTING_INVALID")
	page.SeeValue(row("send_phrases", "textarea"), "Okay, go ahead")
	u.photograph("speech-lists")
}

func TestWakeEnrolment(t *testing.T) {
	u := newUser(t)
	devices, takes := u.PlugDevices(), u.WakeTakes()
	u.Start()
	page := u.open("wake")
	page.Use(row("wake.enabled", "input"), "")
	page.See(row("wake.enabled", ".error"), "WAKE_NOT_ENROLLED")
	page.SeeNo(row("wake.enabled", ":checked"))

	page.Fill("#wake-phrase", program.WakePhrase)
	page.Use("button", "Record")
	page.See(".gauge", "Say “Hey Earshot”")
	u.Await("the guide", func(s protocol.Snapshot) bool { return s.Enrolment != nil })
	desktop.Await(t, "five good takes", func() bool {
		guide := u.Now().Enrolment
		if guide != nil && guide.Done < len(takes) {
			devices.Play(takes[guide.Done])
			if guide.Done == 2 {
				u.photograph("wake-recording")
			}
		}
		return guide == nil || guide.Done == len(takes)
	})
	u.AwaitNotice(notices.WakeEnrolled) // asking the page all the while would take the processor from the learning
	desktop.Await(t, "the page to say so", func() bool { return page.Text("#wake .outcome .success") != "" })
	page.See(".tag", "recorded")
	page.Use(row("wake.enabled", "input"), "")
	u.Await("the wake word", func(s protocol.Snapshot) bool { return s.Wake })
}
