package view

// Codes for the store, settings, bindings and keys.
var (
	StoreCorrupt       = define("STORE_CORRUPT", "The settings file is damaged and was left as it is. Restore it, or move it away to start afresh.")
	StoreLocked        = define("STORE_LOCKED", "Another program has the settings file open. Close it and try again.")
	StoreTooNew        = define("STORE_TOO_NEW", "A newer Earshot wrote the settings file, so it was left as it is. Upgrade Earshot.")
	StoreFailed        = define("STORE_FAILED", "The settings file could not be read or written. Check its permissions and the free disk space.")
	SettingUnknown     = define("SETTING_UNKNOWN", "There is no such setting. `earshot config list` names them all.")
	SettingInvalid     = define("SETTING_INVALID", "The setting cannot have this value and was not changed. Correct the value.")
	BindingUnknown     = define("BINDING_UNKNOWN", "There is no such binding. `earshot binding list` names them all.")
	BindingInvalid     = define("BINDING_INVALID", "The binding cannot be saved like this. Correct it and try again.")
	BindingBuiltIn     = define("BINDING_BUILT_IN", "The `local` binding is built in and cannot be changed or removed. Add one with another name.")
	KeyInvalid         = define("KEY_INVALID", "This is not a usable key. Paste the key alone, on one line.")
	KeyEnvUnset        = define("KEY_ENV_UNSET", "The variable that should hold the key is empty. Export it, then start Earshot again.")
	KeyringUnavailable = define("KEYRING_UNAVAILABLE", "The system keyring is missing or locked. Unlock it, or put the key in an environment variable and name that with `--key-env VAR`.")
)

// Codes for the control socket and the command line.
var (
	AlreadyRunning  = define("ALREADY_RUNNING", "Earshot is already running. Use that one, or end it with `earshot quit`.")
	NotRunning      = define("NOT_RUNNING", "Earshot is not running. Start it with `earshot`.")
	ControlUnusable = define("CONTROL_UNUSABLE", "The control socket cannot be used safely. Set XDG_RUNTIME_DIR to a folder that only you can use.")
	ControlLost     = define("CONTROL_LOST", "Earshot did not answer, so the outcome is unknown. Check with `earshot status`.")
	ControlBusy     = define("CONTROL_BUSY", "Too many programs are connected to Earshot. Close some and try again.")
	RequestInvalid  = define("REQUEST_INVALID", "Earshot did not understand the request. If you have just upgraded, start Earshot again.")
	InputInvalid    = define("INPUT_INVALID", "The input cannot be used, so nothing was changed. Give plain UTF-8 text within the limit.")
)

// Codes for global hotkeys.
var (
	HotkeyInvalid     = define("HOTKEY_INVALID", "This cannot be a hotkey. Write modifiers and one key, such as ctrl+alt+space.")
	HotkeyTaken       = define("HOTKEY_TAKEN", "Another program already uses this hotkey. Pick another with `earshot config set`.")
	HotkeyUnavailable = define("HOTKEY_UNAVAILABLE", "This desktop gives Earshot no global hotkeys. Bind a shortcut to `earshot talk toggle`; `earshot doctor` prints the lines for it.")
)
