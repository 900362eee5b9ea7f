package cli

// Setup is the work behind setupCommands.
type Setup struct{}

type setupCommands struct{}
