package view

// Codes for local speech recognition and its models.
var (
	ModelMissing         = define("MODEL_MISSING", "The speech model is not installed. Get it with `earshot models get speech`.")
	ModelWakeMissing     = define("MODEL_WAKE_MISSING", "The wake model is not installed. Get it with `earshot models get wake`.")
	ModelUnknown         = define("MODEL_UNKNOWN", "There is no model of that name. `earshot models list` shows the names.")
	ModelDownloadFailed  = define("MODEL_DOWNLOAD_FAILED", "The model could not be downloaded. Check the network and HF_ENDPOINT, or install a copy with `--from DIR`.")
	ModelInvalid         = define("MODEL_INVALID", "The model's files are missing or are not the published ones, so nothing was installed. Get them again.")
	ModelNotSaved        = define("MODEL_NOT_SAVED", "The model could not be saved. Check the models folder's space and permissions, or set EARSHOT_MODELS.")
	RecogniserMissing    = define("RECOGNISER_MISSING", "whisper-server is not installed. Install whisper.cpp and put it on PATH. On Linux, `earshot-setup-whisper` (in a checkout, scripts/setup-whisper) fetches it.")
	RecogniserNotStarted = define("RECOGNISER_NOT_STARTED", "The speech recogniser did not start. Run `earshot models get speech` to repair the model, and check that whisper-server runs.")
	RecogniserFailed     = define("RECOGNISER_FAILED", "The speech recogniser stopped. The draft is kept; talk again to restart it.")
	RecogniserBehind     = define("RECOGNISER_BEHIND", "The speech recogniser cannot keep up. Free some processor time or use a smaller model.")
	LanguageUnknown      = define("LANGUAGE_UNKNOWN", "The recogniser does not know this language. Set `language` to auto, en, zh-Hans, zh-Hant or another ISO 639-1 code.")
)
