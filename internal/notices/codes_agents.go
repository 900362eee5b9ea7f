package notices

// Codes for sessions and what their agents report.
var (
	Ready            = info("READY", "Earshot is running.")
	SessionUnknown   = failure("SESSION_UNKNOWN", "There is no such session. `earshot session list` shows them.")
	SessionAmbiguous = failure("SESSION_AMBIGUOUS", "Several sessions are in this window. Pick one in the tray, then send again.")
	SessionSwitched  = info("SESSION_SWITCHED", "Now talking to:")
	SessionFinished  = success("SESSION_FINISHED", "Another session has finished.")
	SessionFailed    = attention("SESSION_FAILED", "Another session's turn has failed.")
	SessionWaiting   = attention("SESSION_WAITING", "Another session is waiting for you.")
	NobodyWaits      = info("NOBODY_WAITS", "No session needs you.")
	Help             = info("HELP", "You can say:")
	ReplyNone        = failure("REPLY_NONE", "The agent has not replied yet.")
	AgentStopping    = info("AGENT_STOPPING", "Stopping the agent.")
	AgentDone        = success("AGENT_DONE", "Done.")
	AgentPaused      = info("AGENT_PAUSED", "The agent has replied, and its background work goes on.")
	AgentFailed      = failure("AGENT_FAILED", "The agent's turn failed. Look at the agent for the cause.")
	AgentInterrupted = info("AGENT_INTERRUPTED", "The agent was stopped.")
	AgentQuestion    = attention("AGENT_QUESTION", "The agent has a question.")
	AgentApproval    = attention("AGENT_APPROVAL", "The agent needs your approval in its own window.")
	Answered         = success("ANSWERED", "Answered.")
	AnswerConfirm    = attention("ANSWER_CONFIRM", "Not answered yet. Say “yes” if this is your choice.")
	AnswerPartial    = info("ANSWER_PARTIAL", "Noted. The question has another part.")
	AnswerFirst      = failure("ANSWER_FIRST", "The agent is waiting for the answer to its question, so nothing was sent.")
	AnswerInvalid    = failure("ANSWER_INVALID", "That does not answer the question. Give one of its labels for each part.")
)

// Codes for reaching an agent.
var (
	AgentGone     = failure("AGENT_GONE", "The agent has exited. Start the agent again.")
	AgentBusy     = failure("AGENT_BUSY", "The agent is busy, so nothing was sent. Send again when it has finished.")
	SendFailed    = failure("SEND_FAILED", "The agent did not take the request. The draft is kept; send it again.")
	SendUnknown   = failure("SEND_UNKNOWN", "The agent did not confirm the request. Look at the agent before you send again.")
	AgentCannot   = failure("AGENT_CANNOT", "Earshot cannot do that with this agent. Do it in the agent's own window.")
	NothingToStop = failure("NOTHING_TO_STOP", "The agent is not working, so there is nothing to stop.")
	StopFailed    = failure("STOP_FAILED", "The agent could not be stopped. Stop it in its own window.")
	QuestionGone  = failure("QUESTION_GONE", "The agent has no open question that Earshot can answer.")
)

// Codes for agents that run in a terminal.
var (
	AgentDialogOpen    = failure("AGENT_DIALOG_OPEN", "The agent shows a dialog, so nothing was sent. Deal with it in the terminal and send again.")
	AgentPromptInUse   = failure("AGENT_PROMPT_IN_USE", "Something is typed in the agent's prompt, so nothing was sent. Send or clear that first.")
	AgentNotInFront    = failure("AGENT_NOT_IN_FRONT", "The agent's terminal shows something else, so nothing was sent. Leave copy mode or resume the agent, and send again.")
	AgentScreenUnknown = failure("AGENT_SCREEN_UNKNOWN", "Earshot does not recognise this agent's version or screen, so it copied the draft. Paste it into the agent.")
	SendNotEntered     = failure("SEND_NOT_ENTERED", "The draft was pasted, but the agent's screen changed, so Enter was not pressed. Look at the agent's prompt.")
	AnswerNotTaken     = failure("ANSWER_NOT_TAKEN", "The agent did not take the answer. Answer the question in the terminal.")
	RunFailed          = failure("RUN_FAILED", "The agent could not be started. Check the command after `earshot run --`.")
)

// Codes for the agents that have an interface of their own, and for `earshot setup`.
var (
	AgentUnrecognised = failure("AGENT_UNRECOGNISED", "Earshot does not know this version of the agent, so drafts go to the clipboard. Update both, and run `earshot setup`.")
	LinkOutdated      = failure("LINK_OUTDATED", "A program beside an agent is from another version of Earshot. Restart it. For OpenCode, run `earshot setup opencode` first.")

	SetupNoAgent     = failure("SETUP_NO_AGENT", "No supported agent was found. Install one, or name it: `earshot setup claude`.")
	SetupUnreadable  = failure("SETUP_UNREADABLE", "A settings file could not be understood and was left as it is. Repair it and run the command again.")
	SetupNotWritten  = failure("SETUP_NOT_WRITTEN", "A settings file could not be changed and was left as it is. Fix the cause and run the command again.")
	SetupUnconfirmed = failure("SETUP_UNCONFIRMED", "Nothing was changed. Answer yes, or add --yes.")
)

// Codes for `earshot acp` and the clipboard.
var (
	ACPStartFailed       = failure("ACP_START_FAILED", "The agent could not be started. Check the command after `earshot acp --`.")
	ACPNoSession         = failure("ACP_NO_SESSION", "The agent did not open a session. Check that the command is its ACP mode and that you are signed in to it.")
	ACPLineTooLong       = failure("ACP_LINE_TOO_LONG", "A message between editor and agent was too large. Start the agent again and attach less.")
	ACPAnswerInvalid     = failure("ACP_ANSWER_INVALID", "That answer does not fit the agent's question. Pick from its options for every part, or answer in the agent.")
	ClipboardUnavailable = failure("CLIPBOARD_UNAVAILABLE", "The clipboard could not be reached. Print the draft with `earshot draft show`.")
)
