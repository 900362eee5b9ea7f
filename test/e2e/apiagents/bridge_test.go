//go:build linux

package apiagents_test

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/fakeagent"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

// These agents reach the bridge by other ways than Claude Code does, which test/e2e/remote has behind a real sshd.
func TestASendThroughTheBridge(t *testing.T) {
	t.Parallel()
	path := filepath.Join(desktop.Tools(), "agents", "bin") + ":/usr/bin:/bin"
	inTerminal := func(r *rig) { r.launch(r.lab.Pty(r.t), r.lab.Folder).AwaitAgent(r.t) }
	inEditor := func(r *rig) {
		fakeagent.NewEditor(r.t, r.lab.ACP(filepath.Join(r.lab.Home, ".local", "bin", "earshot"), "acp", "--"), r.lab.Folder)
	}
	for _, c := range []struct {
		agent agentlab.Agent
		start func(*rig)
	}{{agentlab.Codex, inTerminal}, {agentlab.OpenCode, inTerminal}, {agentlab.PiACP, inEditor}} {
		t.Run(c.agent.Name, func(t *testing.T) {
			r := &rig{Program: program.New(t), t: t, lab: agentlab.New(t, c.agent)}
			r.lab.Env = append(r.lab.Env, "XDG_RUNTIME_DIR="+r.lab.Home)
			program.Bridge(t, runtime.GOARCH)
			r.Start()
			r.Run("remote", "add", "box", "--yes", "--", "env", "-i", "HOME="+r.lab.Home, "XDG_RUNTIME_DIR="+r.lab.Home, "PATH="+path)
			c.start(r)
			far := &seat{folder: r.lab.Folder}
			r.find(far)
			must.Equal(t, strings.HasPrefix(far.id, "box:"), true)
			r.focus(far)
			r.prompts(func() {
				r.send(bilingual, agentlab.Reply("Heard over there."))
				r.awaitDone("Heard over there.")
			}, bilingual)
		})
	}
}
