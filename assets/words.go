package assets

// Every phrase that the tray and the overlay show, apart from the sentences of the notices.
// Each is shown through i18n.T, or through i18n.Tf if it takes values.

// The state of the call and the microphone.
const (
	TextReady        = "Ready"
	TextStandby      = "Waiting for the wake word"
	TextEnrolling    = "Recording the wake word"
	TextMicTest      = "Testing the microphone"
	TextQuarantined  = "Microphone quarantined"
	TextConnecting   = "Connecting…"
	TextEnding       = "Ending…"
	TextListening    = "Listening"
	TextTranscribing = "Transcribing…"
	TextSpeaking     = "Speaking"
	TextMuted        = "Muted"
	TextInCall       = "In a call"
	TextHalfDuplex   = "half duplex"
	TextVoiceOnly    = "voice only"
	TextTokens       = "%s tokens"
	TextAudioSeconds = "%.0f s audio"
)

// Sessions.
const (
	TextNoSession     = "No agent"
	TextSendCopies    = "“send” copies to the clipboard"
	TextCopyOnly      = "copy only"
	TextIdle          = "idle"
	TextWorking       = "working"
	TextWaiting       = "waiting for you"
	TextGone          = "exited"
	TextOthersWaiting = "%d more waiting"
	TextPlanProgress  = "%d of %d"
	TextPlanComplete  = "Plan complete"
)

// The overlay's cards and buttons.
const (
	TextDraft          = "Draft"
	TextHintHold       = "Hold %s and speak"
	TextHintNoKey      = "Run “earshot talk toggle” and speak"
	TextHintSpeak      = "Say what you need, then “send it”"
	TextHintMuted      = "Unmute to speak"
	TextHintVoiceOnly  = "Just talk: this call cannot reach an agent"
	TextSendThis       = "Send this?"
	TextCountdown      = "Sending in a moment"
	TextAwaitingWords  = "Waiting for your last words"
	TextUnconfirmed    = "Draft, which may have arrived already"
	TextNotInDraft     = "Not in the draft yet"
	TextTakenAsCommand = "Taken as a command"
	TextRemember       = "Remember"
	TextAlwaysWrite    = "Always write “%s” for “%s”?"
	TextKeep           = "Add to draft"
	TextQueued         = "Queued until the agent is free"
	TextDelivering     = "Sending…"
	TextHiddenAbove    = "↑ %s more characters"
	TextHiddenBelow    = "↓ %s more characters"
	TextHiddenBoth     = "↑ %s  ↓ %s"
	TextScrollForMore  = "Scroll for more"
	TextQuestion       = "The agent asks"
	TextConfirmAnswer  = "Answer with this?"
	TextChooseSeveral  = "%s (choose any)"
	TextAnswer         = "Answer"
	TextNote           = "Proposed note"
	TextSayPhrase      = "Say your wake phrase, then pause"
	TextSayThis        = "Say “%s”, then pause"
	TextLearning       = "Learning the phrase…"
	TextAccept         = "Accept"
	TextDiscard        = "Discard"
	TextCancel         = "Cancel"
	TextSend           = "Send"
	TextEdit           = "Edit"
	TextCopy           = "Copy"
	TextMute           = "Mute"
	TextUnmute         = "Unmute"
	TextEnd            = "End"
)

// The tray's menu.
const (
	TextAppName         = "Earshot"
	TextStartCall       = "Start call"
	TextEndCall         = "End call"
	TextShowOverlay     = "Show overlay"
	TextSessions        = "Session"
	TextSessionsWaiting = "Session (%d more waiting)"
	TextMoveDraft       = "Move draft here from"
	TextBindings        = "Binding"
	TextBindingInUse    = "Binding: %s"
	TextCloudOn         = "Cloud calls: on"
	TextCloudOff        = "Cloud calls: off"
	TextCloudAudio      = "In a cloud call your audio leaves this machine,"
	TextCloudCost       = "and the provider may charge for it."
	TextCloudAllow      = "Allow cloud calls"
	TextCloudForbid     = "Turn cloud calls off"
	TextWakeWord        = "Listen for the wake word"
	TextEnrol           = "Record a wake word…"
	TextAutostart       = "Start at login"
	TextSettings        = "Settings…"
	TextQuit            = "Quit"
)

// What the hotkeys are called in the desktop's shortcut settings.
const (
	TextShortcutTalk = "Hold to talk"
	TextShortcutCall = "Start or end a hands-free call"
	TextShortcutSend = "Send the draft"
)

// Notifications that stand in for the overlay.
const (
	TextDraftElsewhere = "Characters in the draft: %d. `earshot draft show` prints it."
)
