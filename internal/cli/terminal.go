package cli

// Terminals is the work behind terminalCommands.
type Terminals struct{}

type terminalCommands struct{}
