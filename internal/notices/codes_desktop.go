package notices

// Codes for global hotkeys.
var (
	HotkeyInvalid     = failure("HOTKEY_INVALID", "This cannot be a hotkey. Write modifiers and one key, such as ctrl+alt+space.")
	HotkeyTaken       = failure("HOTKEY_TAKEN", "Another program already uses this hotkey. Pick another with `earshot config set`.")
	HotkeyUnavailable = failure("HOTKEY_UNAVAILABLE", "This desktop gives Earshot no global hotkeys. Bind a shortcut to `earshot talk toggle`; `earshot doctor` prints the lines for it.")
)

// Codes for hotkeys that a Wayland desktop binds.
var (
	HotkeyRefused = failure("HOTKEY_REFUSED", "The desktop did not allow Earshot's hotkeys. Start Earshot again to be asked once more, or bind the lines that `earshot doctor` prints.")
	HotkeyUnbound = failure("HOTKEY_UNBOUND", "The desktop gave this hotkey no key. Pick one in its shortcut settings, or bind the lines that `earshot doctor` prints.")
)

// Codes for the tray icon, the overlay and desktop notifications.
var (
	TrayNoHost         = attention("TRAY_NO_HOST", "This desktop shows no tray icons; the keys and commands still work. For the icon, enable a StatusNotifier (AppIndicator) tray.")
	OverlayNoDisplay   = failure("OVERLAY_NO_DISPLAY", "The overlay found no display that it can use. Follow the draft with `earshot watch`.")
	OverlayDisplayLost = failure("OVERLAY_DISPLAY_LOST", "The overlay lost its display. Start Earshot again once the desktop is back.")
	NotifyFailed       = failure("NOTIFY_FAILED", "The desktop did not take the notification. Check that a notification service is running.")
)

// Codes for typing into a window and for raising one.
var (
	TypeUnavailable = failure("TYPE_UNAVAILABLE", "Earshot cannot type here, so nothing was typed. Copy the text and paste it.")
	TypeNotStarted  = failure("TYPE_NOT_STARTED", "Nothing was typed. Click where the text should go, let go of all keys, and try again.")
	TypeCutShort    = failure("TYPE_CUT_SHORT", "Only part of the text was typed. Check the window before you try again.")
	RaiseFailed     = attention("RAISE_FAILED", "The session's window could not be brought to the front. Switch to it yourself.")
)

// Codes that only macOS gives.
var (
	MacNoDesktop    = failure("MAC_NO_DESKTOP", "This needs the Mac's desktop. Start Earshot there, not over SSH.")
	MacMicAsking    = failure("MAC_MIC_ASKING", "macOS is asking whether Earshot may use the microphone. Allow it, then talk again.")
	MacMicDenied    = failure("MAC_MIC_DENIED", "macOS keeps the microphone from Earshot. Allow Earshot, or the terminal that started it, in System Settings > Privacy & Security > Microphone.")
	MacKeysDenied   = failure("MAC_KEYS_DENIED", "macOS keeps this key from Earshot. Allow Earshot in System Settings > Privacy & Security, and choose the key again.")
	MacNotNotifying = failure("MAC_NOT_NOTIFYING", "macOS does not show Earshot's notifications. Start Earshot.app, and allow them in System Settings > Notifications.")
)
