package view

// Codes for `earshot doctor`.
var (
	DoctorFailed     = define("DOCTOR_FAILED", "Something that Earshot needs does not work. Each failed check names its fix.")
	MicSilent        = define("MIC_SILENT", "The microphone gave nothing but silence. Unmute it, or pick another with `earshot config set audio.input NAME`, and speak during the check.")
	HotkeyNotHeld    = define("HOTKEY_NOT_HELD", "The key is free, but the running Earshot does not have it. Run `earshot quit` and start it again.")
	RecogniserWrong  = define("RECOGNISER_WRONG", "The recogniser runs, but did not understand the sample. Run `earshot models get speech` to repair the model, or update whisper.cpp.")
	AgentNotStarting = define("AGENT_NOT_STARTING", "The agent's program does not start. Run it in a terminal to see why, or install it again.")
	AgentNotSetUp    = define("AGENT_NOT_SET_UP", "The agent is not connected to this copy of Earshot. Connect it with `earshot setup`.")
	AgentHooksOff    = define("AGENT_HOOKS_OFF", "The agent's own settings turn Earshot's hooks off. Turn hooks on there.")
)
