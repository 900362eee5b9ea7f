package view

// Codes for a call's life.
var (
	LiveOff         = define("LIVE_OFF", "Cloud calls are off. Turn them on in the tray or with `earshot config set live on`.")
	CallActive      = define("CALL_ACTIVE", "A call is already running. End it first.")
	CallNone        = define("CALL_NONE", "No call is running. Hold the talk key or run `earshot call start`.")
	CallCancelled   = define("CALL_CANCELLED", "That call was cancelled before it began. Start another with a new request id.")
	CallIdleEnded   = define("CALL_IDLE", "The call ended because nothing was said. The draft is kept.")
	CallLimit       = define("CALL_LIMIT", "The call reached its time limit. The draft is kept; start a new one.")
	CallRebound     = define("CALL_BINDING_CHANGED", "The call ended because you picked another binding.")
	CallFocusMoved  = define("CALL_FOCUS_MOVED", "The call ended because another session has the focus. What you said is in the draft that you left.")
	DictationMoved  = define("DICTATION_MOVED", "Now dictating to:")
	CallInvisible   = define("CALL_INVISIBLE", "A hands-free call needs the overlay or a tray icon to show it. Use the talk key, or start a tray host.")
	CallOverloaded  = define("CALL_OVERLOADED", "The call fell too far behind and was ended. The draft is kept; start a new one.")
	CallMuted       = define("CALL_MUTED", "The microphone is muted. Unmute to be heard.")
	HoldLimit       = define("HOLD_LIMIT", "The talk key was held for five minutes, so it counts as released. Press it again to go on.")
	HalfDuplex      = define("HALF_DUPLEX", "Echo cancellation is not working, so Earshot cannot hear you while it speaks. The talk key interrupts.")
	TypedTurns      = define("TYPED_TURN_UNSUPPORTED", "This provider takes speech only. Speak, or use `earshot draft set`.")
	VoiceOnlyLocal  = define("VOICE_ONLY_UNSUPPORTED", "A voice-only call needs a voice model. Pick another binding.")
	ActionRefused   = define("ACTION_REFUSED", "The voice model asked for something that it may not do. Nothing changed.")
	ActionInvalid   = define("ACTION_INVALID", "The voice model's request was malformed. Nothing changed; say it again.")
	ActionWithdrawn = define("ACTION_WITHDRAWN", "The voice model's request came too late and was dropped.")
)
