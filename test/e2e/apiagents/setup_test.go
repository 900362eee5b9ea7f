//go:build linux

package apiagents_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

// Each agent is started by its plain name, so a draft reaches it only if both the hooks and the mod or the alias work.
func TestWhatSetupInstallsWorksInTheRealAgents(t *testing.T) {
	for _, agent := range []agentlab.Agent{agentlab.Claude, agentlab.Gemini} {
		t.Run(agent.Name, func(t *testing.T) {
			t.Parallel()
			r := &rig{Program: program.New(t), t: t, lab: agentlab.New(t, agent)}
			r.lab.Env = append(append(r.lab.Env, r.Env...), "SHELL=/bin/bash")
			folder := filepath.Join(r.lab.Home, `my "tools" $HOME's`)
			must.Equal(t, os.Mkdir(folder, 0o700), nil)
			earshot := filepath.Join(folder, "earshot")
			must.Equal(t, exec.Command("cp", program.Binary(t), earshot).Run(), nil)
			settings := filepath.Join(r.lab.Home, "."+agent.Name, "settings.json")
			original, _ := os.ReadFile(settings)

			runSetup(t, earshot, r.lab.Env, agent.Name, "--yes")
			must.Contain(t, runSetup(t, earshot, r.lab.Env, agent.Name), "already set up")
			r.Start()
			s := &seat{Terminal: r.lab.Pty(t), folder: r.lab.Folder}
			s.See(t, agentlab.ShellPrompt)
			s.Type(t, fmt.Sprintf(". ~/.bashrc\r%s\r", agent.Name))
			r.join(s)
			r.Await("a session that can be written to", func(now protocol.Snapshot) bool { return now.Session != nil && !now.Session.CopyOnly })
			r.prompts(func() {
				r.send("through the hooks", agentlab.Reply("They fired."))
				r.awaitDone("They fired.")
			}, "through the hooks")

			runSetup(t, earshot, r.lab.Env, "--remove", "--yes")
			restored, _ := os.ReadFile(settings)
			must.Equal(t, string(restored), string(original))
			r.wantNoFile(filepath.Join(r.lab.Home, ".bashrc"))
		})
	}
}

func TestSetupAsksFirst(t *testing.T) {
	earshot, home := program.Fresh(t), t.TempDir()
	earshot.Env = append(earshot.Env, "HOME="+home, "CLAUDE_CONFIG_DIR=", "SHELL=/bin/bash", "TMUX=")
	_, code := earshot.Try("setup", "claude")
	must.Equal(t, code, notices.SetupUnconfirmed)
	entries, _ := os.ReadDir(home)
	must.Equal(t, len(entries), 0)

	cmd := earshot.Command("setup", "claude")
	cmd.Stdin = strings.NewReader(" Yes\r\nn\n")
	out, err := cmd.Output()
	must.Equal(t, err, nil)
	must.Contain(t, string(out), "Claude Code: done.")
	entries, _ = os.ReadDir(home)
	must.Equal(t, len(entries), 1)

	unknown := earshot.Command("setup", "emacs")
	_ = unknown.Run()
	must.Equal(t, unknown.ProcessState.ExitCode(), 2)
}
