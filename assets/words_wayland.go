package assets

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
