package setup

import (
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"earshot/agents"
	"earshot/agents/setup/internal/jsonedit"
	"earshot/internal/i18n"
	"earshot/internal/shellword"
)

// Claude is Claude Code with the hooks that it needs, and the source of its mod for a given path of Earshot.
func Claude(hooks []agents.Hook, mod func(earshot string) string) Agent {
	a := hooked("claude", "Claude Code", folder("CLAUDE_CONFIG_DIR", ".claude"), hooks)
	hookChanges := a.changes
	a.changes = func(earshot string, remove bool) []change {
		return append(hookChanges(earshot, remove), modChanges(a.folder, mod(earshot), remove)...)
	}
	a.obstacle = func() string {
		return when(settings(a).Get("disableAllHooks").Text() == "true", i18n.T(`hooks do not run while "disableAllHooks" is true`))
	}
	return a
}

// Gemini is Gemini CLI with the hooks that it needs.
func Gemini(hooks []agents.Hook) Agent {
	a := hooked("gemini", "Gemini CLI", filepath.Join(folder("GEMINI_CLI_HOME"), ".gemini"), hooks)
	a.needsWrapper = true
	a.obstacle = func() string {
		return when(settings(a).Get("hooksConfig").Get("enabled").Text() == "false", i18n.T(`hooks do not run while "hooksConfig.enabled" is false`))
	}
	return a
}

// Codex needs nothing, and is listed so that the user is told so.
func Codex(home string) Agent {
	return Agent{program: "codex", name: "Codex", folder: home, changes: func(string, bool) []change { return nil }}
}

const settingsFile = "settings.json"

func settings(a Agent) *jsonedit.Node {
	content, _ := readFile(filepath.Join(a.folder, settingsFile))
	document, _ := jsonedit.Parse(content)
	return document.Root()
}

func hooked(program, name, folder string, hooks []agents.Hook) Agent {
	return Agent{program: program, name: name, folder: folder, typedInto: true, restart: true, changes: func(earshot string, remove bool) []change {
		command := hookLine(earshot, program)
		wanted, description := hookSet{program: program}, i18n.T("remove Earshot's hooks")
		if !remove {
			var events []string
			for _, hook := range hooks {
				events = append(events, hook.Event)
			}
			wanted.hooks, wanted.command = hooks, command
			description = i18n.Tf("add hooks for %s\n    each runs: %s", strings.Join(events, ", "), command)
		}
		return []change{{filepath.Join(folder, settingsFile), description, wanted.edit}}
	}}
}

// hookSet is all the hooks of ours that a settings file should have.
type hookSet struct {
	program, command string
	hooks            []agents.Hook
}

type hookGroup struct {
	Matcher string        `json:"matcher,omitempty"`
	Hooks   []hookCommand `json:"hooks"`
}

type hookCommand struct {
	Type    string `json:"type"`
	Command string `json:"command"`
	Timeout int    `json:"timeout"`
}

// ours finds our hooks, also those that name an earlier path or were written by hand.
func (s hookSet) ours(root *jsonedit.Node) (found []*jsonedit.Node) {
	for _, event := range root.Get("hooks").Children() {
		for _, group := range event.Children() {
			for _, hook := range group.Get("hooks").Children() {
				if s.runsUs(hook.Get("command").Text()) {
					found = append(found, hook)
				}
			}
		}
	}
	return found
}

func (s hookSet) runsUs(command string) bool {
	program, byHand := strings.CutSuffix(command, " hook "+s.program)
	if byHand {
		return shellword.IsPlain(program) && filepath.Base(program) == "earshot"
	}
	return strings.HasSuffix(command, " hook "+s.program+harmless) || strings.HasSuffix(command, " hook "+s.program+harmlessOnWindows)
}

func (s hookSet) current(root *jsonedit.Node) bool {
	counts := map[agents.Hook]int{}
	for _, hook := range s.hooks {
		counts[hook]++
	}
	for _, node := range s.ours(root) {
		group := node.Parent().Parent()
		timeout, _ := strconv.Atoi(node.Get("timeout").Text())
		counts[agents.Hook{Event: group.Parent().Name(), Matcher: group.Get("matcher").Text(), Timeout: timeout}]--
		if node.Get("command").Text() != s.command {
			return false
		}
	}
	return !slices.ContainsFunc(slices.Collect(maps.Values(counts)), func(n int) bool { return n != 0 })
}

func (s hookSet) edit(content []byte) ([]byte, error) {
	document, err := jsonedit.Parse(content)
	if err != nil || s.current(document.Root()) {
		return content, err
	}
	content, err = removeAll(content, func(root *jsonedit.Node) (found []*jsonedit.Node) {
		for _, hook := range s.ours(root) {
			if list := hook.Parent(); len(list.Children()) == 1 {
				hook = list.Parent() // its group, matcher and all
			}
			found = append(found, hook)
		}
		return found
	})
	for _, hook := range s.hooks {
		if err == nil {
			content, err = appendTo(content, hookGroup{hook.Matcher, []hookCommand{{"command", s.command, hook.Timeout}}}, "hooks", hook.Event)
		}
	}
	return content, err
}

func appendTo(content []byte, value any, path ...string) ([]byte, error) {
	document, err := jsonedit.Parse(content)
	if err != nil {
		return nil, err
	}
	return document.Append(path, value)
}

func removeAll(content []byte, find func(root *jsonedit.Node) []*jsonedit.Node) ([]byte, error) {
	for {
		document, err := jsonedit.Parse(content)
		found := find(document.Root())
		if len(found) == 0 {
			return content, err
		}
		content = document.Remove(found[len(found)-1])
	}
}
