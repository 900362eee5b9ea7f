package reference_test

const (
	callEnds  = "The call ends"
	leftOut   = "The rest is left out"
	unchanged = "Nothing changes"
)

// limits are the bounds that a user can meet. Internal queues are explained at their constants instead.
var limits = []struct {
	title  string
	limits []limit
}{
	{"Drafts and notes", []limit{
		{"A draft, with a send that waits", "assistant/draft", "Limit", "characters", "The edit is refused. Dictated words wait for room", "DRAFT_TOO_LONG"},
		{"Dictated words that wait for room", "assistant/draft", "Limit", "characters", "The call ends, and none starts until there is room", "DRAFT_TOO_LONG"},
		{"A draft's undo history", "assistant/draft", "undoDepth", "steps", "The oldest go", "NOTHING_TO_UNDO"},
		{"The text in that history", "assistant/draft", "undoBytes", size, "The oldest steps go", "NOTHING_TO_UNDO"},
		{"Consent to a send", "assistant/consent", "Lapse", duration, "It lapses", ""},
		{`The wait for a yes to "send this?"`, "assistant/consent", "AskLapse", duration, "The question is withdrawn", ""},
		{"A session's queue", "assistant/consent", "QueueLimit", "requests", "The draft stays", "QUEUE_FULL"},
		{"The history of sent requests", "assistant", "HistoryLimit", "requests", "The oldest go", ""},
		{"The history in the tray's menu", "tray", "maxHistory", "requests", "`earshot draft history` lists the rest", ""},
		{`The wait for held keys before "type it"`, "internal/desktop/typing", "releaseLimit", duration, "Nothing is typed", "TYPE_NOT_STARTED"},
		{"Typing a draft, at up to 250 characters a second", "assistant", "typingLimit", duration, "Typing stops, as it does if another window comes to the front", "TYPE_CUT_SHORT"},
		{"Material for a note", "assistant", "noteMaterial", "characters", "The end of the draft and the start of the discussion are left out", ""},
		{"Organising a note", "assistant", "organiseLimit", duration, "No note is proposed", "NOTE_FAILED"},
		{"Accepted notes told to a call", "store/notes", "excerptBytes", size, "The oldest are left out", ""},
	}},
	{"A project's names", []limit{
		{"Paths from git", "speech/words", "mostPaths", "paths", leftOut, ""},
		{"Paths outside git", "speech/words", "mostWalked", "paths", leftOut, ""},
		{"Files read for identifiers, the most recently changed first", "speech/words", "mostFilesRead", "files", leftOut, ""},
		{"Their text together", "speech/words", "mostBytesRead", size, leftOut, ""},
		{"The index", "speech/words", "mostNames", "names", leftOut, ""},
	}},
	{"Calls", []limit{
		{"A lone modifier that is held with no voice heard", "call", "prerollLimit", duration, "It counts as a hold", ""},
		{"The start of a lone modifier's hold, in which another key discards it and no audio goes to a server", "app/policy", "longestChord", duration, "Other keys are ignored", ""},
		{"A hold of the talk key, latched or not", "call", "holdLimit", duration, "It counts as released", "HOLD_LIMIT"},
		{"Sound that nobody has read from the microphone", "internal/mic", "Backlog", duration, callEnds, "LIVE_MIC_OVERRUN"},
		{"Speech that waits for the recogniser", "providers/local", "maxBacklog", frames, callEnds, "RECOGNISER_BEHIND"},
		{"A model's actions in one call", "call", "toolCallsPerCall", "actions", callEnds, "CALL_OVERLOADED"},
		{"Speech that waits to be played", "internal/audio/playback", "MaxQueued", duration, callEnds, "LIVE_REPLY_TOO_LONG"},
		{"A call's transcript", "call", "transcriptBytes", size, "The oldest lines go", ""},
	}},
	{"The local voice, text models and the wake word", []limit{
		{"A reply that is spoken whole", "speech/speakable", "shortReply", "letters", `It is shortened. "Read it" reads all`, ""},
		{"The wait for a text model to show anything", "providers/chat", "Patience", duration, "Your words go into the draft as spoken", "CHAT_SLOW"},
		{"Silence from a chat server", "providers/chat", "silenceLimit", duration, "The call goes on without that answer", "CHAT_FAILED"},
		{"Earlier turns told to a text model", "providers/chat", "historyBytes", size, "The oldest go", ""},
		{"A text model's rounds of tool calls in one turn", "providers/chat", "maxRounds", "rounds", "The call goes on without that answer", "CHAT_FAILED"},
		{"The wait for the recogniser to confirm a wake", "wake/standby", "confirmLimit", duration, "The first stage decides", ""},
	}},
	{"The overlay", []limit{
		{"A reply, unless it is under the pointer or being read", "tray/overlay", "replyLife", duration, `It hides. "Last reply" reopens it`, ""},
		{"A reply that asks or reports a failure", "tray/overlay", "questionLife", duration, `It hides. "Last reply" reopens it`, ""},
	}},
	{"Providers", []limit{
		{"Connecting", "providers/internal/transport", "connectWait", duration, callEnds, "LIVE_NETWORK"},
		{"The provider's setup", "providers/internal/transport", "handshakeWait", duration, callEnds, "LIVE_NETWORK"},
		{"No sign of life", "providers/internal/transport", "stallWait", duration, callEnds, "LIVE_NETWORK"},
		{"The wait for a final transcript (longer after a long hold on OpenAI, and from a self-hosted server)", "providers/internal/transport", "transcriptWait", duration, "The words so far are kept, but cannot send", ""},
		{"The wait for a reply to begin (longer from a self-hosted server)", "providers/internal/transport", "replyWait", duration, "The call goes on without it", ""},
		{"An announcement's wait for a quiet moment", "providers/internal/session", "maxAge", duration, "It is not spoken", ""},
		{"Tool calls in one reply", "providers/internal/transport", "MaxCalls", "calls", callEnds, "LIVE_PROTOCOL_UNSUPPORTED"},
		{"A message over WebRTC. One too large to receive at all blocks the messages after it", "providers/internal/rtc", "maxMessage", size, callEnds, "LIVE_PROTOCOL_UNSUPPORTED"},
		{"A message over a provider's WebSocket (more from an unlisted server, since LocalAI sends a whole reply in one)", "providers/internal/transport", "MaxMessage", size, callEnds, "LIVE_PROTOCOL_UNSUPPORTED"},
		{"An utterance's or a reply's text", "providers/internal/transport", "MaxText", size, "The rest is dropped. On Gemini, Doubao and Codex, one larger piece ends the call", "LIVE_PROTOCOL_UNSUPPORTED"},
		{"Vocabulary told to Whisper", "providers/local", "maxPrompt", size, leftOut, ""},
		{"Vocabulary told to an older recogniser of OpenAI's", "providers/openai", "maxPromptBytes", size, leftOut, ""},
		{"The wait for a rate limit to pass, on OpenAI and compatible servers", "providers/openai", "longestRateWait", duration, callEnds, "LIVE_RATE_LIMITED"},
		{"Vocabulary told to OpenAI and xAI", "providers/openai", "maxKeyterms", "terms", leftOut, ""},
		{"Vocabulary told to Doubao", "providers/doubao", "maxHotwords", "terms", leftOut, ""},
		{"Instructions, draft and updates told to Doubao", "providers/doubao", "maxInstructions", "characters", "The middle is cut, and the model is told to leave the draft for you to edit", ""},
		{"A change of the draft told to Codex Live", "providers/codex", "maxNoteBytes", size, leftOut, ""},
	}},
	{"Agents", []limit{
		{"Handing a draft to an agent", "agents", "HandOverLimit", duration, "It is never handed over", ""},
		{"The wait for the agent's acknowledgement", "assistant/consent", "AcknowledgeWait", duration, "The draft stays. A late acknowledgement still counts", "SEND_UNKNOWN"},
		{"A session's title as its spoken name", "assistant", "nameWords", "words", leftOut, ""},
		{"An agent's reply", "assistant", "ReplyLimit", size, "Its middle is dropped", ""},
		{"Claude Code and Gemini CLI sessions", "agents/terminal", "maxSessions", "sessions", "A further one is not followed, and the log says so", ""},
		{"Sessions of one ACP agent", "agents/acp/internal/tracker", "maxSessions", "sessions", "The idle one prompted longest ago makes way", ""},
		{"Codex threads", "agents/codex", "maxThreads", "threads", "A further one is not followed", ""},
		{"A question", "assistant", "questionEntries", "parts and options", "It is announced, and you answer it in the agent", "AGENT_QUESTION"},
		{"A question's text", "assistant", "questionBytes", size, "It is announced, and you answer it in the agent", "AGENT_QUESTION"},
		{"Open questions and approvals of a terminal agent", "agents/terminal", "maxOpen", "a session", "A further one is not announced", ""},
		{"A terminal agent's plan", "agents/terminal", "maxTasks", "steps", "The rest are not counted", ""},
		{"A terminal agent's last message", "agents/terminal", "maxText", size, "Its middle is dropped", ""},
		{"An editor's prompts held behind a spoken turn", "agents/acp/internal/tracker", "maxHeld", "prompts", "All go to the agent at once", ""},
		{"A hook's payload", "agents/terminal", "maxPayload", size, "It is ignored. A hook never fails", ""},
		{"An ACP message", "agents/acp/internal/wire", "MaxLine", size, "The agent is ended", "ACP_LINE_TOO_LONG"},
		{"A report from `earshot run`, `earshot acp` or OpenCode", "agents/link", "maxMessage", size, "It is ignored", ""},
	}},
	{"Commands", []limit{
		{"Standard input", "app/cli", "maxInput", size, unchanged, "INPUT_INVALID"},
		{"A request on the control socket", "internal/control", "maxRequest", size, unchanged, "INPUT_INVALID"},
		{"A response", "internal/control", "maxResponse", size, "The command gives up", "CONTROL_LOST"},
		{"The wait for a response", "internal/control", "commandWait", duration, "The command gives up", "CONTROL_LOST"},
		{"Commands and watchers", "internal/control", "maxClients", "at once", "A further one is refused", "CONTROL_BUSY"},
		{"`earshot run`, `earshot acp` and OpenCode plugins", "internal/control", "maxStreams", "at once", "A further one is refused, and its agent works on without Earshot", "CONTROL_BUSY"},
		{"The wait for a browser to open the settings page", "internal/desktop/browser", "startLimit", duration, "The command gives up", "PANEL_NO_BROWSER"},
		{"An unused address of the settings page", "tray/panel", "ticketLife", duration, "It expires", "PANEL_REFUSED"},
	}},
	{"Settings", []limit{
		{"A value", "store", "maxLineLength", "characters", unchanged, "SETTING_INVALID"},
		{"A list", "store", "maxItems", "entries", unchanged, "SETTING_INVALID"},
		{"An entry of a list", "store", "maxItemLength", "characters", unchanged, "SETTING_INVALID"},
		{"A list's entries together", "store", "maxValueLength", "characters", unchanged, "SETTING_INVALID"},
		{"A hotkey", "hotkey", "maxTextLength", size, unchanged, "HOTKEY_INVALID"},
		{"Bindings", "store", "maxBindings", "bindings", unchanged, "BINDING_INVALID"},
		{"A binding's name", "store", "maxNameLength", "characters", unchanged, "BINDING_INVALID"},
		{"A key (2,560 characters on Windows, about 3,000 on macOS)", "store", "maxKeyLength", "characters", unchanged, "KEY_INVALID"},
		{"The wake phrase's name", "wake", "longestName", "characters", unchanged, "WAKE_PHRASE_INVALID"},
	}},
	{"Files", []limit{
		{"A WAV or FLAC recording", "internal/audio/wav", "MaxDuration", duration, "It is refused", "WAV_TOO_LONG"},
		{"An agent's settings, or a shell's start-up file", "agents/setup", "maxFile", size, "It is left as it is", "SETUP_UNREADABLE"},
	}},
}
