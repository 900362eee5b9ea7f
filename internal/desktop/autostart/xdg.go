//go:build unix && !darwin

package autostart

import (
	"os"
	"os/exec"
	"path/filepath"

	"earshot/internal/platform/paths"
)

const (
	// The launcher's name, under which a desktop's own settings would add Earshot too.
	entryName = "earshot.Earshot.desktop"
	// GNOME and its descendants switch an entry off with this, where the others set Hidden.
	gnomeSwitch = "X-GNOME-Autostart-enabled"

	newEntry entry = `[Desktop Entry]
Type=Application
Name=Earshot
Comment=Talk to your coding agent
Comment[zh_CN]=用语音与编程智能体对话
Icon=earshot
Terminal=false
`
)

func userPath() (string, error) {
	folder, err := paths.Autostart()
	return filepath.Join(folder, entryName), err
}

// systemPaths are where an administrator may have put an entry for every user.
func systemPaths() (files []string) {
	for _, folder := range paths.SystemAutostart() {
		files = append(files, filepath.Join(folder, entryName))
	}
	return files
}

// first reads the first file that exists, which hides the rest. With none, the entry is empty.
func first(files ...string) (entry, error) {
	for _, path := range files {
		if text, err := os.ReadFile(path); err == nil || unlessMissing(err) != nil {
			return entry(text), err
		}
	}
	return "", nil
}

func (e entry) starts() bool {
	if program := e.get("TryExec"); program != "" {
		if _, err := exec.LookPath(unescaped.Replace(program)); err != nil {
			return false
		}
	}
	return e.get("Exec") != "" && e.get("Hidden") != "true" && e.get(gnomeSwitch) != "false"
}

func enabled() (bool, error) {
	path, err := userPath()
	if err != nil {
		return false, err
	}
	current, err := first(append([]string{path}, systemPaths()...)...)
	return current.starts(), err
}

// enable keeps what the user added to the entry, such as a delay, or variables before the same program.
func enable(program string) error {
	path, err := userPath()
	if err != nil {
		return err
	}
	current, err := first(path)
	if err != nil {
		return err
	}
	if current.get("Exec") == "" {
		current = newEntry
	}
	// With TryExec the desktop skips the entry once Earshot is uninstalled.
	if file := escaped.Replace(program); current.get("TryExec") != file {
		current = current.with("TryExec", file).with("Exec", commandLine(program))
	}
	return save(path, string(current.with("Hidden", "").with(gnomeSwitch, "")))
}

func disable() error {
	path, err := userPath()
	if err != nil {
		return err
	}
	if forAll, _ := first(systemPaths()...); forAll.starts() {
		return save(path, string(newEntry.with("Hidden", "true")))
	}
	return unlessMissing(os.Remove(path))
}
