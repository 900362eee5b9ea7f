// Package wayland_test runs the real binary in Wayland sessions.
package wayland_test

import (
	"bufio"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"earshot/hotkey"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
)

func TestMain(m *testing.M) { desktop.Main(m, "tray", "keyring", "wm") }

func keys(t *testing.T, script string) { desktop.Run(t, "xdotool", strings.Fields(script)...) }

// relay returns a program for sway to run in place of earshot, which has the real one run with the same arguments.
// Sway does not run as root, and the control socket takes no other user's commands.
func relay(t *testing.T, sway *desktop.Sway, earshot *program.Program) string {
	path, pipe := filepath.Join(sway.Folder, "earshot"), filepath.Join(sway.Folder, "commands")
	desktop.Run(t, "mkfifo", "-m", "666", pipe)
	must.Code(t, os.WriteFile(path, []byte("#!/bin/sh\necho \"$*\" >"+pipe+"\n"), 0o755), "")
	commands, err := os.OpenFile(pipe, os.O_RDWR, 0)
	must.Code(t, err, "")
	t.Cleanup(func() { _ = commands.Close() })
	go func() {
		for lines := bufio.NewScanner(commands); lines.Scan(); {
			_ = earshot.Command(strings.Fields(lines.Text())...).Run() // the snapshots tell how it went
		}
	}()
	return path
}

// sendIsBlue looks where the Send button is while the bar is in its usual place.
func sendIsBlue(sway *desktop.Sway) bool {
	red, _, blue, _ := sway.Screenshot("X11-1").At(1206, 560).RGBA()
	return blue > 0xc000 && red < 0x6000
}

func TestTalkARequestIntoAnAgentOnSway(t *testing.T) {
	sway := desktop.StartSway(t)
	sway.Terminal("editor", "cat")
	earshot := program.Fresh(t)
	earshot.Set("sounds", "off")
	earshot.Start()

	// An X server is within reach, and a grab on it would succeed.
	desktop.Await(t, "the warning", func() bool { return strings.Contains(earshot.Log(), string(notices.HotkeyUnavailable)) })
	must.Equal(t, earshot.Status().Hotkeys, protocol.Hotkeys{})
	sway.Configure(hotkey.CompositorLines(relay(t, sway, earshot), protocol.Hotkeys{Talk: "ctrl+alt+space"})...)

	must.Contain(t, earshot.Run("say", "修复登录测试。发送"), "Copied")
	must.Equal(t, desktop.Run(t, "wl-paste"), "修复登录测试。")
	earshot.Run("draft", "clear")

	agent := earshot.AttachAgent()
	speech := voice.Say(t, "Create a file about purple elephants")
	keys(t, "mousemove 9 9 keydown ctrl+alt+space")
	earshot.Await("listening", func(s protocol.Snapshot) bool { return s.Call.Listening })
	desktop.Speak(t, speech)
	keys(t, "keyup space keyup alt keyup ctrl")
	draft := earshot.Await("a draft", func(s protocol.Snapshot) bool { return s.Draft.Text != "" && !s.Call.Transcribing }).Draft.Text
	must.Contain(t, strings.ToLower(draft), "purple elephants")
	desktop.Await(t, "the draft on the overlay", func() bool { return sendIsBlue(sway) })

	keys(t, "mousemove 956 594 mousemove 1206 572 click 1")
	earshot.AwaitNotice(notices.AgentDone)
	must.Equal(t, agent.Prompts(), []string{draft})
}
