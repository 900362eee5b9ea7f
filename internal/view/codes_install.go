package view

// Codes for auto-start.
var (
	AutostartFailed = define("AUTOSTART_FAILED", "The entry that starts Earshot at login could not be read or changed. Fix the cause and try again.")
)
