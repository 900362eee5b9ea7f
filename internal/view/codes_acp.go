package view

// Codes for `earshot acp` and the clipboard.
var (
	ACPStartFailed       = define("ACP_START_FAILED", "The agent could not be started. Check the command after `earshot acp --`.")
	ACPNoSession         = define("ACP_NO_SESSION", "The agent did not open a session. Check that the command is its ACP mode and that you are signed in to it.")
	ACPLineTooLong       = define("ACP_LINE_TOO_LONG", "A message between editor and agent was too large. Start the agent again and attach less.")
	ACPAnswerInvalid     = define("ACP_ANSWER_INVALID", "That answer does not fit the agent's question. Pick from its options for every part, or answer in the agent.")
	ClipboardUnavailable = define("CLIPBOARD_UNAVAILABLE", "The clipboard could not be reached. Print the draft with `earshot draft show`.")
)
