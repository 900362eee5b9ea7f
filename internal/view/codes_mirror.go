package view

// Codes for the file that carries unsent drafts over a restart.
var (
	MirrorNoKey      = define("MIRROR_NO_KEY", "Drafts will not survive a restart, because the keyring gave no key to seal them with. Unlock it, or send them before you quit.")
	MirrorNotWritten = define("MIRROR_NOT_WRITTEN", "Drafts may not survive a restart, because the runtime folder cannot be written. Free some space, or send them before you quit.")
	MirrorLocked     = define("MIRROR_LOCKED", "Earlier drafts cannot be opened now. They are kept, but new ones will not be. Send those, unlock the keyring and restart Earshot.")
	MirrorTooNew     = define("MIRROR_TOO_NEW", "Earlier drafts are from a newer Earshot. They are kept, but new ones will not be. Start that version, or delete their file and restart.")
	MirrorLost       = define("MIRROR_LOST", "Earlier drafts could not be brought back: their file is damaged, or their key is gone. Say them again.")
)
