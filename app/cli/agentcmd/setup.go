package agentcmd

import "earshot/app/cli/console"

// SetupRequest is one `earshot setup`, with the means to talk to its user.
type SetupRequest struct {
	Agent           string
	Remove, NoAlias bool
	Say             func(line string)
	Confirm         func(question string) bool
}

type setupCmd struct {
	Agent   string `arg:"" optional:"" enum:"claude,codex,gemini,opencode,all" default:"all" help:"claude, codex, gemini or opencode. Without it, every agent that is installed."`
	Remove  bool   `help:"Take out all that setup has added."`
	Yes     bool   `short:"y" help:"Answer yes to every question."`
	NoAlias bool   `help:"Do not offer the shell aliases."`
}

func (c setupCmd) Run(work Work) error {
	request := SetupRequest{
		Remove: c.Remove, NoAlias: c.NoAlias,
		Say: func(line string) { _ = console.Print(line) }, Confirm: console.Confirmer(c.Yes),
	}
	if c.Agent != "all" {
		request.Agent = c.Agent
	}
	return work.Setup(request)
}
