package assets

// The ways into the panel. Its own phrases are in panel/words.
const (
	TextSettings = "Settings…"
	TextEdit     = "Edit"
	TextMicTest  = "Testing the microphone"
)
