package remote

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"earshot/agents/link"
	"earshot/internal/notices"
	"earshot/internal/shellword"
)

const (
	commandWait = 30 * time.Second
	uploadWait  = 10 * time.Minute
	maxOutput   = 64 << 10
	// mark begins the lines of our scripts, among whatever a login script prints.
	mark = "earshot-says"
)

// surveyScript goes to the standard input of sh, since only some commands give their arguments to a shell.
const surveyScript = `target=$HOME/.local/bin/earshot; found=$(command -v earshot); [ -x "$target" ] && found=$target; ` +
	`printf '\n` + mark + `\t%s\t%s\t%s\t%s\t%s\n' "$(uname -s)" "$(uname -m)" "$target" "$found" "$([ -n "$found" ] && "$found" version </dev/null)"; exit` + "\n"

// farSide is what a survey has found.
type farSide struct {
	command         []string
	system, machine string
	// target is where the bridge belongs, and program the Earshot that is there already, if any.
	target, program string
	// whole is true if that is more than a bridge.
	whole bool
}

func survey(ctx context.Context, command []string) (farSide, error) {
	r, err := converse(ctx, commandWait, command, []string{"sh"}, func(p *process) { _, _ = io.WriteString(p.stdin, surveyScript) })
	if err != nil {
		return farSide{}, err
	}
	_, answer, _ := strings.Cut(r.stdout, mark+"\t")
	answer, _, _ = strings.Cut(answer, "\n")
	facts := strings.Split(answer, "\t")
	switch {
	case len(facts) != 5 && r.status == 0:
		return farSide{}, notices.RemoteNoAnswer.Err()
	case len(facts) != 5:
		return farSide{}, notices.RemoteNotPrepared.Errorf("sh did not run there: %s", lastLine(r.stdout+"\n"+r.stderr))
	case !shellword.IsPlainPath(facts[2]+facts[3]) || len(facts[2]+facts[3]) > maxPath || !strings.HasPrefix(facts[2], "/"):
		return farSide{}, notices.RemoteNotPrepared.Errorf("the path of Earshot there has a space or a special character")
	}
	return farSide{
		command: command, system: line(facts[0], maxName), machine: line(facts[1], maxName), target: facts[2], program: facts[3],
		whole: facts[4] != "" && !strings.HasPrefix(facts[4], link.BridgeProgram),
	}, nil
}

var architectures = map[string]string{"x86_64": "amd64", "aarch64": "arm64", "arm64": "arm64"}

// bridgeFolders are where the packages and `make build` put the bridges, relative to this program.
var bridgeFolders = []string{".", "../lib/earshot", "engine", "../Resources"}

// bridge returns the program that runs on the far side.
func (f farSide) bridge() ([]byte, error) {
	architecture := architectures[f.machine]
	if f.system != "Linux" || architecture == "" {
		return nil, notices.RemoteNotPrepared.Errorf("the bridge is for Linux on amd64 and arm64; on %s %s, install Earshot itself", f.system, f.machine)
	}
	name := "earshot-bridge-linux-" + architecture
	self, _ := os.Executable()
	self, _ = filepath.EvalSymlinks(self)
	for _, folder := range bridgeFolders {
		if content, err := os.ReadFile(filepath.Join(filepath.Dir(self), folder, name)); err == nil {
			return content, nil
		}
	}
	return nil, notices.RemoteNotPrepared.Errorf("this installation lacks %s; `make build` makes it", name)
}

// install replaces the target only with a copy that is whole and runs. The script is one line, and the program follows
// once it has said so: sh would read ahead and take the program's first bytes for more script.
func (f farSide) install(ctx context.Context, bridge []byte) error {
	script := fmt.Sprintf(`target=%s; new=$target.$$; trap 'rm -f "$new"' EXIT; mkdir -p "${target%%/*}" && : >"$new" && printf '\n%s\n' && cat >"$new" && `+
		`[ $(wc -c <"$new") -eq %d ] && chmod 755 "$new" && "$new" version && mv -f "$new" "$target"; exit`+"\n", f.target, mark, len(bridge))
	r, err := converse(ctx, uploadWait, f.command, []string{"sh"}, func(p *process) {
		_, _ = io.WriteString(p.stdin, script)
		for lines := bufio.NewScanner(p.stdout); lines.Scan(); {
			if lines.Text() == mark {
				_, _ = p.stdin.Write(bridge) // its exit status tells
				return
			}
		}
	})
	if err != nil {
		return err
	}
	return r.err()
}

// result is what a command on the far side has printed, and how it ended.
type result struct {
	stdout, stderr string
	status         int
}

func (r result) err() error {
	if r.status == 0 {
		return nil
	}
	return notices.RemoteNotPrepared.Errorf("%s", strings.TrimPrefix(lastLine(r.stderr), "earshot: "))
}

// lines are those of the output, with their indentation and without its question.
func (r result) lines() (lines []string) {
	for text := range strings.Lines(r.stdout) {
		if words := line(text, maxPath); words != "" && !strings.HasSuffix(words, "[y/N]") {
			lines = append(lines, text[:len(text)-len(strings.TrimLeft(text, " "))]+words)
		}
	}
	return lines
}

func runToEnd(ctx context.Context, command, more []string) (result, error) {
	return converse(ctx, commandWait, command, more, func(*process) {})
}

// converse runs a command to its end, which must come within limit. Its input ends when talk returns.
func converse(ctx context.Context, limit time.Duration, command, more []string, talk func(*process)) (result, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	p, err := start(ctx, command, newAllowance(), more...)
	if err != nil {
		return result{}, err
	}
	talk(p)
	_ = p.stdin.Close()
	output, _ := io.ReadAll(io.LimitReader(p.stdout, maxOutput))
	p.wait()
	if ctx.Err() != nil {
		return result{}, notices.RemoteNoAnswer.Errorf("%s", lastLine(string(output)))
	}
	return result{string(output), p.stderr.String(), p.status}, nil
}
