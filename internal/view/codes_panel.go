package view

// Codes for the panel.
var (
	PanelNotStarted = define("PANEL_NOT_STARTED", "The settings page could not be served. Check that 127.0.0.1 can be used, or use `earshot config`.")
	PanelNoBrowser  = define("PANEL_NO_BROWSER", "No browser opened. Run `earshot settings --print`, and open that address yourself.")
	PanelRefused    = define("PANEL_REFUSED", "This address has been used or has expired. Open the settings again from the tray, or with `earshot settings`.")
	MicNoSpeech     = define("MIC_NO_SPEECH", "No speech came from the microphone. Check that it is not muted, or choose another one.")
)
