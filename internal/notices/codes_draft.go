package notices

// Codes for the draft and the consent gate.
var (
	DraftEmpty    = failure("DRAFT_EMPTY", "There is nothing to send. Say what you want first.")
	DraftTooLong  = failure("DRAFT_TOO_LONG", "A draft holds at most 24,000 characters. Send or shorten it first.")
	DraftChanged  = failure("DRAFT_CHANGED", "The draft changed in the meantime. Read it and try again.")
	DraftUpdated  = info("DRAFT_UPDATED", "Draft updated.")
	DraftCleared  = info("DRAFT_CLEARED", "Draft cleared. Say “scratch that” to bring it back.")
	DraftUndone   = info("DRAFT_UNDONE", "Last change undone.")
	DraftWaiting  = attention("DRAFT_WAITING", "A closed session left a draft. Move it here from the tray or with `earshot draft take`.")
	DraftRestored = attention("DRAFT_RESTORED", "What you had not sent is back in its draft.")
	SpeechLost    = attention("SPEECH_LOST", "Your last words could not be recognised. Say them again.")
	NothingToUndo = failure("NOTHING_TO_UNDO", "There is nothing to undo.")

	Sent            = success("SENT", "Sent.")
	Copied          = success("COPIED", "Copied. Paste it into your agent.")
	SendConfirm     = attention("SEND_CONFIRM", "Not sent yet. Say “yes” or press Send.")
	SendCancelled   = info("SEND_CANCELLED", "Not sent.")
	SendWaiting     = info("SEND_QUEUED", "The agent is busy. This goes when it has finished.")
	SendReturned    = attention("SEND_RETURNED", "The agent needs you first, so the waiting request is back in the draft.")
	SendOvertaken   = attention("SEND_OVERTAKEN", "The agent has begun something else, so the waiting request is back in the draft.")
	NothingToCancel = attention("NOTHING_TO_CANCEL", "Nothing is waiting to be sent. What has left cannot be taken back.")
	SendPending     = failure("SEND_PENDING", "One request is already on its way. Wait for it, or cancel it.")
	QueueFull       = failure("QUEUE_FULL", "Ten requests are waiting already. Send this one when the agent has taken one.")
	QueuedUnknown   = failure("QUEUED_UNKNOWN", "That request is not in the queue. It may have left already.")

	DraftCopied    = success("DRAFT_COPIED", "Copied. Say “clear the draft” once you have pasted it.")
	DraftTyped     = success("DRAFT_TYPED", "Typed. Enter was not pressed.")
	HistoryUnknown = failure("HISTORY_UNKNOWN", "There is no such request. `earshot draft history` lists those that are remembered.")
)

// Codes for corrections.
var (
	DraftCorrected       = info("DRAFT_CORRECTED", "Corrected.")
	CorrectionUnclear    = attention("CORRECTION_UNCLEAR", "Both words were heard as the same one. Say “spell that” and the letters.")
	CorrectionRemembered = success("CORRECTION_REMEMBERED", "Added to your replacements.")
	NothingToRemember    = failure("NOTHING_TO_REMEMBER", "There is no correction to remember. Correct a misheard word first.")
	LanguageUnclear      = attention("LANGUAGE_UNCLEAR", "Which did you say? Click it, or say “the first one” or “the second one”.")
	LanguageNotAsked     = failure("LANGUAGE_NOT_ASKED", "There is no reading in that language to choose. Say it again.")
	NothingRespelt       = failure("NOTHING_RESPELT", "No name in the draft was respelt.")
)

// Codes for notes.
var (
	NoteStarted  = info("NOTE_STARTED", "Organising notes.")
	NoteProposed = attention("NOTE_PROPOSED", "A note is ready. Nothing is saved until you accept it.")
	NoteSaved    = success("NOTE_SAVED", "Note saved.")
	NoteNone     = failure("NOTE_NONE", "No note is proposed. Ask the voice model to organise your notes.")
	NoteFailed   = failure("NOTE_FAILED", "The text model gave no note. Check the `notes.` settings, and ask again.")
	NoteNotSaved = failure("NOTE_NOT_SAVED", "The note could not be written, and is still proposed. Check `notes.folder`, and accept it again.")
	NoteBusy     = failure("NOTE_BUSY", "A note is still being organised or saved. Wait for it.")
)

// Codes for the file that carries unsent drafts over a restart.
var (
	MirrorNoKey      = failure("MIRROR_NO_KEY", "Drafts will not survive a restart, because the keyring gave no key to seal them with. Unlock it, or send them before you quit.")
	MirrorNotWritten = failure("MIRROR_NOT_WRITTEN", "Drafts may not survive a restart, because the runtime folder cannot be written. Free some space, or send them before you quit.")
	MirrorLocked     = failure("MIRROR_LOCKED", "Earlier drafts cannot be opened now. They are kept, but new ones will not be. Send those, unlock the keyring and restart Earshot.")
	MirrorTooNew     = failure("MIRROR_TOO_NEW", "Earlier drafts are from a newer Earshot. They are kept, but new ones will not be. Start that version, or delete their file and restart.")
	MirrorLost       = failure("MIRROR_LOST", "Earlier drafts could not be brought back: their file is damaged, or their key is gone. Say them again.")
)
