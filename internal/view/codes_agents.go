package view

// Codes for reaching an agent.
var (
	AgentGone    = define("AGENT_GONE", "The agent has exited. The draft is kept; start the agent again.")
	AgentBusy    = define("AGENT_BUSY", "The agent is busy, so nothing was sent. Send again when it has finished.")
	SendFailed   = define("SEND_FAILED", "The agent did not take the request. The draft is kept; send it again.")
	SendUnknown  = define("SEND_UNKNOWN", "The agent did not confirm the request. Look at the agent before you send again.")
	QuestionGone = define("QUESTION_GONE", "The agent has no open question that Earshot can answer.")
)
