package view

// Codes for the tray icon, the overlay and desktop notifications.
var (
	TrayNoHost         = define("TRAY_NO_HOST", "This desktop shows no tray icons; the keys and commands still work. For the icon, enable a StatusNotifier (AppIndicator) tray.")
	OverlayNoDisplay   = define("OVERLAY_NO_DISPLAY", "The overlay found no display that it can use. Follow the draft with `earshot watch`.")
	OverlayDisplayLost = define("OVERLAY_DISPLAY_LOST", "The overlay lost its display. Start Earshot again once the desktop is back.")
	NotifyFailed       = define("NOTIFY_FAILED", "The desktop did not take the notification. Check that a notification service is running.")
)
