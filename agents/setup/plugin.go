package setup

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"earshot/agents/setup/internal/jsonedit"
	"earshot/internal/i18n"
)

const (
	pluginFile  = "earshot.js"
	pluginEntry = "./" + pluginFile
	pluginMark  = "// Earshot's plugin"
)

// OpenCode is OpenCode with the source of its plugin, which goes beside the settings that list it.
func OpenCode(source string) Agent {
	home := cmp.Or(os.Getenv("OPENCODE_CONFIG_DIR"), filepath.Join(folder("XDG_CONFIG_HOME", ".config"), "opencode"))
	plugin, plain, commented := filepath.Join(home, pluginFile), filepath.Join(home, "tui.json"), filepath.Join(home, "tui.jsonc")
	return Agent{program: "opencode", name: "OpenCode", folder: home, restart: true, changes: func(_ string, remove bool) []change {
		if remove {
			unlist := i18n.Tf(`take %q out of "plugin"`, pluginEntry)
			return []change{{plain, unlist, unlistPlugin}, {commented, unlist, unlistPlugin}, {plugin, i18n.T("delete Earshot's plugin"), deletePlugin}}
		}
		list := plain
		if exists(commented) {
			list = commented
		}
		write := func(old []byte) ([]byte, error) {
			if old != nil && !isOurPlugin(old) {
				return nil, i18n.Reasonf("it is not Earshot's plugin")
			}
			return []byte(source), nil
		}
		return []change{{plugin, i18n.T("write Earshot's plugin"), write}, {list, i18n.Tf(`add %q to "plugin"`, pluginEntry), listPlugin}}
	}}
}

func isOurPlugin(content []byte) bool {
	firstLine, _, _ := bytes.Cut(content, []byte("\n"))
	return strings.Contains(string(firstLine), pluginMark)
}

func deletePlugin(old []byte) ([]byte, error) {
	if isOurPlugin(old) {
		return nil, nil
	}
	return old, nil
}

func pluginEntries(root *jsonedit.Node) (found []*jsonedit.Node) {
	for _, entry := range root.Get("plugin").Children() {
		if entry.Text() == pluginEntry {
			found = append(found, entry)
		}
	}
	return found
}

func listPlugin(content []byte) ([]byte, error) {
	if document, _ := jsonedit.Parse(content); len(pluginEntries(document.Root())) > 0 {
		return content, nil
	}
	return appendTo(content, pluginEntry, "plugin")
}

func unlistPlugin(content []byte) ([]byte, error) { return removeAll(content, pluginEntries) }
