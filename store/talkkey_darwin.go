package store

// macOS keeps ctrl+alt+space for switching input sources.
const defaultTalkKey = "ctrl+shift+space"
