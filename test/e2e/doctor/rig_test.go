// Package doctor_test breaks one thing after another, and sees what the real binary says of it.
package doctor_test

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"earshot/internal/notices"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "6") // these tests mostly wait for audio
	desktop.Main(m)
}

// hum gives the desktop's microphone a sound, because a silent one is listened to for longer.
var hum = sync.OnceValue(func() error { return exec.Command("pactl", "load-module", "module-sine", "sink=mic_in").Run() })

// newUser has no agents, whatever the machine has. It has no model either, which saves each examination a second.
func newUser(t *testing.T) *program.Program {
	must.Equal(t, hum(), nil)
	p := program.New(t)
	p.Env = append(p.Env, "HOME="+p.Folder, "PATH="+p.Folder+"/bin", "EARSHOT_MODELS="+p.Folder,
		"CLAUDE_CONFIG_DIR=", "CODEX_HOME=", "GEMINI_CLI_HOME=", "OPENCODE_CONFIG_DIR=")
	return p
}

func withModel(p *program.Program) {
	p.Env = append(p.Env, "EARSHOT_MODELS="+os.Getenv("EARSHOT_MODELS"))
}

// script puts a program on the user's PATH.
func script(t *testing.T, p *program.Program, name, body string) {
	desktop.Script(t, filepath.Join(p.Folder, "bin", name), body)
}

// report is what one `earshot doctor` printed.
type report struct {
	t      *testing.T
	text   string
	failed bool
}

func examine(t *testing.T, p *program.Program, flags ...string) report {
	t.Helper()
	out, err := p.Command(append([]string{"doctor"}, flags...)...).Output()
	r := report{t, string(out), err != nil}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		must.Equal(t, exit.ExitCode(), 1)
		must.Contain(t, string(exit.Stderr), string(notices.DoctorFailed))
	}
	if r.failed != strings.Contains("\n"+r.text, "\nFAIL ") {
		t.Fatalf("the exit status (%v) does not go with:\n%s", err, out)
	}
	return r
}

// want finds a check by its verdict and a pattern for its subject, with each part somewhere in its lines.
func (r report) want(verdict, subject string, parts ...string) {
	r.t.Helper()
	finding := regexp.MustCompile(`(?m)^` + verdict + ` +` + subject + ` .*(\n .*)*`).FindString(r.text)
	if finding == "" {
		r.t.Fatalf("no %q for %s in:\n%s", verdict, subject, r.text)
	}
	for _, part := range parts {
		must.Contain(r.t, finding, part)
	}
}
