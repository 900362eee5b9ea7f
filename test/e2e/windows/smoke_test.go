//go:build linux

package windows_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/speech/worker"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voice"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/openailab"
)

// One story, because a Wine prefix takes seconds to make and a user has one tray.
func TestUnderWine(t *testing.T) {
	m := boot(t)
	m.step("the tests of Windows-only packages", packageTests)
	m.refused(notices.NotRunning, "status")
	// Wine gives out hotkeys only while one of its windows has the focus.
	desktop.Start(t, exec.Command("wine", "notepad"))
	m.focusEditor()
	m.tray = m.startTray()

	m.step("a second launch reaches the first", secondLaunch)
	m.step("a held key dictates", dictate)
	m.step("a taken key is refused, and another works", takenKey)
	m.step("talking on one key", talkOnOneKey)
	m.step("the overlay is dragged and clicked, and takes no focus", useOverlay)
	m.step("with no agent a send copies", copyDraft)
	m.step("lock and suspend end a call", goAway)
	m.step("a key is kept in Credential Manager", keepKey)
	m.step("start at login", startAtLogin)
	m.step("earshot acp for an editor", proxyAgent)
	m.step("earshot acp in a console", chatWithAgent)
	m.step("earshot setup", setUp)
	m.step("earshot run", wrapAgent)
	m.step("quit from the menu", quitFromMenu)

	m.wine("reg", "add", `HKCU\Control Panel\Desktop`, "/v", "LogPixels", "/t", "REG_DWORD", "/d", "144", "/f")
	m.tray = m.startTray()
	m.step("the overlay follows the display's scale", scaleOverlay)
	m.step("a draft is mirrored, sealed", mirrorDraft)
	m.step("the recogniser ends with a killed tray", killTray)

	m.tray = m.startTray()
	m.step("the draft is back", findDraft)
	m.step("quit", quit)
}

func packageTests(m machine) {
	for _, name := range []string{"pipe.test.exe", "proc.test.exe", "typing.test.exe"} {
		out, err := exec.Command("wine", filepath.Join(built, name), "-test.timeout", desktop.Patience.String()).CombinedOutput()
		if err != nil || strings.TrimSpace(string(out)) != "PASS" {
			m.Errorf("%s: %v\n%s", name, err, out)
		}
	}
}

func secondLaunch(m machine) {
	must.Equal(m, m.earshot(), "Earshot is already running.")
	must.Equal(m, m.tray.log.String(), "")
}

func dictate(m machine) {
	speech := voice.Say(m, "Fix the login test.")
	m.focusEditor()
	m.xdotool("keydown", "ctrl+alt+space")
	m.await("listening", func(s protocol.Snapshot) bool { return s.Call.Listening })
	desktop.Speak(m, speech)
	must.Equal(m, m.tray.now().Call.Listening, true)
	m.xdotool("keyup", "space", "keyup", "alt", "keyup", "ctrl")
	m.await("the words", func(s protocol.Snapshot) bool {
		return !s.Call.Listening && strings.Contains(strings.ToLower(s.Draft.Text), "login test")
	})
	m.earshot("call", "end")
	m.awaitNoCall()
}

func takenKey(m machine) {
	var said transcript
	rival := exec.Command("wine", standinExe, "hotkey")
	rival.Stdout = &said
	desktop.Start(m, rival)
	desktop.Await(m, "the other program's hotkey", func() bool { return said.has("ctrl+f9") })
	m.refused(notices.HotkeyTaken, "config", "set", "hotkey.call", "Ctrl + F9")
	m.earshot("config", "set", "hotkey.call", "ctrl+alt+/")
	m.focusEditor()
	m.xdotool("key", "ctrl+alt+slash")
	m.await("a hands-free call", func(s protocol.Snapshot) bool { return s.Call.Listening })
	m.earshot("call", "end")
	m.awaitNoCall()
}

func (m machine) awaitNoCall() {
	m.Helper()
	m.await("the call's end", func(s protocol.Snapshot) bool {
		return s.Mic == protocol.MicFree && s.Call.State != protocol.CallClosing
	})
}

func goAway(m machine) {
	const session, power = "0x2b1", "0x218"
	for _, event := range []struct{ message, leave, back string }{{session, "7", "8"}, {power, "4", "0x12"}} {
		m.earshot("call", "start")
		m.await("a call", func(s protocol.Snapshot) bool { return s.Call.Listening })
		m.wine(standinExe, "send", "Earshot presence", event.message, event.leave)
		m.await("the reason", func(s protocol.Snapshot) bool { return s.Notice != nil && s.Notice.Code == notices.DesktopLocked })
		m.awaitNoCall()
		m.wine(standinExe, "send", "Earshot presence", event.message, event.back)
	}
}

const vault = `HKCU\Software\Wine\Credential Manager`

func keepKey(m machine) {
	server := voicelab.Start(m, openailab.GA())
	add := earshot("binding", "add", "lab", "--provider", "openai", "--endpoint", server.Binding.Account.Endpoint, "--key-stdin")
	add.Stdin = strings.NewReader(voicelab.Key + "\r\n")
	must.Equal(m, add.Run(), nil)
	must.Contain(m, m.wine("reg", "query", vault), "earshot:lab")
	m.earshot("binding", "test", "lab") // the server admits only its own key
	must.Equal(m, server.Attempts(), 1)
	m.earshot("binding", "remove", "lab")
	must.Equal(m, strings.Contains(m.wine("reg", "query", vault), "earshot:lab"), false)
}

// keptDraft is long, so that the size of the sealed mirror tells whether it is there.
var keptDraft = strings.Repeat("Rename the parser. ", 200) + "然后运行测试"

func (m machine) awaitMirror(hasDraft bool) (content []byte) {
	m.Helper()
	desktop.Await(m, "the mirror to follow the draft", func() bool {
		content = nil
		if paths, _ := filepath.Glob(filepath.Join(m.drive, "users/*/AppData/Local/earshot/run/drafts")); len(paths) > 0 {
			content, _ = os.ReadFile(paths[0])
		}
		return (len(content) > len(keptDraft)) == hasDraft
	})
	return content
}

func mirrorDraft(m machine) {
	m.earshot("draft", "set", keptDraft)
	content := string(m.awaitMirror(true))
	must.Contain(m, content, "earshot drafts 1 sealed\n")
	must.Equal(m, strings.Contains(content, "parser"), false)
	must.Contain(m, m.wine("reg", "query", vault), "earshot:secret:drafts-")
}

func findDraft(m machine) {
	m.await("the draft", func(s protocol.Snapshot) bool { return s.Draft.Text == keptDraft })
	m.earshot("draft", "clear")
	m.awaitMirror(false)
}

func killTray(m machine) {
	m.earshot("binding", "test", "local")
	must.Equal(m, running(worker.Command), true)
	must.Equal(m, m.tray.cmd.Process.Kill(), nil)
	desktop.Await(m, "the recogniser's end", func() bool { return !running(worker.Command) })
}

func quit(m machine) {
	m.earshot("quit")
	m.awaitExit()
}

func startAtLogin(m machine) {
	const runKey = `HKCU\Software\Microsoft\Windows\CurrentVersion\Run`
	m.earshot("autostart", "on")
	// A query prints in the console's code page, which lacks some of the folder's name.
	exported := filepath.Join(m.TempDir(), "run.reg")
	m.wine("reg", "export", runKey, "Z:"+exported)
	content, _ := os.ReadFile(exported)
	content, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(content)
	must.Contain(m, string(content), `\"`+strings.ReplaceAll(earshotExe, `\`, `\\`)+`\"`)
	m.earshot("autostart", "off")
	must.Equal(m, strings.Contains(m.wine("reg", "query", runKey), "earshot.exe"), false)
}
