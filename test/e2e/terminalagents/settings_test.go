//go:build linux

package paste

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/must"
)

// editSettings replaces the first old in a file under the lab's home.
func editSettings(t *testing.T, lab *agentlab.Lab, name, old, replacement string) {
	path := filepath.Join(lab.Home, name)
	content, err := os.ReadFile(path)
	must.Equal(t, err, nil)
	must.Contain(t, string(content), old)
	must.Equal(t, os.WriteFile(path, []byte(strings.Replace(string(content), old, replacement, 1)), 0o600), nil)
}

func TestClaudeCodeWithVimKeysEnterReboundAndALongName(t *testing.T) {
	t.Parallel()
	lab := ownLab(t, claudeCode)
	removeMod(t, lab)
	const bindings = `{"bindings":[{"context":"Chat","bindings":{"enter":"chat:newline"}}]}`
	must.Equal(t, os.WriteFile(filepath.Join(lab.Home, ".claude", "keybindings.json"), []byte(bindings), 0o600), nil)
	editSettings(t, lab, ".claude.json", "{", `{"editorMode":"vim",`)
	name := strings.Repeat("a long name ", 10) + "indeed"
	term := lab.Tmux(t).Window(t)
	term.Run(t, lab.Folder, "claude", "--name", name)
	term.See(t, "-- INSERT --")
	d := follow(t, lab, term)
	stopsAndGoesOn(d)
	must.Equal(t, d.Info().Title, name)
}

func TestClaudeCodeInItsDefaultModeWithAScreenReader(t *testing.T) {
	t.Parallel()
	lab := ownLab(t, claudeCode)
	editSettings(t, lab, ".claude/settings.json", `"defaultMode":"default","disableAutoMode":"disable"`, "")
	lab.Env = append(lab.Env, "CLAUDE_AX_SCREEN_READER=1")
	term := lab.Pty(t)
	term.Run(t, lab.Folder, "claude")
	term.See(t, "auto mode on")
	d := follow(t, lab, term)
	steers(d)
	stopsAndGoesOn(d)
}

func TestGeminiCLIWithVimKeysInANarrowPane(t *testing.T) {
	t.Parallel()
	lab := ownLab(t, geminiCLI)
	editSettings(t, lab, ".gemini/settings.json", `"enableAutoUpdate"`, `"vimMode":true,"enableAutoUpdate"`)
	tmux := lab.Tmux(t)
	term := tmux.Window(t)
	term.Run(t, lab.Folder, "gemini")
	term.Await(t, "Gemini CLI", func(screen string) bool { return strings.Contains(screen, "[INSERT]") })
	d := follow(t, lab, term)
	tmux.Run(t, "resize-window", "-t", term.Pane, "-x", "26")
	term.Await(t, "a wrapped placeholder", func(screen string) bool { return strings.Contains(screen, "\n   NORMAL mode.") })
	stopsAndGoesOn(d)
}

func TestGeminiCLIOnItsDefaultModelWithAScreenReader(t *testing.T) {
	t.Parallel()
	lab := ownLab(t, geminiCLI)
	editSettings(t, lab, ".gemini/settings.json", `"model":{"name":"gemini-2.5-pro"}`, `"ui":{"accessibility":{"screenReader":true}}`)
	stopsAndGoesOn(drive(t, lab, lab.Tmux(t).Window(t), "gemini"))
}
