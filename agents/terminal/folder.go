package terminal

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// privateFolder holds the hooks' socket and marks. Hooks have a socket of their own because the control socket
// makes a client wait for its reply, which a hung tray never gives.
func privateFolder() (string, error) {
	folder := filepath.Join(os.TempDir(), fmt.Sprintf("earshot-hooks-%d", os.Geteuid()))
	for _, runtime := range []string{os.Getenv("XDG_RUNTIME_DIR"), fmt.Sprintf("/run/user/%d", os.Geteuid())} {
		if info, err := os.Stat(runtime); err == nil && info.IsDir() && filepath.IsAbs(runtime) {
			folder = filepath.Join(runtime, "earshot", "hooks")
			break
		}
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	if info, err := os.Lstat(folder); err != nil || !info.IsDir() || info.Mode().Perm() != 0o700 || !ours(info) {
		return "", fmt.Errorf("%s is not a folder of yours with mode 700", folder)
	}
	return folder, nil
}

func socketIn(folder string) string { return filepath.Join(folder, "sock") }

func markOf(folder string, pid int, start uint64) string {
	return filepath.Join(folder, fmt.Sprintf("%d-%d.json", pid, start))
}

// leaveMark lets a tray that starts later find the session. It names the process and its transcript, and holds no text.
func leaveMark(folder string, m message) {
	mark, _ := json.Marshal(message{Report: Report{What: Opened, Transcript: m.Transcript}, Agent: m.Agent, PID: m.PID, Start: m.Start})
	path := markOf(folder, m.PID, m.Start)
	if old, err := os.ReadFile(path); err != nil || (string(old) != string(mark) && m.Transcript != "") {
		_ = os.WriteFile(path, mark, 0o600)
	}
}

func readMarks(folder string) (marks []message) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		var m message
		if filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		if content, _ := os.ReadFile(filepath.Join(folder, entry.Name())); json.Unmarshal(content, &m) == nil {
			marks = append(marks, m)
		}
	}
	return marks
}
