package assistant

import (
	"time"

	"earshot/call"
)

const (
	countdown    = 1500 * time.Millisecond
	consentLapse = 10 * time.Second
	// askLapse is how long a question of ours waits for its yes.
	askLapse = 15 * time.Second
	// staleDraft is the age at which the user may have forgotten what a draft says.
	staleDraft = 10 * time.Minute
)

// verdict is what a spoken or typed send command has earned.
type verdict int

const (
	verdictRefuse verdict = iota
	verdictAsk
	verdictCountdown
	verdictSend
)

// command is a turn that was read as a send command, or as a yes to "send this?".
type command struct {
	turn call.Turn
	// afterWords is true if the command was the last sentence of a longer turn.
	afterWords bool
	// confirms is true if it answers "send this?", which has just shown the text.
	confirms bool
	// modelDrafted is true if the voice model was given time to draft this turn's words.
	modelDrafted bool
}

// weigh is the consent gate's rule for the user's own words.
func weigh(c command, d draft, now time.Time) verdict {
	switch {
	case c.turn.Late:
		return verdictRefuse
	case c.turn.Unsure, c.turn.Overlapped, now.Sub(c.turn.Ended) > consentLapse:
		return verdictAsk
	case !c.confirms && now.Sub(d.changed) >= staleDraft:
		return verdictAsk
	case !c.modelDrafted && d.rewritten.After(c.turn.Started):
		// The user spoke of another revision.
		return verdictAsk
	case c.turn.Hold && !c.afterWords && !d.changed.After(c.turn.Started):
		return verdictSend
	case c.turn.Followed:
		// The speech that would have cancelled the countdown has already begun.
		return verdictRefuse
	default:
		return verdictCountdown
	}
}
