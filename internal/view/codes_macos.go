package view

// Codes that only macOS gives.
var (
	MacNoDesktop    = define("MAC_NO_DESKTOP", "This needs the Mac's desktop. Start Earshot there, not over SSH.")
	MacMicAsking    = define("MAC_MIC_ASKING", "macOS is asking whether Earshot may use the microphone. Allow it, then talk again.")
	MacMicDenied    = define("MAC_MIC_DENIED", "macOS keeps the microphone from Earshot. Allow Earshot, or the terminal that started it, in System Settings > Privacy & Security > Microphone.")
	MacNotNotifying = define("MAC_NOT_NOTIFYING", "macOS does not show Earshot's notifications. Start Earshot.app, and allow them in System Settings > Notifications.")
)
