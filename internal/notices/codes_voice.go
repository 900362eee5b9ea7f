package notices

// Codes for the local voice.
var (
	ModelVoiceMissing  = failure("MODEL_VOICE_MISSING", "The voice is not installed. Get it with `earshot models get voice`.")
	VoiceEngineMissing = failure("VOICE_ENGINE_MISSING", "The voice's engine is missing or does not load. Install Earshot again from its package, or in a checkout run scripts/setup-onnxruntime.")
	VoiceEspeakMissing = failure("VOICE_ESPEAK_MISSING", "The voice needs the espeak-ng program to pronounce words. Install your system's espeak-ng package.")
	VoiceFailed        = failure("VOICE_FAILED", "The voice did not speak. `earshot doctor` checks it.")
	VoiceInCall        = failure("VOICE_IN_CALL", "The local voice does not speak in a call with a voice model. Ask the model, or hang up first.")
	VoiceLocked        = failure("VOICE_LOCKED", "Earshot does not speak while the screen is locked.")
	VoiceNoLanguage    = failure("VOICE_NO_LANGUAGE", "There is no voice for this language, so read it on the screen. On Windows and macOS you can add one in the system's speech settings.")
)
