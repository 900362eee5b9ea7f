// Package session_test restarts parts of the desktop under the real binary.
package session_test

import (
	"bufio"
	"os/exec"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

func TestMain(m *testing.M) { desktop.Main(m, "tray", "audio", "wm") }

// startX runs another X server, and returns the variable that names it.
func startX(t *testing.T) (server *exec.Cmd, variable string) {
	server = exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset")
	out, err := server.StdoutPipe()
	must.Code(t, err, "")
	desktop.Start(t, server)
	number, err := bufio.NewReader(out).ReadString('\n')
	must.Code(t, err, "")
	return server, "DISPLAY=:" + strings.TrimSpace(number)
}

func awaitEnd(t *testing.T, earshot *program.Program) {
	desktop.Await(t, "the tray to quit", func() bool { return !earshot.Process().Alive() })
	must.Contain(t, earshot.Log(), "the desktop has gone")
}

func TestTheTrayGivesWayWhenTheXServerGoes(t *testing.T) {
	server, display := startX(t)
	earshot := program.New(t)
	earshot.Set("hotkey.talk", "f9")
	earshot.Env = append(earshot.Env, display)
	earshot.Start()
	earshot.Run("draft", "set", "Not to be lost.")
	must.Code(t, server.Process.Kill(), "")
	awaitEnd(t, earshot)

	_, display = startX(t)
	earshot.Env = append(earshot.Env, display)
	earshot.Start()
	earshot.AwaitDraft("Not to be lost.")
	must.Equal(t, earshot.Status().Hotkeys.Talk, "f9")
}

func TestTheTrayGivesWayWhenTheCompositorGoes(t *testing.T) {
	sway := desktop.StartSway(t)
	earshot := program.New(t)
	earshot.Start()
	sway.Kill()
	awaitEnd(t, earshot)
}

func TestTheIconComesBackWithTheSessionBus(t *testing.T) {
	const watcher = "org.kde.StatusNotifierWatcher"
	bus, earshot := desktop.StartBus(t), program.New(t)
	earshot.Env = append(earshot.Env, bus.Variable)
	earshot.Start()
	showPanel := func() {
		desktop.Start(t, bus.Command("xfce4-panel", "--disable-wm-check", "--sm-client-disable"))
		desktop.Await(t, "the panel to have the icon", func() bool {
			items := bus.Ask(watcher, "/StatusNotifierWatcher", "org.freedesktop.DBus.Properties.Get", "string:"+watcher, "string:RegisteredStatusNotifierItems")
			return strings.Contains(items, "/StatusNotifierItem")
		})
		desktop.Await(t, "the warning to be taken back", func() bool {
			notice := earshot.Status().Notice
			return notice == nil || notice.Code != notices.TrayNoHost
		})
	}
	showPanel()
	bus.Restart()
	showPanel()
}

func TestSettingsCanBeReadInAReadOnlyFolder(t *testing.T) {
	earshot := program.New(t)
	earshot.Set("call.idle", "2m")
	empty := t.TempDir()
	for folder, want := range map[string]string{earshot.Folder: "2m", empty: "90s"} {
		// A mount, because permissions do not hold root back.
		readOnly := func(args ...string) string {
			script := `mount --bind -o ro "$0" "$0" && XDG_CONFIG_HOME=$0 exec "$@"`
			out, _ := exec.Command("unshare", append([]string{"--mount", "sh", "-c", script, folder, program.Binary(t)}, args...)...).CombinedOutput()
			return strings.TrimSpace(string(out))
		}
		must.Equal(t, readOnly("config", "get", "call.idle"), want)
		must.Contain(t, readOnly("binding", "list"), "*  local")
		must.Contain(t, readOnly("config", "set", "live", "on"), string(notices.StoreFailed))
	}
}
