package setup

import (
	"bytes"
	"path/filepath"

	"earshot/internal/i18n"
)

const (
	modFolder = "earshot"
	// modMark is on the first line of each of the mod's files.
	modMark = "Earshot's mod"
)

// modChanges write or delete Claude Code's mod, a plugin that it loads from its skills folder with no further setting.
func modChanges(home, source string, remove bool) (changes []change) {
	folder := filepath.Join(home, "skills", modFolder)
	// The manifest is last, so that the plugin is whole when Claude Code sees it.
	for _, file := range []struct{ path, content string }{
		{"hooks/register.js", source},
		{"hooks/hooks.json", `{"description": "` + modMark + `", "modules": ["./register.js"]}` + "\n"},
		{".claude-plugin/plugin.json", `{"name": "earshot", "version": "1.0.0", "description": "` + modMark + `: sends what you dictate"}` + "\n"},
	} {
		c := change{path: filepath.Join(folder, file.path), description: i18n.T("write Earshot's mod")}
		c.edit = func(old []byte) ([]byte, error) {
			firstLine, _, _ := bytes.Cut(old, []byte("\n"))
			switch foreign := old != nil && !bytes.Contains(firstLine, []byte(modMark)); {
			case foreign && remove:
				return old, nil
			case foreign:
				return nil, i18n.Reasonf("it is not Earshot's plugin")
			case remove:
				return nil, nil
			}
			return []byte(file.content), nil
		}
		if remove {
			c.description = i18n.T("delete Earshot's mod")
		}
		changes = append(changes, c)
	}
	return changes
}
