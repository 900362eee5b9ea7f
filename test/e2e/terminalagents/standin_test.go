//go:build linux

package paste

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/creack/pty"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

// standIn is the command of a cheap agent that announces itself, and then fires each line typed as a hook's payload.
// It is bash under another name, because a hook looks past shells for its agent.
func standIn(t testing.TB, agent string) []string {
	path := filepath.Join(t.TempDir(), "standin")
	must.Equal(t, os.Symlink("/bin/bash", path), nil)
	return []string{path, "--norc", "-c", fmt.Sprintf(
		`line='{"hook_event_name":"SessionStart"}'; while %s hook %s <<<"$line"; echo fired; read -r line; do :; done`, program.Binary(t), agent)}
}

// onPty runs a stand-in for Claude Code on a terminal of its own, and returns a way to fire a hook.
func onPty(t testing.TB, p *program.Program, wrapper ...string) (fire func(payload string)) {
	args := append(wrapper, standIn(t, "claude")...)
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Env, cmd.Dir = p.Command().Env, t.TempDir()
	terminal, err := pty.Start(cmd)
	must.Equal(t, err, nil)
	t.Cleanup(func() {
		_, _ = terminal.Close(), cmd.Process.Kill()
		_ = cmd.Wait()
	})
	lines := bufio.NewScanner(terminal)
	await := func() {
		for lines.Scan() && !strings.Contains(lines.Text(), "fired") {
			continue
		}
	}
	await()
	return func(payload string) {
		_, _ = io.WriteString(terminal, payload+"\n")
		await()
	}
}

func TestAnUnknownAgentGetsTheClipboard(t *testing.T) {
	t.Parallel()
	for _, k := range []kind{claudeCode, geminiCLI} {
		t.Run(k.Name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, k)
			r.Start()
			s := &seat{rig: r, Terminal: r.lab.Tmux(t).Window(t)}
			s.Run(t, r.lab.Folder, standIn(t, k.Name)...)
			s.id = sessionIn(t, r.Program, r.lab.Folder).ID
			clipboard.Lock()
			defer clipboard.Unlock()
			s.refuses(t, "for a later "+k.Name, notices.AgentScreenUnknown)
			must.Equal(t, pasted(), "for a later "+k.Name)
		})
	}
}

func TestFocusFollowsWindowsAndPanes(t *testing.T) {
	r := newRig(t, claudeCode)
	r.Start()
	tmux := r.lab.Tmux(t)
	tmux.Run(t, "set-hook", "-g", "session-window-changed", "set-option -g @users_own ran")
	first, second, window := tmux.Window(t), tmux.Window(t), r.lab.Xterm(t)
	ids := map[*agentlab.Terminal]string{}
	for i, term := range []*agentlab.Terminal{first, second, window} {
		term.Run(t, r.lab.Folders[i], standIn(t, "claude")...)
		ids[term] = sessionIn(t, r.Program, r.lab.Folders[i]).ID
	}
	focused := func(term *agentlab.Terminal) {
		t.Helper()
		desktop.Await(t, "focus on "+ids[term], func() bool { return r.Now().Session.ID == ids[term] })
	}
	focused(window)
	client := tmux.Attach(t)
	client.Raise(t)
	focused(second)
	tmux.Run(t, "select-window", "-t", first.Pane)
	focused(first)
	tmux.Run(t, "join-pane", "-d", "-s", second.Pane, "-t", first.Pane)
	tmux.Run(t, "select-pane", "-t", second.Pane)
	focused(second)

	// A window that is only passed through takes no focus, and neither does a pane that nobody sees.
	r.Forget()
	desktop.Run(t, "xdotool", "windowactivate", window.Window, "windowactivate", client.Window)
	tmux.Run(t, "select-pane", "-t", first.Pane)
	focused(first)
	for _, seen := range r.History() {
		must.Equal(t, seen.Session.ID != ids[window], true)
	}
	window.Raise(t)
	focused(window)

	r.Quit()
	desktop.Await(t, "our hooks to leave tmux", func() bool {
		return !strings.Contains(tmux.Run(t, "show-hooks", "-g", ";", "show-hooks", "-gw"), "earshot")
	})
	must.Contain(t, tmux.Run(t, "show-hooks", "-g"), "@users_own")
}

func TestFocusFollowsReportsWithoutAWindowSystem(t *testing.T) {
	t.Parallel()
	r := newRig(t, claudeCode)
	r.Env = append(r.Env, "DISPLAY=")
	r.Start()
	terminals, ids := []*agentlab.Terminal{r.lab.Pty(t), r.lab.Pty(t)}, []string{}
	for i, term := range terminals {
		term.Run(t, r.lab.Folders[i], append(wrapper(t), standIn(t, "gemini")...)...)
		ids = append(ids, sessionIn(t, r.Program, r.lab.Folders[i]).ID)
	}
	for _, front := range []int{1, 0} {
		terminals[1-front].Type(t, "\x1b[O")
		terminals[front].Type(t, "\x1b[I")
		r.Await("focus on the terminal that reported it", func(s protocol.Snapshot) bool { return s.Session.ID == ids[front] })
	}
}

func TestFocusFollowsTheEditorAndItsHooksMakeNoSecondSession(t *testing.T) {
	r := newRig(t, geminiCLI)
	r.Start()
	onPty(t, r.Program)
	other := r.AwaitSession(protocol.SessionIdle).ID
	editor := r.lab.Xterm(t)
	editor.Run(t, r.lab.Folder, r.lab.ACP(program.Binary(t), "acp", "--").Args...)
	r.Await("focus on the editor", func(s protocol.Snapshot) bool { return s.Session.ID != other })
	r.Run("draft", "set", "hello")
	r.Run("draft", "send")
	r.AwaitNotice(notices.AgentDone)
	for _, seen := range r.History() {
		must.Equal(t, len(seen.Sessions) <= 2, true)
	}
}
