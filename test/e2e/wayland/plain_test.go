package wayland_test

import (
	"fmt"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/fakeagent"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

// withoutWindows is a Wayland session that has neither layer-shell nor Xwayland.
var withoutWindows = []string{"XDG_SESSION_TYPE=wayland", "DISPLAY="}

func TestThePortalsKeysAreShownAndWork(t *testing.T) {
	earshot := program.Fresh(t)
	earshot.Env = append(earshot.Env, withoutWindows...)
	earshot.Start()
	awaitKeys := func(want protocol.Hotkeys) {
		t.Helper()
		earshot.Await(fmt.Sprint("the keys ", want), func(s protocol.Snapshot) bool { return s.Hotkeys == want })
	}
	desktop.StartKDEKeys(t)
	desktop.StartKDEBackend(t)
	stopPortal := desktop.StartPortal(t)
	awaitKeys(protocol.Hotkeys{Talk: "ctrl+alt+space", Call: "alt+super+c", Send: "alt+super+enter"})

	earshot.Set("hotkey.call", "off")
	earshot.Set("hotkey.talk", "Super + F9")
	awaitKeys(protocol.Hotkeys{Talk: "super+f9", Send: "alt+super+enter"})
	keys(t, "keydown super+F9")
	defer keys(t, "keyup super+F9")
	earshot.Await("listening", func(s protocol.Snapshot) bool { return s.Call.Listening })

	stopPortal()
	earshot.Await("the hold to end with the keys", func(s protocol.Snapshot) bool { return !s.Call.Listening && s.Hotkeys == protocol.Hotkeys{} })
}

func TestNotificationsStandInForTheOverlayAndCarryNoWords(t *testing.T) {
	kept := desktop.KeepNotifications(t)
	await := func(text string) {
		t.Helper()
		desktop.Await(t, "a notification of "+text, func() bool { return strings.Contains(kept(), text) })
	}

	earshot := program.New(t)
	earshot.Env = append(earshot.Env, withoutWindows...)
	earshot.Start()
	agent := earshot.AttachAgent()
	agent.Next(fakeagent.Say("I painted the elephants."))
	earshot.Run("talk", "down")
	await("Listening")
	earshot.Run("talk", "up")
	earshot.Run("say", "Paint the elephants.")
	await("Characters in the draft: 20.")
	earshot.Run("say", "Send it.")
	must.Contain(t, earshot.AwaitNotice(notices.AgentDone).Notice.Text, "elephants")
	await(notices.Sent.Sentence())
	await(notices.AgentDone.Sentence())
	earshot.Quit()
	if strings.Contains(kept(), "elephants") {
		t.Errorf("the history has words that were said:\n%s", kept())
	}
}
