package voicelab

import (
	"time"

	"earshot/providers"
)

// Setup is what the client configured.
type Setup struct {
	Instructions string
	Tools        []string // names
	Model, Voice string
	Hints        string // the language and vocabulary hints, in any wording
	// DetectTurns runs the server's voice detector over the audio. Otherwise only a commit ends a turn.
	DetectTurns bool
}

// Record is all that a call has received. Texts are as sent, so they may be wrapped in the adapter's own words.
type Record struct {
	Setup         Setup
	Audio         []int16 // at the dialect's InputRate
	Context       []string
	Announcements []string
	Typed         []string
	Results       []Result
	Truncations   []Truncation
	Cancels       int
	Turns         int // spoken turns that have ended
	SpeechStarts  int // by the server's voice detector
	Ended         bool
}

// Result is the client's answer to a tool call or a delegation.
type Result struct {
	ID      string
	Text    string            // as sent
	Outcome providers.Outcome // decoded from Text; after a delegation only Message is set
}

// Truncation is the client's report of how much of a reply was heard.
type Truncation struct {
	Reply  string // a Reply's ID
	Played time.Duration
}
