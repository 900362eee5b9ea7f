package agents

// Hook is one entry that an agent's settings need, whose command is `earshot hook AGENT`.
type Hook struct {
	Event string
	// Matcher narrows the event to some tools or kinds. Empty means all, and is left out of the settings.
	Matcher string
	// Timeout is in the agent's own unit.
	Timeout int
}
