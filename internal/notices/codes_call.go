package notices

// Codes for a call's life.
var (
	LiveOff         = failure("LIVE_OFF", "Cloud calls are off. Turn them on in the tray or with `earshot config set live on`.")
	CallActive      = failure("CALL_ACTIVE", "A call is already running. End it first.")
	CallNone        = failure("CALL_NONE", "No call is running. Hold the talk key or run `earshot call start`.")
	CallCancelled   = failure("CALL_CANCELLED", "That call was cancelled before it began. Start another with a new request id.")
	CallIdleEnded   = info("CALL_IDLE", "The call ended because nothing was said.")
	CallLimit       = attention("CALL_LIMIT", "The call reached its time limit. Start a new one.")
	CallRebound     = info("CALL_BINDING_CHANGED", "The call ended because you picked another binding.")
	CallFocusMoved  = attention("CALL_FOCUS_MOVED", "The call ended because another session has the focus. What you said is in the draft that you left.")
	DictationMoved  = info("DICTATION_MOVED", "Now dictating to:")
	CallInvisible   = failure("CALL_INVISIBLE", "A hands-free call needs the overlay or a tray icon to show it. Use the talk key, or start a tray host.")
	CallOverloaded  = failure("CALL_OVERLOADED", "The call fell too far behind and was ended. Start a new one.")
	CallMuted       = attention("CALL_MUTED", "The microphone is muted. Unmute to be heard.")
	HoldLimit       = attention("HOLD_LIMIT", "The talk key was held for five minutes, so it counts as released. Press it again to go on.")
	HoldDiscarded   = info("HOLD_DISCARDED", "Discarded. What you just said is not in the draft.")
	HalfDuplex      = attention("HALF_DUPLEX", "Echo cancellation is not working, so Earshot cannot hear you while it speaks. The talk key interrupts.")
	TypedTurns      = failure("TYPED_TURN_UNSUPPORTED", "This provider takes speech only. Speak, or use `earshot draft set`.")
	VoiceOnlyLocal  = failure("VOICE_ONLY_UNSUPPORTED", "A voice-only call needs a voice model. Pick another binding.")
	ActionRefused   = failure("ACTION_REFUSED", "The voice model asked for something that it may not do. Nothing changed.")
	ActionInvalid   = failure("ACTION_INVALID", "The voice model's request was malformed. Nothing changed; say it again.")
	ActionWithdrawn = failure("ACTION_WITHDRAWN", "The voice model's request came too late and was dropped.")
)

// Codes for a connection to a voice provider.
var (
	LiveAuthRequired        = failure("LIVE_AUTH_REQUIRED", "The provider did not accept the key or sign-in. Enter it again with `earshot binding edit`.")
	LiveAccessDenied        = failure("LIVE_ACCESS_DENIED", "The provider refused this account. Check its access to the model and voice.")
	LiveProtocolUnsupported = failure("LIVE_PROTOCOL_UNSUPPORTED", "The server does not speak the expected protocol. Check the binding's endpoint, model and profile.")
	LiveNetwork             = failure("LIVE_NETWORK", "The connection to the provider failed. Check the network and try again.")
	LiveRateLimited         = failure("LIVE_RATE_LIMITED", "The provider's rate limit or quota was reached. Wait, or check the account's billing.")
	LiveSessionExpired      = failure("LIVE_SESSION_EXPIRED", "The provider ended the call at its time limit. Start a new one.")
	LiveWaiting             = attention("LIVE_WAITING", "The provider's rate limit was reached. Earshot will ask again in a few seconds.")
	LiveModelRefused        = failure("LIVE_MODEL_REFUSED", "The provider does not have this model, or has retired it. Name another with `earshot binding edit NAME --model MODEL`.")
	LiveRecogniserRefused   = failure("LIVE_RECOGNISER_REFUSED", "The provider does not have this transcription model, or has retired it. End the binding's endpoint with ?transcription_model=NAME to name another. On Azure it needs a deployment of its own.")
	LiveNoTranscript        = failure("LIVE_NO_TRANSCRIPT", "The provider gave no transcript, so nothing could be sent by voice. Check that its transcription is enabled.")
	HeardLocally            = attention("HEARD_LOCALLY", "The provider gave no transcript, so this computer recognised what you said. Check the draft.")
	LiveEndpointInvalid     = failure("LIVE_ENDPOINT_INVALID", "This endpoint cannot be used. Correct it with `earshot binding edit`.")
	LiveProxyUnusable       = failure("LIVE_PROXY_UNUSABLE", "The proxy named in the environment cannot be used. Correct HTTPS_PROXY or NO_PROXY.")
)

// Codes for calls over WebRTC, and for the Codex sign-in.
var (
	OpusUnavailable       = failure("OPUS_UNAVAILABLE", "Calls over WebRTC need the Opus library. Install it (libopus0 on Debian) and restart Earshot.")
	CodexSignInMissing    = failure("CODEX_SIGN_IN_MISSING", "Codex is not signed in. Run `codex login` and sign in with ChatGPT.")
	CodexSignInExpired    = failure("CODEX_SIGN_IN_EXPIRED", "The Codex sign-in has expired, and Earshot never renews it. Use Codex once, or run `codex login`.")
	CodexSignInAPIKey     = failure("CODEX_SIGN_IN_API_KEY", "Codex is signed in with an API key, which Codex Live refuses. Run `codex login` and sign in with ChatGPT, or use an openai binding.")
	CodexSignInKeyring    = failure("CODEX_SIGN_IN_KEYRING", "Codex keeps its sign-in in the keyring, which Earshot does not read. Set cli_auth_credentials_store = \"file\" in Codex's config.toml and run `codex login`.")
	CodexSignInUnreadable = failure("CODEX_SIGN_IN_UNREADABLE", "Codex's auth.json cannot be read. Run `codex login` to write it again.")
)
