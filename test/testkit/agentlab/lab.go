// Package agentlab runs real agent programs (scripts/setup-agents) against a scripted model on loopback.
// It works only where loopback is the only network, as it is under desktop.Main.
//
//	lab := agentlab.New(t, agentlab.OpenCode)
//	lab.Next(agentlab.WriteFile(filepath.Join(lab.Folder, "a.txt"), "hello"), agentlab.Reply("I wrote it."))
//	editor := fakeagent.NewEditor(t, lab.ACP("/path/to/earshot", "acp", "--"), lab.Folder)
//	// ... send a draft ...
//	lab.Prompts()
//
// Or in the agent's own terminal interface:
//
//	term := lab.Pty(t) // or lab.Xterm(t), or lab.Tmux(t).Window(t)
//	term.Run(t, lab.Folder, "opencode")
//	term.AwaitAgent(t)
//	term.Prompt(t, "write a greeting")
//	term.See(t, "I wrote it.")
//
// The environment is cleared. Add what a wrapper or a hook needs, such as XDG_RUNTIME_DIR, to Lab.Env.
package agentlab

import (
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"earshot/test/testkit/desktop"
)

// Agent is what the lab knows about one agent program.
type Agent struct {
	// Name is the program's name, also in scripts/setup-agents.
	Name    string
	acpArgs []string
	// configure returns the variables, and the files under HOME, that point the agent at a model.
	configure func(*Lab) (env []string, files map[string]string)
	tools     func(Step) []toolCall
	// ready is on the screen once the terminal interface takes a prompt.
	ready string
	// packageLink is a link under HOME to the folder above the program's own.
	packageLink string
}

// Lab is one agent with its own model, HOME and project folder.
type Lab struct {
	*Model
	Home, Folder string
	// Folders are Folder and two more that the agent trusts.
	Folders [3]string
	// Env is the whole environment of what the lab starts from now on.
	Env []string

	agent   Agent
	program string
	temp    string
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
	lab.Home, lab.Folder, lab.temp = filepath.Join(root, "home"), filepath.Join(root, "project"), filepath.Join(root, "tmp")
	lab.Folders = [3]string{lab.Folder, filepath.Join(root, "second"), filepath.Join(root, "third")}
	t.Cleanup(func() {
		lab.killAll()
		_ = os.RemoveAll(root)
	})
	env, files := agent.configure(lab)
	lab.Env = append(env, "HOME="+lab.Home, "TMPDIR="+lab.temp, "PATH="+bin+":/usr/bin:/bin", "LANG=C.UTF-8")
	for _, folder := range append(lab.Folders[:], lab.Home, lab.temp) {
		err = errors.Join(err, os.Mkdir(folder, 0o700))
	}
	for name, content := range files {
		path := filepath.Join(lab.Home, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600))
	}
	if agent.packageLink != "" {
		link := filepath.Join(lab.Home, agent.packageLink)
		program, _ := filepath.EvalSymlinks(lab.program)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(link), 0o700), os.Symlink(filepath.Dir(filepath.Dir(program)), link))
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
	return l.command(append(slices.Clone(wrapper), l.program)...)
}

func (l *Lab) command(args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = l.Folder, slices.Clone(l.Env)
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
