package providers

import (
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// Event is something that a provider reported: one of the types in this file.
type Event interface{ event() }

// SpeechStarted opens an utterance, in hands-free calls only. It comes before any other event
// about that utterance, and cuts off the reply that is playing.
type SpeechStarted struct {
	Utterance string
	// Late marks one that came with the first words, because the dialect has no such signal.
	// The reply that is playing may be the answer to those words, so it is left alone.
	Late bool
}

// SpeechStopped says that an utterance's sound is over. A final Transcript implies it.
type SpeechStopped struct{ Utterance string }

// Transcript is the whole text of a user's utterance so far. Every utterance gets exactly one final one.
type Transcript struct {
	Utterance string
	Text      string
	Final     bool
	// Unsure marks a final text that is only the last interim one, because recognition failed or never finished.
	Unsure bool
	// Readings is set on an unsure final text whose language could not be told. It has the utterance in two
	// languages, the first of them as in Text. The user should be asked which was spoken.
	Readings [2]Reading
	// Foreign marks a final text whose speech may be in a language that no local model has.
	Foreign bool
}

// LanguageUnclear reports whether Readings is set.
func (t Transcript) LanguageUnclear() bool { return t.Readings[1].Language != "" }

// Reading is what an utterance says if it is in one language, named by its ISO 639-1 code.
type Reading struct{ Language, Text string }

// ReplyAudio is the next piece of the model's speech, at Traits.OutputRate. The receiver keeps PCM.
type ReplyAudio struct {
	Reply string
	Item  string // what Heard names; the same as Reply where the dialect has no items
	PCM   []int16
}

// ReplyText is the whole text of a reply so far.
type ReplyText struct {
	Reply string
	Text  string
}

// ReplyDone says that no more of a reply will come, although its audio may still be queued.
type ReplyDone struct {
	Reply string
	// Unfinished marks one that was not the model's last word on the user's turn.
	Unfinished bool
}

// ModelFailed says that the model will not deal with what the user has said, or not soon. Transcripts go on coming.
type ModelFailed struct{ Notice notices.Notice }

// Interrupted says that the provider itself cut the reply off, so queued audio is stale.
type Interrupted struct{}

// ToolCalls are the calls of one reply that completed. Calls from a cancelled reply are never reported.
type ToolCalls struct{ Calls []ToolCall }

// ToolCallsWithdrawn names reported calls that should not run after all.
type ToolCallsWithdrawn struct{ IDs []string }

// Delegation is a task that a model without tools hands over.
type Delegation struct {
	ID   string
	Text string // may be empty, and need not be the user's words
}

// Usage is the call's running total.
type Usage struct{ Total protocol.Usage }

// Warning is something that the user should see, and that does not end the call.
type Warning struct{ Notice notices.Notice }

// Closed is the last event. Err is nil only after Close.
type Closed struct{ Err error }

func (SpeechStarted) event()      {}
func (SpeechStopped) event()      {}
func (Transcript) event()         {}
func (ReplyAudio) event()         {}
func (ReplyText) event()          {}
func (ReplyDone) event()          {}
func (Interrupted) event()        {}
func (ToolCalls) event()          {}
func (ToolCallsWithdrawn) event() {}
func (Delegation) event()         {}
func (Usage) event()              {}
func (Warning) event()            {}
func (ModelFailed) event()        {}
func (Closed) event()             {}
