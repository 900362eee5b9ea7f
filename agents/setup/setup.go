// Package setup connects the installed agents to Earshot by editing their settings, and undoes that.
package setup

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"earshot/internal/i18n"
	"earshot/internal/notices"
)

// Agent is what setup knows about one agent.
type Agent struct {
	program, name string
	folder        string // of its settings
	// typedInto is true for an agent that takes drafts through tmux or `earshot run`, and needsWrapper if it has no other way.
	typedInto, needsWrapper bool
	// restart is true for one that reads its settings only when it starts.
	restart bool
	// changes are in the order in which they are safe to make.
	changes func(earshot string, remove bool) []change
	// obstacle says what in the user's own settings defeats ours, if anything.
	obstacle func() string
}

func (a Agent) installed() bool {
	_, missing := exec.LookPath(a.program)
	return missing == nil || exists(a.folder)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Options describe one run of `earshot setup`.
type Options struct {
	Agents []Agent
	// Only is the program name of the one agent to set up. Without it, all that are installed are.
	Only            string
	Remove, NoAlias bool
	// Earshot is the absolute path of the program that hooks and aliases run.
	Earshot string

	Say     func(line string)
	Confirm func(question string) bool
}

// Run shows what it would change, asks, and changes it. Trouble with one agent does not hold the others back:
// it is said, and the first is also returned.
func Run(o Options) error {
	chosen := slices.DeleteFunc(slices.Clone(o.Agents), func(a Agent) bool {
		return o.Only != a.program && (o.Only != "" || !o.Remove && !a.installed())
	})
	if len(chosen) == 0 {
		return notices.SetupNoAgent.Err()
	}
	r := &run{Options: o}
	var jobs []job
	for _, agent := range chosen {
		changes := agent.changes(o.Earshot, o.Remove)
		if o.Remove && agent.typedInto {
			changes = append(changes, aliasRemovals(agent.program)...)
		}
		jobs = append(jobs, r.show(agent, changes)...)
	}
	if len(jobs) > 0 && !o.Confirm(i18n.T("Make these changes?")) {
		return notices.SetupUnconfirmed.Err()
	}
	for _, j := range jobs {
		if r.apply(j.changes) {
			o.Say(i18n.Tf("%s: done.", j.agent.name) + when(j.agent.restart, i18n.T(" If it is running, restart it.")))
		}
	}
	if !o.Remove && !o.NoAlias && os.Getenv("TMUX") == "" {
		r.offerAliases(slices.DeleteFunc(chosen, func(a Agent) bool { return !a.needsWrapper }))
	}
	if len(jobs) > 0 && !o.Remove && r.failure == nil {
		o.Say(i18n.T("Next: with Earshot running, start your agent, hold the talk key and speak."))
	}
	return r.failure
}

type run struct {
	Options
	failure error
}

type job struct {
	agent   Agent
	changes []change
}

func (r *run) fail(err error) {
	r.Say("  " + i18n.Tf("skipped %v", notices.AsError(err).Reason()))
	r.failure = cmp.Or(r.failure, err)
}

// needed leaves out what is done already. With one file that cannot be read, it is nothing at all.
func (r *run) needed(changes []change) (needed []change, readable bool) {
	for _, c := range changes {
		if _, differs, err := c.preview(); err != nil {
			r.fail(err)
			return nil, false
		} else if differs {
			needed = append(needed, c)
		}
	}
	for _, c := range needed {
		r.Say("  " + i18n.Tf("%s: %s", c.path, c.description))
	}
	return needed, true
}

func (r *run) show(agent Agent, changes []change) []job {
	r.Say(agent.name)
	needed, readable := r.needed(changes)
	switch {
	case !readable:
		return nil
	case len(needed) == 0 && r.Remove:
		r.Say("  " + i18n.T("nothing to remove"))
	case len(changes) == 0:
		r.Say("  " + i18n.T("needs no setup"))
	case len(needed) == 0:
		r.Say("  " + i18n.T("already set up"))
	}
	if agent.obstacle != nil && !r.Remove && agent.obstacle() != "" {
		r.Say("  " + i18n.Tf("note: %s", agent.obstacle()))
	}
	if len(needed) == 0 {
		return nil
	}
	return []job{{agent, needed}}
}

func (r *run) apply(changes []change) (done bool) {
	for _, c := range changes {
		if err := c.apply(); err != nil {
			r.fail(err)
			return false
		}
	}
	return true
}

func (r *run) offerAliases(agents []Agent) {
	sh, known := shells()[filepath.Base(os.Getenv("SHELL"))]
	var changes []change
	for _, agent := range agents {
		r.Say(i18n.Tf("Outside tmux, Earshot can type into %s only if `earshot run` started it.", agent.name))
		if known && !sh.definedByUser(agent.program) {
			changes = append(changes, sh.alias(r.Earshot, agent.program))
		} else {
			r.Say("  " + i18n.Tf("start %s as `earshot run -- %s`, or put that in an alias of your own", agent.name, agent.program))
		}
	}
	needed, readable := r.needed(changes)
	switch {
	case len(needed) == 0 && len(changes) > 0 && readable:
		r.Say("  " + i18n.T("the aliases are already there"))
	case len(needed) > 0 && r.Confirm(i18n.T("Add the aliases?")) && r.apply(needed):
		r.Say(i18n.T("Aliases: done. They take effect in new terminals."))
	}
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// folder is the one that a variable names, or else the usual one under the home folder.
func folder(variable string, usual ...string) string {
	home, _ := os.UserHomeDir()
	path, _ := filepath.Abs(cmp.Or(os.Getenv(variable), filepath.Join(home, filepath.Join(usual...))))
	return path
}
