package voicelab

import (
	"net/http"
	"slices"

	"earshot/internal/notices"
	"earshot/providers"
)

const (
	// Key is the only credential that the servers accept.
	Key = "sk-lab-4f9c2e71b8d3"
	// KeyVariable is the environment variable that holds Key in a Binding.
	KeyVariable = "VOICELAB_KEY"
	// Marker is in the text of every fault. It must never reach the screen.
	Marker = "PROVIDER-WORDS"
	// Heard is a word for a test to put in a transcript.
	Heard = "Marzipanda"
	// Drafted is one for a draft.
	Drafted = "Zanzibarge"
	// TestWords are what a server hears in the turn of `earshot binding test`.
	TestWords = "Please open the window."
	// ErrorText is what a server says with a fault. Like real ones, it quotes the key and the user.
	ErrorText = Marker + ": refused for " + Key + " " + Heard + " " + Drafted
)

// Dialect describes one protocol and its server.
type Dialect struct {
	Name       string
	InputRate  int
	OutputRate int
	// Exact means that PCM crosses the wire sample for sample, unpaced, with no silence skipped.
	Exact bool
	Can   Capabilities
	// Faults lists the faults that the server can play, besides those of a gateway.
	Faults []Fault
	// Mount returns the handler for a new server, whose URL is already known, and the way to reach it.
	Mount func(*Server) (http.Handler, Binding)
}

// Plays reports whether the dialect's server can play a fault.
func (d Dialect) Plays(fault Fault) bool {
	return gatewayStatus[fault] != 0 || slices.Contains(d.Faults, fault)
}

// Capabilities are the parts of a conversation that a dialect has.
type Capabilities struct {
	Tools      bool // false where the model delegates
	TypedTurns bool
	Context    bool // Inform reaches the server
	Cancel     bool // Interrupt reaches the server as a cancel
	Truncate   bool // Interrupt tells the server how much was heard
	Hints      bool // the language and vocabulary reach Setup.Hints
	Tokens     bool // usage is counted in tokens; otherwise in seconds of audio
	// CancelledCalls means that the wire shows a tool call to be from a cancelled reply.
	CancelledCalls bool
}

// Binding is how to reach a server.
type Binding struct {
	Flags   []string // for `earshot binding add NAME`
	Env     []string // NAME=value, for every earshot process; any file that they name exists already
	Account providers.Account
}

// KeyBinding is the Binding of a provider that takes Key. extra holds further flags.
func KeyBinding(provider string, account providers.Account, extra ...string) Binding {
	account.Key = Key
	flags := []string{"--provider", provider, "--key-env", KeyVariable}
	for _, flag := range [][]string{{"--endpoint", account.Endpoint}, {"--model", account.Model}, {"--voice", account.Voice}, {"--profile", account.Profile}} {
		if flag[1] != "" {
			flags = append(flags, flag...)
		}
	}
	return Binding{Flags: append(flags, extra...), Env: []string{KeyVariable + "=" + Key}, Account: account}
}

// Fault is a way for a provider to fail.
type Fault string

// Faults for Server.Refuse.
const (
	BadKey             Fault = "bad key"
	BadKeyAfterUpgrade Fault = "bad key after the upgrade"
	TooManyRequests    Fault = "429"
	NoICE              Fault = "ICE never connects"
)

// Faults for Server.Refuse that a gateway gives, before the dialect sees the request. Every server plays them.
const (
	Forbidden   Fault = "403"
	Unavailable Fault = "503"
	Redirected  Fault = "redirect"
)

var gatewayStatus = map[Fault]int{
	Forbidden:   http.StatusForbidden,
	Unavailable: http.StatusServiceUnavailable,
	Redirected:  http.StatusTemporaryRedirect,
}

// Faults for Call.Break.
const (
	Malformed  Fault = "malformed message"
	Oversized  Fault = "oversized message"
	Stall      Fault = "stall"
	Drop       Fault = "drop"
	OutOfQuota Fault = "quota runs out"
	Expired    Fault = "session expires"
)

// AtHandshake reports whether the fault is one for Server.Refuse.
func (f Fault) AtHandshake() bool {
	return f == BadKey || f == BadKeyAfterUpgrade || f == TooManyRequests || f == NoICE || gatewayStatus[f] != 0
}

// Code is the one right code for the fault.
func (f Fault) Code() notices.Code {
	switch f {
	case BadKey, BadKeyAfterUpgrade:
		return notices.LiveAuthRequired
	case Forbidden:
		return notices.LiveAccessDenied
	case Redirected:
		return notices.LiveEndpointInvalid
	case TooManyRequests, OutOfQuota:
		return notices.LiveRateLimited
	case Malformed, Oversized:
		return notices.LiveProtocolUnsupported
	case Expired:
		return notices.LiveSessionExpired
	default:
		return notices.LiveNetwork
	}
}
