package view

// Codes for the microphone, the speaker and sound files.
var (
	LiveMicNotFound     = define("LIVE_MIC_NOT_FOUND", "No microphone was found. Plug one in or pick one in the system's sound settings, then try again.")
	LiveMicLost         = define("LIVE_MIC_LOST", "The microphone stopped. The draft is kept; check that it is plugged in and try again.")
	LiveMicBusy         = define("LIVE_MIC_BUSY", "A call or an enrolment is using the microphone. End it first.")
	LiveMicOverrun      = define("LIVE_MIC_OVERRUN", "Earshot fell behind the microphone and stopped listening. Check the draft and say the rest again.")
	LiveMicQuarantined  = define("LIVE_MIC_QUARANTINED", "The microphone did not close and may still be on. Earshot ignores it until it does; restart Earshot if this lasts.")
	LiveSpeakerNotFound = define("LIVE_SPEAKER_NOT_FOUND", "No speaker was found. Plug one in or pick one in the system's sound settings, then try again.")
	LiveSpeakerLost     = define("LIVE_SPEAKER_LOST", "The speaker stopped. The draft is kept; check that it is plugged in and try again.")
	LiveReplyTooLong    = define("LIVE_REPLY_TOO_LONG", "The provider sent more speech than Earshot will queue. Start a new call; the draft is kept.")
	EchoUnavailable     = define("ECHO_UNAVAILABLE", "Echo cancellation is not available, so Earshot does not listen while it speaks. Install speexdsp (libspeexdsp1 on Debian).")
	WAVInvalid          = define("WAV_INVALID", "This is not a WAV file that Earshot can read. Convert it to PCM WAV, for example with `ffmpeg -i FILE out.wav`.")
	WAVTooLong          = define("WAV_TOO_LONG", "This recording is too long. Split it into shorter files.")
)
