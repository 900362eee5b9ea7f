package terminal

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"earshot/agents/internal/smallfile"
)

func markOf(folder string, pid int, start uint64) string {
	return filepath.Join(folder, fmt.Sprintf("%d-%d.json", pid, start))
}

// leaveMark lets a tray that starts later find the session. It names the process and its transcript, and holds no text.
func leaveMark(folder string, m message) {
	mark, _ := json.Marshal(message{Report: Report{What: Opened, Transcript: m.Transcript}, Agent: m.Agent, PID: m.PID, Start: m.Start})
	path := markOf(folder, m.PID, m.Start)
	if old := smallfile.Read(path); old == nil || (string(old) != string(mark) && m.Transcript != "") {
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
		if json.Unmarshal(smallfile.Read(filepath.Join(folder, entry.Name())), &m) == nil {
			marks = append(marks, m)
		}
	}
	return marks
}
