package install_test

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/creack/pty"

	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

type shell struct {
	command []string
	// start turns completion on, and load reads the script as the manual says.
	start, load string
}

var shells = []shell{
	{[]string{"bash", "--norc"}, ". /usr/share/bash-completion/bash_completion", "source <(earshot completion bash)"},
	{[]string{"zsh", "-f"}, "autoload compinit; compinit -u -D", "source <(earshot completion zsh)"},
	{[]string{"fish", "--private"}, "set fish_autosuggestion_enabled 0", "earshot completion fish | source"},
}

// terminal is an interactive shell in which a command line is completed and then echoed instead of run.
type terminal struct {
	t    *testing.T
	keys io.Writer

	mu     sync.Mutex
	screen strings.Builder
}

func (term *terminal) Write(output []byte) (int, error) {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.screen.Write(output)
}

func openShell(t *testing.T, sh shell, earshot *program.Program, load string) *terminal {
	// Fish would otherwise start a background job that reads every manual page.
	must.Equal(t, os.MkdirAll(filepath.Join(earshot.Folder, "fish", "generated_completions"), 0o700), nil)
	cmd := exec.Command(sh.command[0], sh.command[1:]...)
	cmd.Dir, cmd.Env = earshot.Folder, append(earshot.Command().Env, "TERM=dumb", "EDITOR=", "VISUAL=")
	master, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 200, Rows: 50})
	must.Equal(t, err, nil)
	term := &terminal{t: t, keys: master}
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		_ = master.Close()
		if t.Failed() {
			term.mu.Lock()
			defer term.mu.Unlock()
			t.Logf("%s showed %q", sh.command[0], term.screen.String())
		}
	})
	go func() { _, _ = io.Copy(term, master) }()
	term.enter(sh.start + "\n" + load + "\nprintf '<%s>\\n' ready\n")
	return term
}

var printed = regexp.MustCompile(`<([^%<>\r\n]+)>\r?\n`)

// enter types keys that end in one printed <text>, and returns the text.
func (term *terminal) enter(keys string) (text string) {
	term.t.Helper()
	term.mu.Lock()
	from := term.screen.Len()
	term.mu.Unlock()
	_, _ = io.WriteString(term.keys, keys)
	desktop.Await(term.t, "the shell's answer", func() bool {
		term.mu.Lock()
		defer term.mu.Unlock()
		if match := printed.FindStringSubmatch(term.screen.String()[from:]); match != nil {
			text = match[1]
		}
		return text != ""
	})
	return text
}

func (term *terminal) complete(keys string) string {
	term.t.Helper()
	const lineStart, lineEnd = "\x01", "\x05"
	return strings.TrimSuffix(term.enter(keys+lineStart+`printf '<'; printf '%s ' `+lineEnd+"; printf '>\\n'\n"), " ")
}

func TestTheRealShellsComplete(t *testing.T) {
	earshot := program.Fresh(t)
	earshot.Run("binding", "add", "work", "--provider", "local")
	bin := filepath.Join(earshot.Folder, "my programs")
	must.Equal(t, os.Mkdir(bin, 0o700), nil)
	must.Equal(t, os.Symlink(program.Binary(t), bin+"/earshot"), nil)
	must.Equal(t, os.WriteFile(earshot.Folder+"/my clip.wav", nil, 0o600), nil)
	earshot.Env = append(earshot.Env, "PATH="+bin+":/usr/bin:/bin")
	for _, sh := range shells {
		t.Run(sh.command[0], func(t *testing.T) {
			term := openShell(t, sh, earshot, sh.load)
			for keys, want := range map[string]string{
				"doc\t--l\t":                             "doctor --live",
				"comp\tz\t":                              "completion zsh",
				"config set hotkey.t\t":                  "config set hotkey.talk",
				"binding use w\t":                        "binding use work",
				"binding add x --provider g\t--no-a\t":   "binding add x --provider gemini --no-allow-plain",
				"binding add x --transport=webr\t":       "binding add x --transport=webrtc",
				"binding edit --voice=x --key-stdin w\t": "binding edit --voice=x --key-stdin work",
				"models get ti\t--from my\\ p\t":         "models get tiny --from my programs",
				"transcribe my\\ c\t":                    "transcribe my clip.wav",
				"run -- xdoto\t":                         "run -- xdotool",
				"say sta\t":                              "say sta",
			} {
				// Shells differ in whether a folder keeps its slash.
				must.Equal(t, strings.TrimSuffix(term.complete("earshot "+keys), "/"), "earshot "+want)
			}
		})
	}
}
