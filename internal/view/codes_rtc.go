package view

// Codes for calls over WebRTC, and for the Codex sign-in.
var (
	OpusUnavailable       = define("OPUS_UNAVAILABLE", "Calls over WebRTC need the Opus library. Install it (libopus0 on Debian) and restart Earshot.")
	CodexSignInMissing    = define("CODEX_SIGN_IN_MISSING", "Codex is not signed in. Run `codex login` and sign in with ChatGPT.")
	CodexSignInExpired    = define("CODEX_SIGN_IN_EXPIRED", "The Codex sign-in has expired, and Earshot never renews it. Use Codex once, or run `codex login`.")
	CodexSignInAPIKey     = define("CODEX_SIGN_IN_API_KEY", "Codex is signed in with an API key, which Codex Live refuses. Run `codex login` and sign in with ChatGPT, or use an openai binding.")
	CodexSignInKeyring    = define("CODEX_SIGN_IN_KEYRING", "Codex keeps its sign-in in the keyring, which Earshot does not read. Set cli_auth_credentials_store = \"file\" in Codex's config.toml and run `codex login`.")
	CodexSignInUnreadable = define("CODEX_SIGN_IN_UNREADABLE", "Codex's auth.json cannot be read. Run `codex login` to write it again.")
)
