// Package providers is the one interface behind which every speech provider sits.
// Adapters below it turn a wire dialect into the events of this package; the caller knows no dialect.
//
// All audio is mono 16-bit PCM. Every error that crosses this interface is a *notices.Error.
package providers

import (
	"context"
	"net/url"
	"time"

	"earshot/internal/protocol"
)

// Provider opens calls for one binding.
type Provider interface {
	// Traits is known before dialling, because capture starts first.
	Traits() Traits
	// Dial returns once the provider is ready for audio. ctx bounds the dial only.
	Dial(ctx context.Context, setup Setup) (Conn, error)
}

// Account is a binding's choices with its key. An empty field means the adapter's default.
type Account struct {
	Endpoint   string
	Model      string
	Voice      string
	Profile    string
	Transport  string
	Key        string
	AllowPlain bool // permits ws:// and http:// beyond loopback
}

// Traits are the differences between providers that the caller must know.
type Traits struct {
	InputRate  int
	OutputRate int // 0 if it never speaks
	// HasModel means that a model answers the user. Without one this is dictation: transcripts are all that comes.
	HasModel bool
	// Remote means that what the user says goes to a server. It needs the `live` setting, and a hang-up stops it at once.
	Remote bool
	// AudioHost is the server that gets the microphone's sound, if any. AudioLeaves means that it is on another computer.
	AudioHost   string
	AudioLeaves bool
	// Metered means that a call may cost money, so its time and usage are shown and its limit is strict.
	Metered bool
	// LocalRecogniser means that the transcripts are our own recogniser's, which can be slow on a busy machine.
	LocalRecogniser bool
	// OwnVoice means that our own voice speaks, so that an announcement reaches no model.
	OwnVoice bool
	// Tools is false where the model can only delegate.
	Tools      bool
	TypedTurns bool
	// Negotiates is true where connecting means an SDP exchange.
	Negotiates bool
}

// Cloud returns t with the traits that every cloud service has.
func (t Traits) Cloud(endpoint *url.URL) Traits {
	t.HasModel, t.Remote, t.Metered = true, true, true
	t.AudioHost, t.AudioLeaves = endpoint.Hostname(), !IsLoopback(endpoint)
	return t
}

// Route is what the user is shown of the traits.
func (t Traits) Route() protocol.Route {
	return protocol.Route{Dictation: !t.HasModel, AudioHost: t.AudioHost, AudioLeaves: t.AudioLeaves, WordsLeave: t.Remote && t.AudioHost == ""}
}

// Setup is what one call asks of a provider.
type Setup struct {
	Mode         protocol.CallMode
	Instructions string
	Tools        []Tool
	Language     string // "auto", "en", "zh-Hans", "zh-Hant" or another ISO 639-1 code
	Vocabulary   []string
}

// Conn is one live connection. One goroutine at a time calls its methods, and none of them waits
// for the provider's answer or for pacing; Close alone may be called from anywhere, at any time.
// Each write has its own deadline. A method's error is fatal to the call.
type Conn interface {
	// Events ends with one Closed, and is closed after it. After Close nobody need read it.
	Events() <-chan Event

	// BeginHold and EndHold bracket the audio of one press of the talk key, in protocol.ModeHold only.
	// Whatever the provider's own turn detection makes of it, all that was said in the hold is
	// reported as one utterance named id, which gets exactly one final Transcript, after EndHold.
	// A hold in which nothing was said ends in an empty one. A new hold may begin before that.
	BeginHold(id string) error
	EndHold() error
	// SendAudio takes samples at Traits.InputRate, possibly a backlog of many seconds. It does not keep pcm.
	SendAudio(pcm []int16) error
	// SetMuted says that hands-free audio stops or resumes. Muting finishes an utterance under way.
	SetMuted(muted bool) error

	// SendText is a typed user turn, which the model answers. It needs Traits.TypedTurns.
	SendText(text string) error
	// Inform gives the model context without asking for a reply or cutting one off. Best effort.
	Inform(text string) error
	// Announce has a short sentence spoken, with no tools where that can be arranged.
	Announce(text string) error
	// Interrupt cancels any reply under way and tells the provider how much of it was heard.
	// No further ReplyAudio or ToolCalls of that reply follow. It is harmless when nothing plays.
	Interrupt(heard Heard) error
	// SendResults answers the calls of one ToolCalls event, or one Delegation, and lets the model go on.
	SendResults(results []ToolResult) error

	// Close hangs up within two seconds. Closing twice is harmless.
	Close() error
}

// Heard is how much of a reply item really reached the speaker. Item is empty if none was playing.
type Heard struct {
	Item   string
	Played time.Duration
}
