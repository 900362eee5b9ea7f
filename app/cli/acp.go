package cli

import "context"

type acpCmd struct {
	Agent []string `arg:"" complete:":program" help:"The agent's program and its arguments."`
}

// Run leaves signals and standard output to the proxy, and exits as the agent did.
func (c acpCmd) Run(app App) error {
	status, err := app.ProxyACP(context.Background(), c.Agent)
	if err != nil {
		return err
	}
	return exitStatus(status)
}
