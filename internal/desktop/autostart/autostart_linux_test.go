package autostart

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

// folders returns the places of the user's entry and of the administrator's.
func folders(t *testing.T) (user, system string) {
	user, system = t.TempDir(), t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", user)
	t.Setenv("XDG_CONFIG_DIRS", system)
	return filepath.Join(user, "autostart", entryName), filepath.Join(system, "autostart", entryName)
}

func wantEnabled(t *testing.T, want bool) {
	t.Helper()
	on, err := Enabled()
	must.Code(t, err, "")
	must.Equal(t, on, want)
}

func read(path string) string {
	text, _ := os.ReadFile(path)
	return string(text)
}

func TestALauncherStartsTheProgramFromAnyPath(t *testing.T) {
	for _, folder := range []string{"plain", "my programs", `it's "here"`, "100% %u", "$HOME `id` ~ #", `back\slash\s`, "a=b;c&d", "程序"} {
		t.Run(folder, func(t *testing.T) {
			path, _ := folders(t)
			program := filepath.Join(filepath.Dir(path), folder, "earshot")
			must.Equal(t, save(program, "#!/bin/sh\nprintf '%s with %s arguments' \"$0\" $#\n"), nil)
			must.Equal(t, os.Chmod(program, 0o700), nil)
			must.Equal(t, enable(program), nil)
			wantEnabled(t, true)
			must.Equal(t, desktop.Run(t, "desktop-file-validate", path), "")
			must.Equal(t, desktop.Run(t, "gio", "launch", path), program+" with 0 arguments")

			must.Equal(t, os.Remove(program), nil)
			wantEnabled(t, false)
		})
	}
}

func TestTheDesktopsOwnSwitchIsRespectedAndTheUsersEditsAreKept(t *testing.T) {
	for _, off := range []string{"Hidden=true", "Hidden = true\r", gnomeSwitch + "=false"} {
		path, _ := folders(t)
		must.Code(t, Enable(), "")
		edited := strings.Replace(read(path), "\nExec=", "\n# mine\nX-GNOME-Autostart-Delay=5\nExec=env LANG=zh_CN.UTF-8 ", 1)
		const action = "[Desktop Action old]\nHidden=true\n"
		must.Equal(t, save(path, edited+off+"\n"+action), nil)
		wantEnabled(t, false)
		must.Code(t, Enable(), "")
		wantEnabled(t, true)
		must.Equal(t, read(path), edited+action)
	}
}

func TestEnablingAgainFollowsAProgramThatMoved(t *testing.T) {
	path, _ := folders(t)
	must.Equal(t, enable("/gone/earshot"), nil)
	wantEnabled(t, false)
	must.Code(t, Enable(), "")
	wantEnabled(t, true)
	must.Equal(t, strings.Contains(read(path), "/gone/"), false)
}

func TestDisablingRemovesOurEntryAndHidesTheAdministrators(t *testing.T) {
	user, system := folders(t)
	must.Code(t, Enable(), "")
	for range 2 {
		must.Code(t, Disable(), "")
		must.Equal(t, read(user), "")
	}
	must.Equal(t, save(system, string(newEntry.with("Exec", "earshot"))), nil)
	wantEnabled(t, true)
	must.Code(t, Disable(), "")
	wantEnabled(t, false)
	must.Code(t, Enable(), "")
	wantEnabled(t, true)
}

func TestAFolderThatCannotBeUsedIsNamed(t *testing.T) {
	path, _ := folders(t)
	must.Equal(t, save(filepath.Dir(path), "a file"), nil)
	err := Enable()
	must.Code(t, err, notices.AutostartFailed)
	must.Contain(t, err.Error(), filepath.Dir(path))
}

func TestTheLaunchAgentIsAPropertyList(t *testing.T) {
	const program = `/Applications/R&D <"it's" 100%>/Earshot.app/Contents/MacOS/earshot`
	python := exec.Command("python3", "-c", `import plistlib, sys
agent = plistlib.loads(sys.stdin.buffer.read())
print(agent["RunAtLoad"], *agent["ProgramArguments"], sep="|", end="")`)
	python.Stdin = strings.NewReader(launchAgent(program))
	out, _ := python.CombinedOutput()
	must.Equal(t, string(out), "True|"+program)
}
