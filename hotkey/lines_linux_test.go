package hotkey

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/randr"
	"github.com/jezek/xgb/xproto"

	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

var defaultKeys = protocol.Hotkeys{Talk: talk, Call: "alt+super+c", Send: "alt+super+enter"}

func TestSwayRunsItsLines(t *testing.T) {
	sway := desktop.StartSway(t)
	program, log := filepath.Join(sway.Folder, "Jo's apps, etc; #1"), filepath.Join(sway.Folder, "log")
	must.Code(t, os.WriteFile(program, []byte("#!/bin/sh\necho \"$*\" >>"+log+"\n"), 0o755), "")
	sway.Configure(CompositorLines(program, defaultKeys)...)
	var want string
	press := func(script, command string) {
		t.Helper()
		board{T: t}.keys(script)
		want += command + "\n"
		var got []byte
		desktop.Await(t, command, func() bool {
			got, _ = os.ReadFile(log)
			return len(got) >= len(want)
		})
		must.Equal(t, string(got), want)
	}
	press("mousemove 9 9 keydown ctrl+alt+space sleep 0.8", "talk down")
	press("keyup ctrl keyup alt keyup space", "talk up")
	press("key alt+super+c", "call toggle")

	// Another key loses the release, and the next tap makes up for it.
	press("keydown ctrl+alt+space key x keyup space keyup alt keyup ctrl", "talk down")
	press("key alt+super+Return", "draft send")
	press("keydown ctrl+alt+space", "talk down")
	press("keyup space keyup alt keyup ctrl", "talk up")
}

func TestGNOMELinesKeepOtherShortcutsAndCanBeRunTwice(t *testing.T) {
	const schema, folder = "org.gnome.settings-daemon.plugins.media-keys", "/org/gnome/settings-daemon/plugins/media-keys/custom-keybindings/"
	t.Setenv("XDG_CURRENT_DESKTOP", "ubuntu:GNOME")
	t.Setenv("GSETTINGS_BACKEND", "keyfile")
	script := strings.Join(CompositorLines("/my apps/earshot", protocol.Hotkeys{Talk: talk, Send: "f9"}), "\n") + "\n"
	ours := "'" + folder + "earshot-talk/', '" + folder + "earshot-send/'"
	for before, want := range map[string]string{"[]": "[" + ours + "]", "['/mine/']": "['/mine/', " + ours + "]"} {
		t.Setenv("XDG_CONFIG_HOME", t.TempDir())
		desktop.Run(t, "gsettings", "set", schema, "custom-keybindings", before)
		desktop.Run(t, "bash", "-ec", script+script)
		must.Equal(t, desktop.Run(t, "gsettings", "get", schema, "custom-keybindings"), want)
	}
	entry := desktop.Run(t, "gsettings", "list-recursively", schema+".custom-keybinding:"+folder+"earshot-talk/")
	must.Contain(t, entry, `binding '<Control><Alt>space'`)
	must.Contain(t, entry, `command "'/my apps/earshot' talk toggle"`)
}

// These desktops do not run here. The lines follow their manuals.
func TestOtherDesktopsLines(t *testing.T) {
	for name, want := range map[string][]string{
		"Hyprland": {
			"bind = CTRL ALT, space, exec, earshot talk down", "bindr = CTRL ALT, space, exec, earshot talk up", "bind = , F9, exec, earshot draft send",
			`hl.bind("CTRL + ALT + space", hl.dsp.exec_cmd("earshot talk up"), { release = true })`,
		},
		"river":  {"riverctl map -release normal Control+Alt space spawn 'earshot talk up'", "riverctl map normal None F9 spawn 'earshot draft send'"},
		"niri":   {`Ctrl+Alt+space repeat=false { spawn "earshot" "talk" "toggle"; }`},
		"COSMIC": {"ctrl+alt+space    earshot talk toggle"},
	} {
		t.Setenv("XDG_CURRENT_DESKTOP", name)
		text := strings.Join(CompositorLines("earshot", protocol.Hotkeys{Talk: talk, Send: "f9"}), "\n") + "\n"
		for _, line := range want {
			must.Contain(t, text, "\n"+line+"\n")
		}
		must.Equal(t, strings.Contains(text, "call"), false)
	}
}

func TestXwaylandIsRefusedWhateverTheEnvironmentSays(t *testing.T) {
	conn, err := xgb.NewConn()
	must.Code(t, err, "")
	defer conn.Close()
	root := xproto.Setup(conn).DefaultScreen(conn).Root
	must.Equal(t, isXwayland(conn, root), false)
	name, err := xproto.InternAtom(conn, false, 9, "XWAYLAND0").Reply()
	must.Code(t, err, "")
	must.Code(t, randr.SetMonitorChecked(conn, root, randr.MonitorInfo{Name: name.Atom, Primary: true, Width: 640, Height: 480}).Check(), "")
	defer func() { _ = randr.DeleteMonitorChecked(conn, root, name.Atom).Check() }()
	if _, err := (board{T: t}).try(talk); !errors.Is(err, ErrWayland) {
		t.Errorf("got %v", err)
	}
}
