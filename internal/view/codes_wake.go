package view

// Codes for enrolling a wake word and for scanning files with it.
var (
	WakeWeightsInvalid   = define("WAKE_WEIGHTS_INVALID", "The wake model's weights cannot be read. Repair them with `earshot models get wake`.")
	WakeNotEnrolled      = define("WAKE_NOT_ENROLLED", "No wake word is enrolled. Teach Earshot one with `earshot wake enroll`.")
	WakeEnrolmentInvalid = define("WAKE_ENROLMENT_INVALID", "The saved wake word is damaged or is from another version of Earshot. Enrol it again with `earshot wake enroll`.")
	WakeNotSaved         = define("WAKE_NOT_SAVED", "The wake word could not be saved, so the old one stays. Check the data folder's space and permissions, or set XDG_DATA_HOME.")
	WakePhraseInvalid    = define("WAKE_PHRASE_INVALID", "The phrase's name is too long. Give `--phrase` a few words.")
	WakeTakeCount        = define("WAKE_TAKE_COUNT", "Enrolment needs from 3 to 20 recordings of the phrase. Give it five, each with the phrase said once.")
	WakeTakeSilent       = define("WAKE_TAKE_SILENT", "No speech stood out in this take. Move closer to the microphone or somewhere quieter, and say the phrase again.")
	WakeTakeClipped      = define("WAKE_TAKE_CLIPPED", "This take is so loud that it is distorted. Move back or turn the microphone down, and say the phrase again.")
	WakeTakeShort        = define("WAKE_TAKE_SHORT", "This take is too short to tell from other speech. Use a phrase of three syllables or more.")
	WakeTakeLong         = define("WAKE_TAKE_LONG", "This take is too long. Say only the phrase, once, in under two and a half seconds.")
	WakeTakeInconsistent = define("WAKE_TAKE_INCONSISTENT", "One take does not sound like the others. Say the same phrase each time.")
	WakeFileInvalid      = define("WAKE_FILE_INVALID", "This is not a WAV or FLAC file that Earshot can read. Convert it, for example with `ffmpeg -i FILE out.wav`.")
)
