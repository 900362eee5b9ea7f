package transport

import (
	"context"
	"time"
)

// Bounds on what a provider may send, in bytes unless named otherwise.
const (
	MaxMessage   = 2 << 20
	MaxText      = 64 << 10
	MaxArguments = 160 << 10 // a full draft of 24,000 characters, each escaped as \uXXXX
	MaxID        = 256
	MaxCalls     = 16 // tool calls in one reply
	MaxSDP       = 256 << 10
)

// Deadlines are the timeouts of one call.
type Deadlines struct {
	Connect    time.Duration // the WebSocket upgrade, an SDP exchange, or ICE
	Handshake  time.Duration // from there until the provider is ready
	Stall      time.Duration // the longest silence from the provider, pongs included, and the longest write
	Transcript time.Duration // from the end of an utterance, or its last words, until it is given up as unsure
	Reply      time.Duration // from asking for a reply, or for its end, until that is given up
}

// The usual Deadlines.
const (
	connectWait    = 15 * time.Second
	handshakeWait  = 12 * time.Second
	stallWait      = 12 * time.Second
	transcriptWait = 8 * time.Second
	replyWait      = 10 * time.Second
)

type deadlinesKey struct{}

// DeadlinesOf returns the timeouts for a call dialled with ctx.
func DeadlinesOf(ctx context.Context) Deadlines {
	if deadlines, ok := ctx.Value(deadlinesKey{}).(Deadlines); ok {
		return deadlines
	}
	return Deadlines{Connect: connectWait, Handshake: handshakeWait, Stall: stallWait, Transcript: transcriptWait, Reply: replyWait}
}

// WithDeadlines replaces the timeouts of calls dialled with the returned context.
func WithDeadlines(ctx context.Context, deadlines Deadlines) context.Context {
	return context.WithValue(ctx, deadlinesKey{}, deadlines)
}
