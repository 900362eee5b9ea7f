package view

// Codes for agents that run in a terminal.
var (
	AgentDialogOpen    = define("AGENT_DIALOG_OPEN", "The agent shows a dialog, so nothing was sent. Deal with it in the terminal and send again.")
	AgentPromptInUse   = define("AGENT_PROMPT_IN_USE", "Something is typed in the agent's prompt, so nothing was sent. Clear it and send again.")
	AgentNotInFront    = define("AGENT_NOT_IN_FRONT", "The agent's terminal shows something else, so nothing was sent. Leave copy mode or resume the agent, and send again.")
	AgentScreenUnknown = define("AGENT_SCREEN_UNKNOWN", "Earshot does not recognise this agent's version or screen, so it copied the draft. Paste it into the agent.")
	SendNotEntered     = define("SEND_NOT_ENTERED", "The draft was pasted, but the agent's screen changed, so Enter was not pressed. Look at the agent's prompt.")
	AnswerNotTaken     = define("ANSWER_NOT_TAKEN", "The agent did not take the answer. Answer the question in the terminal.")
	RunFailed          = define("RUN_FAILED", "The agent could not be started. Check the command after `earshot run --`.")
)
