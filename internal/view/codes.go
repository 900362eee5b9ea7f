package view

// Codes that any part may report.
var (
	Internal            = define("INTERNAL", "Something went wrong inside Earshot. Its log on standard error has the cause.")
	PlatformUnsupported = define("PLATFORM_UNSUPPORTED", "This part of Earshot does not work on this system yet.")
)
