package notices

// Codes for enrolling a wake word and for scanning files with it.
var (
	WakeWeightsInvalid   = failure("WAKE_WEIGHTS_INVALID", "The wake model's weights cannot be read. Repair them with `earshot models get wake`.")
	WakeNotEnrolled      = failure("WAKE_NOT_ENROLLED", "No wake word is enrolled. Teach Earshot one with `earshot wake enroll`.")
	WakeEnrolmentInvalid = failure("WAKE_ENROLMENT_INVALID", "The saved wake word is damaged or is from another version of Earshot. Enrol it again with `earshot wake enroll`.")
	WakeNotSaved         = failure("WAKE_NOT_SAVED", "The wake word could not be saved, so the old one stays. Check the data folder's space and permissions, or set XDG_DATA_HOME.")
	WakePhraseInvalid    = failure("WAKE_PHRASE_INVALID", "The phrase's name is too long. Give `--phrase` a few words.")
	WakeTakeCount        = failure("WAKE_TAKE_COUNT", "Enrolment needs from 3 to 20 recordings of the phrase. Give it five, each with the phrase said once.")
	WakeTakeSilent       = failure("WAKE_TAKE_SILENT", "No speech stood out in this take. Move closer to the microphone or somewhere quieter, and say the phrase again.")
	WakeTakeClipped      = failure("WAKE_TAKE_CLIPPED", "This take is so loud that it is distorted. Move back or turn the microphone down, and say the phrase again.")
	WakeTakeShort        = failure("WAKE_TAKE_SHORT", "This take is too short to tell from other speech. Use a phrase of three syllables or more.")
	WakeTakeLong         = failure("WAKE_TAKE_LONG", "This take is too long. Say only the phrase, once, in under two and a half seconds.")
	WakeTakeInconsistent = failure("WAKE_TAKE_INCONSISTENT", "One take does not sound like the others. Say the same phrase each time.")
	WakeFileInvalid      = failure("WAKE_FILE_INVALID", "This is not a WAV or FLAC file that Earshot can read. Convert it, for example with `ffmpeg -i FILE out.wav`.")
)

// Codes for standby, guided enrolment and the screen lock.
var (
	WakeEnrolled  = success("WAKE_ENROLLED", "Wake word saved. Once it is on (`earshot wake on`), Earshot listens for it while an agent is open.")
	WakeCancelled = failure("WAKE_CANCELLED", "Enrolment was cancelled, and nothing has changed. `earshot wake enroll` starts again.")
	WakeInvisible = failure("WAKE_INVISIBLE", "The wake word is paused, because no tray icon can show that the microphone is open. Start a tray host.")
	WakeBluetooth = attention("WAKE_BLUETOOTH", "Standby holds a Bluetooth microphone open, which lowers the headset's sound quality and drains it. Set `audio.input` to another one.")
	DesktopLocked = info("DESKTOP_LOCKED", "The call ended because the screen locked or the computer slept.")
)
