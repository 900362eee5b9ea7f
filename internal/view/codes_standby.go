package view

// Codes for standby, guided enrolment and the screen lock.
var (
	WakeEnrolled  = define("WAKE_ENROLLED", "Wake word saved. Earshot listens for it while the wake word is on and an agent is attached.")
	WakeCancelled = define("WAKE_CANCELLED", "Enrolment was cancelled, and nothing has changed. `earshot wake enroll` starts again.")
	WakeInvisible = define("WAKE_INVISIBLE", "The wake word is paused, because no tray icon can show that the microphone is open. Start a tray host.")
	WakeBluetooth = define("WAKE_BLUETOOTH", "Standby holds a Bluetooth microphone open, which lowers the headset's sound quality and drains it. Set `audio.input` to another one.")
	DesktopLocked = define("DESKTOP_LOCKED", "The call ended because the screen locked or the computer slept. The draft is kept.")
)
