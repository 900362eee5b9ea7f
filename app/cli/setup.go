package cli

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

// Setup is the work behind setupCommands.
type Setup struct {
	Run func(SetupRequest) error
}

// SetupRequest is one `earshot setup`, with the means to talk to its user.
type SetupRequest struct {
	Agent           string
	Remove, NoAlias bool
	Say             func(line string)
	Confirm         func(question string) bool
}

type setupCommands struct {
	Setup setupCmd `cmd:"" help:"Connect the installed agents to Earshot, by editing their settings."`
}

type setupCmd struct {
	Agent   string `arg:"" optional:"" enum:"claude,codex,gemini,opencode,all" default:"all" help:"claude, codex, gemini or opencode. Without it, every agent that is installed."`
	Remove  bool   `help:"Take out all that setup has added."`
	Yes     bool   `short:"y" help:"Answer yes to every question."`
	NoAlias bool   `help:"Do not offer the shell aliases."`
}

func (c setupCmd) Run(app App) error {
	answers := bufio.NewScanner(os.Stdin)
	request := SetupRequest{
		Remove: c.Remove, NoAlias: c.NoAlias,
		Say: func(line string) { _ = printText(line) },
		Confirm: func(question string) bool {
			if c.Yes {
				return true
			}
			fmt.Print(question, " [y/N] ")
			if !answers.Scan() || !isTerminal(os.Stdin) {
				fmt.Println()
			}
			answer := strings.ToLower(strings.TrimSpace(answers.Text()))
			return answer == "y" || answer == "yes" || answer == "是"
		},
	}
	if c.Agent != "all" {
		request.Agent = c.Agent
	}
	return app.Setup.Run(request)
}
