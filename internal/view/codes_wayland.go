package view

// Codes for hotkeys that a Wayland desktop binds.
var (
	HotkeyRefused = define("HOTKEY_REFUSED", "The desktop did not allow Earshot's hotkeys. Start Earshot again to be asked once more, or bind the lines that `earshot doctor` prints.")
	HotkeyUnbound = define("HOTKEY_UNBOUND", "The desktop gave this hotkey no key. Pick one in its shortcut settings, or bind the lines that `earshot doctor` prints.")
)
