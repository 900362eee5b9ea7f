package claude

import (
	"encoding/json"
	"path/filepath"

	"earshot/agents/internal/screen"
	"earshot/agents/internal/smallfile"
)

// queueSubmit is Ctrl-X Enter, which between turns submits as Enter does by default.
const queueSubmit screen.Key = "\x18\r"

// submitKey returns what submits a prompt if the user has given Enter another job, and otherwise nothing.
func submitKey(journal string) screen.Key {
	var file struct {
		Bindings []struct {
			Context  string
			Bindings map[string]string
		}
	}
	config := filepath.Dir(filepath.Dir(journal))
	_ = json.Unmarshal(smallfile.Read(filepath.Join(config, "keybindings.json")), &file) // Claude Code ignores a broken file too
	for _, block := range file.Bindings {
		for _, key := range []string{"enter", "return"} {
			if action, bound := block.Bindings[key]; bound && block.Context == "Chat" && action != "chat:submit" {
				return queueSubmit
			}
		}
	}
	return ""
}
