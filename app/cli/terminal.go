package cli

// Terminals is the work behind terminalCommands.
type Terminals struct {
	// Hook ignores an agent that it does not know.
	Hook func(agent string)
	Run  func(command []string) (exitCode int, err error)
}

type terminalCommands struct {
	Wrap runCmd  `cmd:"" name:"run" verbatim:"" help:"Run a terminal agent so that Earshot can reach it: earshot run -- AGENT..."`
	Hook hookCmd `cmd:"" verbatim:"" help:"Pass an agent's event on. Agents call this, once earshot setup has asked them to."`
}

type runCmd struct {
	Agent []string `arg:"" complete:":program" help:"The agent's program and its arguments."`
}

// Run exits as the agent did.
func (c runCmd) Run(app App) error {
	status, err := app.Terminals.Run(c.Agent)
	if err != nil {
		return err
	}
	return exitStatus(status)
}

// hookCmd takes any arguments, because to an agent the exit status of bad usage means "block this".
type hookCmd struct {
	Agent string   `arg:"" optional:"" help:"claude or gemini."`
	Rest  []string `arg:"" optional:"" help:"Ignored."`
}

func (c hookCmd) Run(app App) error {
	app.Terminals.Hook(c.Agent)
	return nil
}
