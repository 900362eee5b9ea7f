package view

// Codes for the agents that have an interface of their own, and for `earshot setup`.
var (
	AgentUnrecognised = define("AGENT_UNRECOGNISED", "Earshot does not know this version of the agent, so drafts go to the clipboard. Update both, and run `earshot setup`.")

	SetupNoAgent     = define("SETUP_NO_AGENT", "No supported agent was found. Install one, or name it: `earshot setup claude`.")
	SetupUnreadable  = define("SETUP_UNREADABLE", "A settings file could not be understood and was left as it is. Repair it and run the command again.")
	SetupNotWritten  = define("SETUP_NOT_WRITTEN", "A settings file could not be changed and was left as it is. Fix the cause and run the command again.")
	SetupUnconfirmed = define("SETUP_UNCONFIRMED", "Nothing was changed. Answer yes, or add --yes.")
)
