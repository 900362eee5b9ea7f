// Package pipewire_test does the main job on PipeWire, which most desktops have in place of PulseAudio.
package pipewire_test

import (
	"os"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
)

func TestMain(m *testing.M) {
	_ = os.Setenv("DESKTOP_SOUND", "pipewire")
	desktop.Main(m, "tray", "keyring", "wm")
}

func TestHoldDictateAndSend(t *testing.T) {
	must.Contain(t, desktop.Run(t, "pactl", "info"), "on PipeWire")
	earshot, key := program.New(t), desktop.Keyboard(t)
	earshot.Set("hotkey.talk", desktop.FunctionKey)
	earshot.Set("language", "en")
	earshot.Start()
	agent := earshot.AttachAgent()
	hold := func(words string) {
		speech := voice.Say(t, words)
		key(true)
		earshot.Await("listening", func(s protocol.Snapshot) bool { return s.Call.Listening })
		desktop.Speak(t, speech)
		key(false)
	}

	hold("Create a file about purple elephants")
	draft := earshot.Await("a draft", func(s protocol.Snapshot) bool { return s.Draft.Text != "" && !s.Call.Listening && !s.Call.Transcribing }).Draft.Text
	must.Contain(t, strings.ToLower(draft), "purple elephants")
	hold("Send it.")
	earshot.AwaitNotice(notices.AgentDone)
	must.Equal(t, agent.Prompts(), []string{draft})
}
