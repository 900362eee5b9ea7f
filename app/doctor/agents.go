package doctor

import (
	"cmp"
	"context"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"earshot/internal/i18n"
	"earshot/internal/lazy"
	"earshot/internal/notices"
)

const startLimit = 30 * time.Second

var versionNumber = lazy.Regexp(`\d+(\.\d+)+`)

// claudeWithMods is the first Claude Code that loads a mod unasked.
var claudeWithMods = []int{2, 1, 287}

// Agent is an installed agent, and what its settings say.
type Agent struct {
	Name, Program string
	// Trouble is what keeps it from reporting to Earshot.
	Trouble error
	// NeedsWrapper is true for one that takes drafts only in tmux or under `earshot run`, and has no alias for that.
	NeedsWrapper bool
}

// Agents starts each program, to ask for its version. One agent that works is enough, so the others only warn.
func Agents(ctx context.Context, installed []Agent) []Finding {
	if len(installed) == 0 {
		return []Finding{Judge(i18n.T("Agents"), false, "", notices.SetupNoAgent.Err())}
	}
	findings := make([]Finding, len(installed))
	var started sync.WaitGroup
	for i, agent := range installed {
		started.Go(func() { findings[i] = agent.try(ctx) })
	}
	started.Wait()
	oneWorks := slices.ContainsFunc(findings, func(f Finding) bool { return f.Verdict == Passed })
	for i := range findings {
		if oneWorks && findings[i].Verdict == Failed {
			findings[i].Verdict = Warning
		}
	}
	return findings
}

func (a Agent) try(ctx context.Context) Finding {
	path, err := exec.LookPath(a.Program)
	if err != nil {
		// Its folder may be left over, or an editor may bring its own copy.
		return Judge(a.Name, false, "", cmp.Or(a.Trouble, notices.AgentNotStarting.Errorf("%s is not on PATH", a.Program)))
	}
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, "--version")
	cmd.WaitDelay = time.Second // a child of its own may keep the output open
	out, err := cmd.Output()
	if cmd.ProcessState == nil || !cmd.ProcessState.Success() {
		return Judge(a.Name, true, "", notices.AgentNotStarting.Errorf("%s: %v", path, cmp.Or(ctx.Err(), err)))
	}
	version := string(versionNumber().Find(out))
	seen := i18n.Tf("%s starts, and needs no more setup", cmp.Or(version, a.Program))
	if a.NeedsWrapper || (a.Program == "claude" && version != "" && slices.Compare(numbers(version), claudeWithMods) < 0) {
		seen += "\n" + i18n.Tf("Outside tmux, start it as `earshot run -- %s`.", a.Program)
	}
	return Judge(a.Name, true, seen, a.Trouble)
}

func numbers(version string) (parts []int) {
	for part := range strings.SplitSeq(version, ".") {
		number, _ := strconv.Atoi(part)
		parts = append(parts, number)
	}
	return parts
}
