package desktop

import (
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Sway is a real Wayland compositor. Its output is a window that fills the desktop's X screen, so xdotool's keys
// and clicks reach it.
type Sway struct {
	// Folder can be written by sway and by what it runs.
	Folder string

	t   testing.TB
	cmd *exec.Cmd
}

// StartSway runs sway until the test ends, and makes the test's environment that of a Wayland session.
func StartSway(t testing.TB) *Sway {
	t.Helper()
	// The desktop's own folder is closed to the user that sway runs as.
	folder, err := os.MkdirTemp("/tmp", "sway")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	config := []string{
		"xwayland disable", "swaybg_command -", "swaynag_command -", "default_border none", "focus_follows_mouse no",
		"output X11-1 mode --custom 1280x800 position 0 0",
	}
	if err := os.WriteFile(filepath.Join(folder, "config"), []byte(strings.Join(config, "\n")+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	Run(t, "cp", os.Getenv("XAUTHORITY"), filepath.Join(folder, "xauthority"))
	command := append(withoutRoot(t, folder), "sway", "--config", filepath.Join(folder, "config"))
	s := &Sway{Folder: folder, t: t, cmd: exec.Command(command[0], command[1:]...)}
	s.cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + folder, "XDG_RUNTIME_DIR=" + folder, "SWAYSOCK=" + filepath.Join(folder, "ipc"),
		"DISPLAY=" + os.Getenv("DISPLAY"), "XAUTHORITY=" + filepath.Join(folder, "xauthority"), "WLR_BACKENDS=x11", "WLR_RENDERER=pixman",
	}
	s.cmd.Stderr = logFile(t, "sway")
	Start(t, s.cmd)
	t.Setenv("XDG_SESSION_TYPE", "wayland")
	t.Setenv("XDG_CURRENT_DESKTOP", "sway")
	t.Setenv("WAYLAND_DISPLAY", filepath.Join(folder, "wayland-1"))
	t.Setenv("SWAYSOCK", filepath.Join(folder, "ipc"))
	Await(t, "sway", func() bool {
		outputs, _ := exec.Command("swaymsg", "-t", "get_outputs").Output()
		return strings.Contains(string(outputs), `"width": 1280`)
	})
	if !strings.Contains(os.Getenv("DESKTOP_SKIP"), "wm") {
		s.Front("X11-1")
	}
	return s
}

// Front has the window manager fill the X screen with an output, so that xdotool's positions are the output's.
func (s *Sway) Front(output string) {
	s.t.Helper()
	title := "wlroots - " + output
	Await(s.t, output+" to fill the screen", func() bool {
		return exec.Command("wmctrl", "-r", title, "-b", "add,fullscreen").Run() == nil && exec.Command("wmctrl", "-a", title).Run() == nil &&
			strings.Contains(Peek("xwininfo", "-name", title), "1280x800+0+0") &&
			strings.Contains(Peek("xprop", "-id", Peek("xdotool", "getwindowfocus", "-f"), "_NET_WM_NAME"), title)
	})
}

// withoutRoot is the start of a command that runs as an ordinary user, as sway insists.
func withoutRoot(t testing.TB, folder string) []string {
	users, err := os.ReadFile("/proc/self/uid_map")
	if err != nil {
		t.Fatal(err)
	}
	// An ordinary user is root only in the desktop's namespace, which knows no other user.
	if mapping := strings.Fields(string(users)); len(mapping) == 3 && mapping[2] == "1" {
		return []string{"unshare", "--map-user=" + mapping[1], "--map-group=" + mapping[1]}
	}
	Run(t, "chown", "-R", "65534:65534", folder)
	return []string{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"}
}

// logFile is beside the desktop's other logs.
func logFile(t testing.TB, name string) *os.File {
	file, err := os.Create(filepath.Join(os.Getenv("DESKTOP_DIR"), "log", name))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	return file
}

// Command runs one of sway's commands.
func (s *Sway) Command(command string) {
	s.t.Helper()
	Run(s.t, "swaymsg", "--", command)
}

// Kill ends sway as a crash would.
func (s *Sway) Kill() { _ = s.cmd.Process.Kill() }

// Screenshot is of one output, in its real pixels.
func (s *Sway) Screenshot(output string) image.Image {
	s.t.Helper()
	shot, err := png.Decode(strings.NewReader(Run(s.t, "grim", "-l", "0", "-o", output, "-")))
	if err != nil {
		s.t.Fatal(err)
	}
	return shot
}

// Configure has sway read lines as it reads its configuration file.
func (s *Sway) Configure(lines ...string) {
	s.t.Helper()
	const loaded = "workspace configured"
	file, err := os.OpenFile(filepath.Join(s.Folder, "config"), os.O_APPEND|os.O_WRONLY, 0)
	if err == nil {
		_, err = file.WriteString(strings.Join(append(lines, "exec_always swaymsg "+loaded+"\n"), "\n"))
		_ = file.Close()
	}
	if err != nil {
		s.t.Fatal(err)
	}
	s.Command("reload")
	Await(s.t, "sway to reload", func() bool { return strings.Contains(Run(s.t, "swaymsg", "-t", "get_workspaces"), "configured") })
}

// Terminal opens a white Wayland terminal that runs a command, and waits until it has the keyboard.
func (s *Sway) Terminal(name string, command ...string) *exec.Cmd {
	s.t.Helper()
	cmd := exec.Command("foot", append([]string{"--app-id", name, "-o", "colors.background=ffffff", "-o", "colors.foreground=000000", "--"}, command...)...)
	Start(s.t, cmd)
	Await(s.t, "the terminal "+name, func() bool { return exec.Command("swaymsg", "[app_id="+name+"] focus").Run() == nil })
	return cmd
}

// Unplug takes an output away. It needs the desktop's window manager.
func (s *Sway) Unplug(output string) {
	s.t.Helper()
	Run(s.t, "wmctrl", "-c", "wlroots - "+output)
	Await(s.t, output+" to go", func() bool { return !strings.Contains(Run(s.t, "swaymsg", "-t", "get_outputs"), output) })
}
