package install_test

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

var autostartItem = regexp.MustCompile(`\((\d+), \{[^{}]*'Start at login'[^{}]*\}`)

// menu calls the tray's menu as its host does.
func menu(pid, method string, args ...string) string {
	out, _ := exec.Command("gdbus", append([]string{"call", "-e", "-d", "org.kde.StatusNotifierItem-" + pid + "-1",
		"-o", "/StatusNotifierItem/menu", "-m", "com.canonical.dbusmenu." + method, "--"}, args...)...).Output()
	return string(out)
}

func awaitCheckMark(t *testing.T, pid, state string) (id string) {
	t.Helper()
	desktop.Await(t, "the check mark to be "+state, func() bool {
		item := autostartItem.FindStringSubmatch(menu(pid, "GetLayout", "0", "-1", "[]"))
		if item == nil {
			return false
		}
		id = item[1]
		return strings.Contains(item[0], "'toggle-state': <"+state+">")
	})
	return id
}

func TestLoginStartsEarshotBeforeTheTrayHostAndTheSoundServer(t *testing.T) {
	earshot := program.Fresh(t)
	earshot.Path = filepath.Join(earshot.Folder, `my "programs" 100%`, "earshot")
	desktop.Run(t, "install", "-D", program.Binary(t), earshot.Path)
	must.Equal(t, earshot.Run("autostart", "status"), "off")
	must.Equal(t, earshot.Run("autostart", "on"), "on")

	earshot.Env = append(earshot.Env, "PULSE_SERVER=unix:"+filepath.Join(earshot.Folder, "pulse.sock"))
	earshot.Launch(filepath.Join(earshot.Folder, "autostart", "earshot.Earshot.desktop"))
	pid := wantRunning(t, earshot.Path)
	earshot.Await("the word that there is no tray", func(s protocol.Snapshot) bool { return s.Notice != nil && s.Notice.Code == notices.TrayNoHost })
	earshot.Do(protocol.Command{Op: protocol.OpTalkDown})
	earshot.AwaitNotice(notices.LiveMicNotFound)
	earshot.Do(protocol.Command{Op: protocol.OpTalkUp})

	desktop.Start(t, exec.Command("xfce4-panel", "--disable-wm-check", "--sm-client-disable"))
	desktop.Await(t, "the host to have the icon", func() bool {
		items, _ := exec.Command("gdbus", "call", "-e", "-d", "org.kde.StatusNotifierWatcher", "-o", "/StatusNotifierWatcher",
			"-m", "org.freedesktop.DBus.Properties.Get", "org.kde.StatusNotifierWatcher", "RegisteredStatusNotifierItems").Output()
		return strings.Contains(string(items), "/StatusNotifierItem")
	})
	earshot.PlugDevices()
	earshot.Do(protocol.Command{Op: protocol.OpTalkDown})
	earshot.Await("listening", func(s protocol.Snapshot) bool { return s.Call.Listening })
	earshot.Do(protocol.Command{Op: protocol.OpTalkUp})

	menu(pid, "Event", awaitCheckMark(t, pid, "1"), "clicked", "<0>", "0")
	awaitCheckMark(t, pid, "0")
	must.Equal(t, earshot.Run("autostart", "status"), "off")
	earshot.Run("autostart", "on")
	awaitCheckMark(t, pid, "1")
}
