package notices

// Codes that any part may report.
var (
	Internal            = failure("INTERNAL", "Something went wrong inside Earshot. Its log on standard error has the cause.")
	PlatformUnsupported = failure("PLATFORM_UNSUPPORTED", "This part of Earshot does not work on this system yet.")
)

// Codes for the control socket and the command line.
var (
	AlreadyRunning  = failure("ALREADY_RUNNING", "Earshot is already running. Use that one, or end it with `earshot quit`.")
	NotRunning      = failure("NOT_RUNNING", "Earshot is not running. Start it with `earshot`.")
	ControlUnusable = failure("CONTROL_UNUSABLE", "The control socket cannot be used safely. Set XDG_RUNTIME_DIR to a folder that only you can use.")
	ControlLost     = failure("CONTROL_LOST", "Earshot did not answer, so the outcome is unknown. Check with `earshot status`.")
	ControlBusy     = failure("CONTROL_BUSY", "Too many programs are connected to Earshot. Close some and try again.")
	RequestInvalid  = failure("REQUEST_INVALID", "Earshot did not understand the request. If you have just upgraded, start Earshot again.")
	InputInvalid    = failure("INPUT_INVALID", "The input cannot be used, so nothing was changed. Give plain UTF-8 text within the limit.")
)

// Codes for commands that span several parts.
var (
	BindingInUse   = failure("BINDING_IN_USE", "A call is running on this binding. End it, then edit the binding.")
	FileUnreadable = failure("FILE_UNREADABLE", "The file cannot be opened. Check its path and permissions.")
)

// Codes for `earshot doctor`.
var (
	DoctorFailed     = failure("DOCTOR_FAILED", "Something that Earshot needs does not work. Each failed check names its fix.")
	MicSilent        = failure("MIC_SILENT", "The microphone gave nothing but silence. Unmute it, or pick another with `earshot config set audio.input NAME`, and speak during the check.")
	HotkeyNotHeld    = failure("HOTKEY_NOT_HELD", "The key is free, but the running Earshot does not have it. Run `earshot quit` and start it again.")
	RecogniserWrong  = failure("RECOGNISER_WRONG", "The recogniser runs, but did not understand the sample. Run `earshot models get speech` to repair the model, or update whisper.cpp.")
	AgentNotStarting = failure("AGENT_NOT_STARTING", "The agent's program does not start. Run it in a terminal to see why, or install it again.")
	AgentNotSetUp    = failure("AGENT_NOT_SET_UP", "The agent is not connected to this copy of Earshot. Connect it with `earshot setup`.")
	AgentHooksOff    = failure("AGENT_HOOKS_OFF", "The agent's own settings turn Earshot's hooks off. Turn hooks on there.")
)

// Codes for auto-start.
var (
	AutostartFailed = failure("AUTOSTART_FAILED", "The entry that starts Earshot at login could not be read or changed. Fix the cause and try again.")
)
