package view

// Codes for the draft and the consent gate.
var (
	DraftEmpty    = define("DRAFT_EMPTY", "There is nothing to send. Say what you want first.")
	DraftTooLong  = define("DRAFT_TOO_LONG", "A draft holds at most 24,000 characters. Send or shorten it first.")
	DraftChanged  = define("DRAFT_CHANGED", "The draft changed in the meantime. Read it and try again.")
	DraftUpdated  = define("DRAFT_UPDATED", "Draft updated.")
	DraftCleared  = define("DRAFT_CLEARED", "Draft cleared. Say “scratch that” to bring it back.")
	DraftUndone   = define("DRAFT_UNDONE", "Last change undone.")
	DraftWaiting  = define("DRAFT_WAITING", "A closed session left a draft. Move it here from the tray or with `earshot draft take`.")
	DraftRestored = define("DRAFT_RESTORED", "What you had not sent is back in its draft.")
	NothingToUndo = define("NOTHING_TO_UNDO", "There is nothing to undo.")

	Sent            = define("SENT", "Sent.")
	Copied          = define("COPIED", "Copied. Paste it into your agent.")
	SendConfirm     = define("SEND_CONFIRM", "Not sent yet. Say “yes” or press Send.")
	SendCancelled   = define("SEND_CANCELLED", "Not sent. The draft is kept.")
	SendWaiting     = define("SEND_QUEUED", "The agent is busy. This goes when it has finished.")
	SendReturned    = define("SEND_RETURNED", "The agent needs you first, so the waiting request is back in the draft.")
	SendOvertaken   = define("SEND_OVERTAKEN", "The agent has begun something else, so the waiting request is back in the draft.")
	NothingToCancel = define("NOTHING_TO_CANCEL", "Nothing is waiting to be sent. What has left cannot be taken back.")
	SendPending     = define("SEND_PENDING", "One request is already on its way. Wait for it, or cancel it.")
)

// Codes for sessions and what their agents report.
var (
	Ready            = define("READY", "Earshot is running.")
	SessionUnknown   = define("SESSION_UNKNOWN", "There is no such session. `earshot session list` shows them.")
	SessionAmbiguous = define("SESSION_AMBIGUOUS", "Several sessions are in this window. Pick one in the tray, then send again.")
	AgentDone        = define("AGENT_DONE", "Done.")
	AgentPaused      = define("AGENT_PAUSED", "The agent has replied, and its background work goes on.")
	AgentFailed      = define("AGENT_FAILED", "The agent's turn failed. Look at the agent for the cause.")
	AgentInterrupted = define("AGENT_INTERRUPTED", "The agent was stopped.")
	AgentQuestion    = define("AGENT_QUESTION", "The agent has a question.")
	AgentApproval    = define("AGENT_APPROVAL", "The agent needs your approval in its own window.")
	Answered         = define("ANSWERED", "Answered.")
	AnswerConfirm    = define("ANSWER_CONFIRM", "Not answered yet. Say “yes” if this is your choice.")
	AnswerPartial    = define("ANSWER_PARTIAL", "Noted. The question has another part.")
	AnswerInvalid    = define("ANSWER_INVALID", "That does not answer the question. Give one of its labels for each part.")
)

// Codes for notes.
var (
	NoteStarted  = define("NOTE_STARTED", "Organising notes.")
	NoteProposed = define("NOTE_PROPOSED", "A note is ready. Nothing is saved until you accept it.")
	NoteSaved    = define("NOTE_SAVED", "Note saved.")
	NoteNone     = define("NOTE_NONE", "No note is proposed. Ask the voice model to organise your notes.")
	NoteFailed   = define("NOTE_FAILED", "The text model gave no note. Check the `notes.` settings, and ask again.")
	NoteNotSaved = define("NOTE_NOT_SAVED", "The note could not be written, and is still proposed. Check `notes.folder`, and accept it again.")
	NoteBusy     = define("NOTE_BUSY", "A note is still being organised or saved. Wait for it.")
)
