package cli

// Wake is the work behind wakeCommands.
type Wake struct{}

type wakeCommands struct{}
