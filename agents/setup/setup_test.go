//go:build unix

package setup_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"earshot/agents"
	"earshot/agents/claude"
	"earshot/agents/setup"
	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

const (
	plugin         = "// Earshot's plugin\n"
	claudeSettings = ".claude/settings.json"
)

// user is a fresh home, and a person who gives the same answers every time.
type user struct {
	t             *testing.T
	home, earshot string
	hooks         []agents.Hook
	refuses       string // the questions that begin so
	said          string
}

func newUser(t *testing.T, files map[string]string) *user {
	u := &user{t: t, home: t.TempDir(), earshot: "/opt/earshot", refuses: "none"}
	u.hooks = []agents.Hook{{Event: "Stop", Timeout: 5}, {Event: "BeforeTool", Matcher: "ask_user", Timeout: 9}}
	for _, name := range []string{"CLAUDE_CONFIG_DIR", "GEMINI_CLI_HOME", "OPENCODE_CONFIG_DIR", "XDG_CONFIG_HOME", "ZDOTDIR", "TMUX", "PATH"} {
		t.Setenv(name, "")
	}
	t.Setenv("HOME", u.home)
	t.Setenv("SHELL", "/bin/bash")
	for name, content := range files {
		must.Equal(t, os.MkdirAll(filepath.Dir(u.path(name)), 0o755), nil)
		must.Equal(t, os.WriteFile(u.path(name), []byte(content), 0o644), nil)
	}
	return u
}

func (u *user) path(name string) string { return filepath.Join(u.home, name) }

func (u *user) run(only string, remove bool) error {
	u.said = ""
	return setup.Run(setup.Options{
		Agents: []setup.Agent{setup.Claude(u.hooks, claude.Mod), setup.Codex(u.path(".codex")), setup.Gemini(u.hooks), setup.OpenCode(plugin)},
		Only:   only, Remove: remove, Earshot: u.earshot,
		Say:     func(line string) { u.said += line + "\n" },
		Confirm: func(question string) bool { u.said += question + "\n"; return !strings.HasPrefix(question, u.refuses) },
	})
}

func (u *user) install(only string) { u.t.Helper(); must.Code(u.t, u.run(only, false), "") }
func (u *user) remove()             { u.t.Helper(); must.Code(u.t, u.run("", true), "") }

func (u *user) files() map[string]string {
	files := map[string]string{}
	_ = fs.WalkDir(os.DirFS(u.home), ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			content, _ := os.ReadFile(u.path(name))
			files[name] = string(content)
		}
		return nil
	})
	return files
}

func (u *user) commands(file, event string) (commands []string) {
	var settings struct {
		Hooks map[string][]struct{ Hooks []struct{ Command string } }
	}
	must.Equal(u.t, json.Unmarshal([]byte(u.files()[file]), &settings), nil)
	for _, group := range settings.Hooks[event] {
		for _, hook := range group.Hooks {
			commands = append(commands, hook.Command)
		}
	}
	return commands
}

func TestInstallRepeatAndRemove(t *testing.T) {
	original := map[string]string{
		claudeSettings:               "{\n\t\"hooks\": {\n\t\t\"Stop\": [{\"hooks\": [{\"command\": \"echo earshot hook claude\"}]}]\n\t},\n\t\"z\": \"é<>\"\n}",
		".gemini/settings.json":      "\ufeff// mine\r\n{\r\n  \"hooks\": {\"disabled\": [\"x\"]}, // note\r\n}\r\n",
		".config/opencode/tui.jsonc": `{"plugin": []}`,
		".codex/config.toml":         "",
		".bashrc":                    "export A=1",
	}
	u := newUser(t, original)
	u.install("")
	for _, part := range []string{"add hooks for Stop, BeforeTool", "Codex\n  needs no setup", u.path(".bashrc"), "Make these changes?", "type into Gemini CLI only", "Next: "} {
		must.Contain(t, u.said, part)
	}
	must.Equal(t, u.commands(claudeSettings, "Stop"), []string{"echo earshot hook claude", "/opt/earshot hook claude 2>/dev/null || true"})
	installed := u.files()
	must.Equal(t, installed[".config/opencode/earshot.js"], plugin)
	must.Contain(t, installed[".config/opencode/tui.jsonc"], `"./earshot.js"`)
	must.Contain(t, installed[".gemini/settings.json"], `"matcher":"ask_user",`)

	u.install("")
	must.Equal(t, u.files(), installed)
	must.Equal(t, strings.Contains(u.said, "?"), false)

	u.earshot, u.hooks = "/moved/earshot-2", u.hooks[:1]
	u.install("")
	must.Equal(t, u.commands(claudeSettings, "Stop")[1:], []string{"/moved/earshot-2 hook claude 2>/dev/null || true"})
	must.Equal(t, u.commands(claudeSettings, "BeforeTool"), nil)
	must.Equal(t, strings.Count(u.files()[".bashrc"], "alias "), 1)
	must.Contain(t, u.files()[".claude/skills/earshot/hooks/register.js"], `["/moved/earshot-2", "hook", "claude-mod"]`)

	u.remove()
	must.Equal(t, u.files(), original)
	left, _ := os.ReadDir(u.path(".claude/skills"))
	must.Equal(t, len(left), 0)
}

func TestFilesThatWereMadeGoAgain(t *testing.T) {
	u := newUser(t, nil)
	must.Code(t, u.run("", false), notices.SetupNoAgent)
	for variable, folder := range map[string]string{"CLAUDE_CONFIG_DIR": "c", "GEMINI_CLI_HOME": "g", "XDG_CONFIG_HOME": "x", "ZDOTDIR": "z"} {
		t.Setenv(variable, u.path(folder))
	}
	for agent, shell := range map[string]string{"claude": "zsh", "gemini": "fish", "opencode": "bash"} {
		t.Setenv("SHELL", shell)
		u.install(agent)
	}
	t.Setenv("SHELL", "zsh")
	u.install("gemini")
	files := u.files()
	for _, name := range []string{"c/settings.json", "c/skills/earshot/.claude-plugin/plugin.json", "g/.gemini/settings.json", "x/opencode/tui.json", "x/opencode/earshot.js", "z/.zshrc", "x/fish/config.fish"} {
		must.Contain(t, strings.ToLower(files[name]), "earshot")
	}
	u.remove()
	must.Equal(t, u.files(), map[string]string{})
}

func TestAFileThatCannotBeUnderstoodIsLeftAlone(t *testing.T) {
	for _, content := range []string{`{"key": sk-SECRET}`, `{"a": 1`, `[]`, `{"hooks": []}`, `{"hooks": {"BeforeTool": {}}}`, "\xff\xfe{\x00}\x00"} {
		u := newUser(t, map[string]string{claudeSettings: content, ".gemini/settings.json": "{}"})
		err := u.run("", false)
		must.Code(t, err, notices.SetupUnreadable)
		must.Contain(t, err.Error(), u.path(claudeSettings))
		must.Equal(t, strings.Contains(u.said+err.Error(), "SECRET"), false)
		must.Equal(t, u.files()[claudeSettings], content)
		must.Equal(t, len(u.commands(".gemini/settings.json", "Stop")), 1)
	}
}

func TestSomeoneElsesPluginIsLeftAlone(t *testing.T) {
	for _, name := range []string{".config/opencode/earshot.js", ".claude/skills/earshot/hooks/register.js"} {
		original := map[string]string{name: "// mine\n"}
		u := newUser(t, original)
		must.Code(t, u.run("", false), notices.SetupUnreadable)
		u.remove()
		must.Equal(t, u.files(), original)
	}
}

func TestNoMeansNo(t *testing.T) {
	original := map[string]string{claudeSettings: `{"disableAllHooks": true}`, ".gemini/settings.json": "{}"}
	u := newUser(t, original)
	u.refuses = "Make"
	must.Code(t, u.run("", false), notices.SetupUnconfirmed)
	must.Equal(t, u.files(), original)
	must.Contain(t, u.said, "note: hooks do not run")
	u.refuses = "Add the aliases"
	u.install("")
	must.Contain(t, u.said, u.refuses)
	must.Equal(t, u.files()[".bashrc"], "")
}

func TestLinksAndModesAreKept(t *testing.T) {
	u := newUser(t, map[string]string{"dotfiles/claude.json": "{}", ".claude/other": ""})
	target := u.path("dotfiles/claude.json")
	must.Equal(t, os.Symlink("../dotfiles/claude.json", u.path(claudeSettings)), nil)
	must.Equal(t, os.Chmod(target, 0o440), nil)
	must.Code(t, u.run("claude", false), notices.SetupNotWritten)

	must.Equal(t, os.Chmod(target, 0o664), nil)
	u.install("claude")
	must.Equal(t, len(u.commands("dotfiles/claude.json", "Stop")), 1)
	u.remove()
	link, _ := os.Readlink(u.path(claudeSettings))
	info, _ := os.Stat(target)
	must.Equal(t, []string{link, info.Mode().String(), u.files()[claudeSettings]}, []string{"../dotfiles/claude.json", "-rw-rw-r--", "{}"})
}

func TestTheUsersOwnAliasWins(t *testing.T) {
	u := newUser(t, map[string]string{".bash_aliases": "alias gemini='gemini --resume'\n"})
	u.install("gemini")
	must.Contain(t, u.said, "`earshot run -- gemini`")
	must.Equal(t, os.Remove(u.path(".bash_aliases")), nil)
	t.Setenv("TMUX", "/some/socket,1,0")
	u.install("gemini")
	must.Equal(t, u.files()[".bashrc"], "")
}

func TestAnAwkwardPathRunsInEveryShell(t *testing.T) {
	const folder = `it's "my" $HOME \ ` + "`dir`"
	for shell, script := range map[string]string{
		"bash": "shopt -s expand_aliases; . ~/.bashrc\ngemini 'a b'",
		"zsh":  ". ~/.zshrc; eval \"gemini 'a b'\"",
		"fish": "gemini 'a b'",
	} {
		t.Run(shell, func(t *testing.T) {
			program, err := exec.LookPath(shell)
			if err != nil {
				t.Skip(shell, "is not installed")
			}
			u := newUser(t, map[string]string{folder + "/earshot": "#!/bin/sh\nprintf '<%s>' \"$@\"\n"})
			u.earshot = u.path(folder + "/earshot")
			must.Equal(t, os.Chmod(u.earshot, 0o755), nil)
			t.Setenv("SHELL", program)
			u.install("claude")
			u.install("gemini")
			t.Setenv("PATH", "/usr/bin:/bin")
			for _, name := range []string{"ZDOTDIR", "XDG_CONFIG_HOME"} {
				must.Equal(t, os.Unsetenv(name), nil)
			}
			out, _ := exec.Command(program, "-c", script).CombinedOutput()
			must.Equal(t, string(out), "<run><--><gemini><a b>")

			hook := u.commands(claudeSettings, "Stop")[0]
			out, _ = exec.Command("sh", "-c", hook).CombinedOutput()
			must.Equal(t, string(out), "<hook><claude>")
			must.Equal(t, os.Remove(u.earshot), nil)
			out, err = exec.Command("sh", "-c", hook).CombinedOutput()
			must.Equal(t, err == nil && len(out) == 0, true)
		})
	}
}
