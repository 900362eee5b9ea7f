package notices

// Codes for the microphone, the speaker and sound files.
var (
	LiveMicNotFound     = failure("LIVE_MIC_NOT_FOUND", "No microphone was found. Plug one in or pick one in the system's sound settings, then try again.")
	LiveMicLost         = failure("LIVE_MIC_LOST", "The microphone stopped. Check that it is plugged in and try again.")
	LiveMicMuted        = attention("LIVE_MIC_MUTED", "The microphone is muted. Unmute it with its key or in the system's sound settings.")
	LiveMicSilent       = attention("LIVE_MIC_SILENT", "No sound is coming from the microphone. If you spoke, check its switch and its volume, or pick another in the settings.")
	LiveMicBusy         = failure("LIVE_MIC_BUSY", "A call or an enrolment is using the microphone. End it first.")
	LiveMicOverrun      = failure("LIVE_MIC_OVERRUN", "Earshot fell behind the microphone and stopped listening. Check the draft and say the rest again.")
	LiveMicQuarantined  = failure("LIVE_MIC_QUARANTINED", "The microphone did not close and may still be on. Earshot ignores it until it does; restart Earshot if this lasts.")
	LiveSpeakerNotFound = failure("LIVE_SPEAKER_NOT_FOUND", "No speaker was found. Plug one in or pick one in the system's sound settings, then try again.")
	LiveSpeakerLost     = failure("LIVE_SPEAKER_LOST", "The speaker stopped. Check that it is plugged in and try again.")
	LiveReplyTooLong    = failure("LIVE_REPLY_TOO_LONG", "The provider sent more speech than Earshot will queue. Start a new call.")
	EchoUnavailable     = attention("ECHO_UNAVAILABLE", "Echo cancellation is not available, so Earshot does not listen while it speaks. Install speexdsp (libspeexdsp1 on Debian).")
	WAVInvalid          = failure("WAV_INVALID", "This is not a WAV or FLAC file that Earshot can read. Convert it to PCM WAV, for example with `ffmpeg -i FILE out.wav`.")
	WAVTooLong          = failure("WAV_TOO_LONG", "This recording is too long. Split it into shorter files.")
)

// Codes for local speech recognition and its models.
var (
	ModelMissing         = failure("MODEL_MISSING", "The speech model is not installed. Get it with `earshot models get speech`.")
	ModelWakeMissing     = failure("MODEL_WAKE_MISSING", "The wake model is not installed. Get it with `earshot models get wake`.")
	ModelUnknown         = failure("MODEL_UNKNOWN", "There is no model of that name. `earshot models list` shows the names.")
	ModelDownloadFailed  = failure("MODEL_DOWNLOAD_FAILED", "The model could not be downloaded. Check the network and HF_ENDPOINT, or install a copy with `--from DIR`.")
	ModelInvalid         = failure("MODEL_INVALID", "The model's files are missing or are not the published ones, so nothing was installed. Get them again.")
	ModelNotSaved        = failure("MODEL_NOT_SAVED", "The model could not be saved. Check the models folder's space and permissions, or set EARSHOT_MODELS.")
	RecogniserMissing    = failure("RECOGNISER_MISSING", "The speech engine is missing or does not load. Install Earshot again from its package, or in a checkout run scripts/setup-engine.")
	RecogniserNotStarted = failure("RECOGNISER_NOT_STARTED", "The speech recogniser did not start. Run `earshot models get speech` to repair the model, then `earshot doctor`.")
	RecogniserFailed     = failure("RECOGNISER_FAILED", "The speech recogniser stopped. Talk again to restart it.")
	RecogniserBehind     = failure("RECOGNISER_BEHIND", "The speech recogniser cannot keep up. Free some processor time or use a smaller model.")
	LanguageNotHeard     = attention("LANGUAGE_NOT_HEARD", "The speech model may not know your language. For Chinese, and most others from outside Europe, run `earshot models get base` and set speech.model to speech.")
	LanguageUnknown      = failure("LANGUAGE_UNKNOWN", "The recogniser does not know this language. Set `language` to auto, en, zh-Hans, zh-Hant or another ISO 639-1 code.")
)
