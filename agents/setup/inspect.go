package setup

import (
	"bytes"

	"earshot/internal/notices"
)

// Standing is how an installed agent's settings stand.
type Standing struct {
	Name, Program string
	// Trouble is what keeps it from reporting to Earshot.
	Trouble error
	// NeedsWrapper is true for one that takes drafts only in tmux or under `earshot run`, and has no alias for that.
	NeedsWrapper bool
}

// Inspect changes nothing. earshot is the path that the hooks should run.
func Inspect(agents []Agent, earshot string) (installed []Standing) {
	for _, a := range agents {
		if a.installed() {
			installed = append(installed, Standing{a.name, a.program, a.trouble(earshot), a.needsWrapper && !aliased(a.program)})
		}
	}
	return installed
}

func (a Agent) trouble(earshot string) error {
	for _, c := range a.changes(earshot, false) {
		if _, differs, err := c.preview(); err != nil {
			return err
		} else if differs {
			return notices.AgentNotSetUp.Errorf("%s", c.path)
		}
	}
	if a.obstacle != nil && a.obstacle() != "" {
		return notices.AgentHooksOff.Errorf("%s", a.obstacle())
	}
	return nil
}

func aliased(program string) bool {
	for _, sh := range shells() {
		if content, _ := readFile(sh.file); bytes.Contains(content, []byte(" run -- "+program)) {
			return true
		}
	}
	return false
}
