// Package agentlab runs real agent programs (scripts/setup-agents) against a scripted model on loopback.
// It works only where loopback is the only network, as it is under desktop.Main.
//
//	lab := agentlab.New(t, agentlab.OpenCode)
//	lab.Next(agentlab.WriteFile(filepath.Join(lab.Folder, "a.txt"), "hello"), agentlab.Reply("I wrote it."))
//	editor := fakeagent.NewEditor(t, lab.ACP("/path/to/earshot", "acp", "--"), lab.Folder)
//	// ... send a draft ...
//	lab.Prompts()
//
// The command's environment is cleared. Add what a wrapper needs, such as XDG_RUNTIME_DIR, to its Env.
package agentlab

import (
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"earshot/internal/testkit/desktop"
)

// Agent is what the lab knows about one agent program.
type Agent struct {
	// Name is the program's name, also in scripts/setup-agents.
	Name    string
	acpArgs []string
	// configure returns the variables, and the files under HOME, that point the agent at a model.
	configure func(modelURL string) (env []string, files map[string]object)
	tools     func(Step) toolCall
}

// Lab is one agent with its own model, HOME and project folder.
type Lab struct {
	*Model
	Home, Folder string

	agent   Agent
	program string
	env     []string
}

// New sets an agent up. It starts nothing but the model.
func New(t testing.TB, agent Agent) *Lab {
	t.Helper()
	requireLoopbackOnly(t)
	bin := filepath.Join(desktop.Tools(), "agents", "bin")
	lab := &Lab{Model: newModel(t, agent.tools), agent: agent, program: filepath.Join(bin, agent.Name)}
	if _, err := os.Stat(lab.program); err != nil {
		t.Fatalf("%s is not installed; run `make test` or scripts/setup-agents: %v", agent.Name, err)
	}

	// Not t.TempDir, which fails the test if an agent's child still writes while it is removed.
	root, err := os.MkdirTemp("", "agentlab")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(root) })
	lab.Home, lab.Folder = filepath.Join(root, "home"), filepath.Join(root, "project")
	temp := filepath.Join(root, "tmp")
	env, files := agent.configure(lab.url)
	lab.env = append(env, "HOME="+lab.Home, "TMPDIR="+temp, "PATH="+bin+":/usr/bin:/bin", "LANG=C.UTF-8")
	err = errors.Join(os.Mkdir(lab.Home, 0o700), os.Mkdir(lab.Folder, 0o700), os.Mkdir(temp, 0o700))
	for name, content := range files {
		path := filepath.Join(lab.Home, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(encode(content)), 0o600))
	}
	if err != nil {
		t.Fatal(err)
	}
	return lab
}

// ACP returns the command for the agent's ACP mode, run through wrapper if one is given.
func (l *Lab) ACP(wrapper ...string) *exec.Cmd {
	cmd := l.Command(wrapper...)
	cmd.Args = append(cmd.Args, l.agent.acpArgs...)
	return cmd
}

// Command returns the command for the agent with no arguments, run through wrapper if one is given.
func (l *Lab) Command(wrapper ...string) *exec.Cmd {
	args := append(slices.Clone(wrapper), l.program)
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = l.Folder, slices.Clone(l.env)
	return cmd
}

func requireLoopbackOnly(t testing.TB) {
	t.Helper()
	interfaces, err := net.Interfaces()
	if err != nil {
		t.Fatal(err)
	}
	for _, each := range interfaces {
		if each.Flags&net.FlagUp != 0 && each.Flags&net.FlagLoopback == 0 {
			t.Fatalf("agents run only where loopback is the only network, but %s is up; use desktop.Main", each.Name)
		}
	}
}
