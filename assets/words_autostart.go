package assets

// TextAutostart is the tray menu's switch for auto-start.
const TextAutostart = "Start at login"
