package notices

// Codes for the store, settings, bindings and keys.
var (
	StoreCorrupt       = failure("STORE_CORRUPT", "The settings file is damaged and was left as it is. Restore it, or move it away to start afresh.")
	StoreLocked        = failure("STORE_LOCKED", "Another program has the settings file open. Close it and try again.")
	StoreTooNew        = failure("STORE_TOO_NEW", "A newer Earshot wrote the settings file, so it was left as it is. Upgrade Earshot.")
	StoreFailed        = failure("STORE_FAILED", "The settings file could not be read or written. Check its permissions and the free disk space.")
	SettingUnknown     = failure("SETTING_UNKNOWN", "There is no such setting. `earshot config list` names them all.")
	SettingInvalid     = failure("SETTING_INVALID", "The setting cannot have this value and was not changed. Correct the value.")
	BindingUnknown     = failure("BINDING_UNKNOWN", "There is no such binding. `earshot binding list` names them all.")
	BindingInvalid     = failure("BINDING_INVALID", "The binding cannot be saved like this. Correct it and try again.")
	BindingBuiltIn     = failure("BINDING_BUILT_IN", "The `local` binding is built in and cannot be changed or removed. Add one with another name.")
	KeyInvalid         = failure("KEY_INVALID", "This is not a usable key. Paste the key alone, on one line.")
	KeyNotDeleted      = attention("KEY_NOT_DELETED", "The change was made, but the keyring is missing or locked, so a key that was saved there is not deleted. Delete it with your keyring's own program.")
	KeyEnvUnset        = failure("KEY_ENV_UNSET", "The variable that should hold the key is empty. Export it, then start Earshot again.")
	KeyringUnavailable = failure("KEYRING_UNAVAILABLE", "The system keyring is missing or locked. Unlock it, or put the key in an environment variable and name that with `--key-env VAR`.")
)

// Codes for the panel.
var (
	PanelNotStarted = failure("PANEL_NOT_STARTED", "The settings page could not be served. Check that 127.0.0.1 can be used, or use `earshot config`.")
	PanelNoBrowser  = failure("PANEL_NO_BROWSER", "No browser opened. Run `earshot settings --print`, and open that address yourself.")
	PanelRefused    = failure("PANEL_REFUSED", "This address has been used or has expired. Open the settings again from the tray, or with `earshot settings`.")
	MicNoSpeech     = failure("MIC_NO_SPEECH", "No speech came from the microphone. Check that it is not muted, or choose another one.")
)
