//go:build linux

package farhost

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

// Claude is the far user's Claude Code, with its scripted model.
type Claude struct {
	*agentlab.Model
	// Folders are the projects that it trusts. They exist only on the far side.
	Folders [3]string

	host *Host
}

// PrepareClaude gives the user the settings and the login environment of agentlab.Claude. It starts only the model.
func (h *Host) PrepareClaude() *Claude {
	h.t.Helper()
	lab := agentlab.New(h.t, agentlab.Claude)
	for _, name := range []string{".claude.json", ".claude/settings.json"} {
		content, err := os.ReadFile(filepath.Join(lab.Home, name))
		must.Equal(h.t, err, nil)
		h.Write(filepath.Join(Home, name), string(content))
	}
	profile := h.Peek("cat", ".profile") + "\n"
	for _, variable := range lab.Env {
		if name, _, _ := strings.Cut(variable, "="); !slices.Contains([]string{"HOME", "TMPDIR", "PATH"}, name) {
			profile += "export " + variable + "\n"
		}
	}
	h.Write(Home+"/.profile", profile)
	for _, folder := range lab.Folders {
		h.Run("mkdir", "-p", folder)
		must.Equal(h.t, os.Remove(folder), nil)
	}
	return &Claude{Model: lab.Model, Folders: lab.Folders, host: h}
}

// Open types "claude" into a login shell in a new tmux window, which becomes the current one, and returns its pane.
// The first window is an idle shell.
func (c *Claude) Open(folder string) (pane string) {
	h := c.host
	h.t.Helper()
	if h.Peek("tmux", "list-sessions") == "" {
		h.Run("tmux", "new-session", "-d", "-x", "120", "-y", "40")
	}
	pane = h.Run("tmux", "new-window", "-c", folder, "-P", "-F", "#{pane_id}")
	h.t.Cleanup(func() {
		if h.t.Failed() {
			h.t.Logf("the far pane %s showed:\n%s", pane, c.Screen(pane))
		}
	})
	h.Run("tmux", "send-keys", "-t", pane, "claude", "Enter")
	return pane
}

// Screen is the text that a pane shows.
func (c *Claude) Screen(pane string) string {
	return c.host.Peek("tmux", "capture-pane", "-p", "-t", pane)
}

// See waits until a pane shows text.
func (c *Claude) See(pane, text string) {
	c.host.t.Helper()
	desktop.Await(c.host.t, text+" in the far pane", func() bool { return strings.Contains(c.Screen(pane), text) })
}

// AwaitPrompt waits until the Claude Code in a pane takes a prompt.
func (c *Claude) AwaitPrompt(pane string) {
	c.host.t.Helper()
	c.See(pane, "for shortcuts")
}

// Attach shows the far tmux in a window of this desktop, and returns the window.
func (h *Host) Attach() (window string) {
	h.t.Helper()
	name := "far" + strings.TrimPrefix(h.Wire.listener.Addr().String(), "127.0.0.1:")
	desktop.Start(h.t, exec.Command("xterm", slices.Concat(
		[]string{"-name", name, "-tn", "xterm-256color", "-geometry", "120x40", "-e"}, h.SSH("-t"), []string{"tmux", "-u", "attach"})...))
	desktop.Await(h.t, "the far tmux in a window", func() bool {
		window = desktop.Peek("xdotool", "search", "--onlyvisible", "--classname", "^"+name+"$")
		return window != "" && strings.Contains(h.Peek("tmux", "list-clients", "-F", "#{client_termname}"), "xterm")
	})
	return window
}
