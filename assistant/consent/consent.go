// Package consent decides whether words may leave for an agent. A Machine holds all of one session's pending sends
// and answers. It reads no clock and does no I/O: the caller gives it the facts, and carries out its effects.
//
// An offer is a send or an answer that has not been decided. A session has at most one:
//
//	                a send by hand                a voice model has
//	                while speech is unjudged      words to draft
//	Idle ─Authorise─▶ AwaitingSpeech ──────────▶ AwaitingModel ─────▶ weigh ──▶ Countdown ──▶ decided
//	  │                                                                 │ └─────────────────▶ decided
//	  └──Ask────────▶ Asking ◀───────────────── any doubt ──────────────┘
//	                    └── a yes is an Authorise; another turn, an edit or 15 s voids it
//
// Either wait is skipped when there is nothing to wait for, and any cancel takes any state to Idle.
// A decided choice of labels, or a slash command, leaves at once. Decided text is delivered, one at a time:
//
//	decided ──must wait──▶ Queued, behind any others ──cancel, failed turn, question, typed prompt──▶ back in the draft
//	   │                      │ first in line, the last turn is over, and no speech is unjudged           ▲
//	   └──────────────────────┴──▶ Delivering ──refused, with all that is queued behind it────────────────┘
//	   idle agent, steer or         │      └──45 s──▶ unknown: back in the draft, and sent again only after a question
//	   free-text answer             ▼                    │
//	                               sent ◀────────────────┘ a late acknowledgement
package consent

import "time"

// The gate's times.
const (
	CountdownTime = 1500 * time.Millisecond
	// Lapse is how long consent lasts.
	Lapse = 10 * time.Second
	// AskLapse is how long a question of ours waits for its yes.
	AskLapse = 15 * time.Second
	// ModelWait is how long a voice model and the user's transcript wait for each other.
	ModelWait = 3 * time.Second
	// StaleDraft is the age at which the user may have forgotten what a draft says.
	StaleDraft = 10 * time.Minute
	// AcknowledgeWait allows for a model that is slow to its first word, which is all that some agents give as a sign.
	AcknowledgeWait = 45 * time.Second
	// TurnWait is how long after an acknowledgement a turn that begins is taken to be the one that was asked for.
	TurnWait = 10 * time.Second
)

// State is how far an offer or a delivery has come.
type State int

// The states in the package's drawing.
const (
	Idle State = iota
	Asking
	AwaitingSpeech
	AwaitingModel
	Countdown
	Queued
	Delivering
)

// Request is what would leave: text from the draft, labels for the agent's question, or a slash command.
type Request struct {
	Text string
	// Revision is that of the draft over which it was made.
	Revision uint64
	// LeavesOutStep is true if Text lacks a last phrase of the draft that may be a step of the task.
	LeavesOutStep bool
	// Afterwards keeps it from steering a turn.
	Afterwards bool
	// Typed is what the agent's own prompt holds, which would go in front of Text.
	Typed string

	// Question is the one that Labels answer or, without those, Text.
	Question string
	Labels   [][]string

	Command string
}

// FromDraft is false for labels and for a command, which leave the draft alone.
func (r Request) FromDraft() bool { return r.Labels == nil && r.Command == "" }

// PicksLabels reports whether it is a choice among a question's options.
func (r Request) PicksLabels() bool { return r.Labels != nil }

// Redrafted is the same request for another revision of the draft.
func (r Request) Redrafted(text string, revision uint64) Request {
	return Request{Text: text, Revision: revision, Afterwards: r.Afterwards, Question: r.Question}
}

// Grant is how the user authorised a request.
type Grant struct {
	// ByHand is a click, a key or a command line. Otherwise it was a turn, which the other fields describe.
	ByHand         bool
	Started, Ended time.Time
	// Hold is true if the user marked the turn's bounds.
	Hold bool
	// AfterWords is true if the command ended a longer turn.
	AfterWords bool
	// Unsure is true if the words are a near miss, never became final, or may be our own playback.
	Unsure bool
	// Late is true if the call had ended, or the focus had moved, before the turn was judged.
	Late bool

	// confirms is true if it replies to a question of ours, which has just shown the request.
	confirms bool
}

// Facts are a session's state at one moment.
type Facts struct {
	Now time.Time

	Text     string
	Revision uint64
	// Changed is the draft's last edit; ByModel, a voice model's last; Rewritten, the last by hand or by a send.
	Changed, ByModel, Rewritten time.Time

	// Hearing is true while something that the user began to say is unjudged.
	Hearing bool
	// Undrafted is true if a voice model has not drafted all that was said; Drafting, if it still may.
	Undrafted, Drafting bool
	// Overflow is true if dictated words wait for room in the draft.
	Overflow bool

	// Busy is true if the agent cannot begin a turn now. Steers is true if it takes text into the one that runs.
	Busy, Steers bool
	// Question is the id of the agent's question that can be answered, if there is one.
	Question string
	// OlderThanQuestion is true if some of the draft was there before that was asked, and so may be no answer.
	OlderThanQuestion bool
}

// Action is what the caller must do after a transition.
type Action int

// The actions.
const (
	Nothing Action = iota
	// NeedsQuestion has the caller complete the draft and call Ask.
	NeedsQuestion
	// Withdrawn says that a question of ours is no longer asked.
	Withdrawn
	// Cancelled says that consent was given and is void.
	Cancelled
	// Enqueue takes the text out of the draft, to wait for the agent.
	Enqueue
	// Return puts text that was queued or on its way back into the draft.
	Return
	// Deliver hands the text to the agent. The caller reports the result with Acknowledged, Refused or Lost.
	Deliver
	// Overdue says that a delivery's fate is unknown.
	Overdue
	// Answer hands the labels to the agent. The caller reports the end of that with Answered.
	Answer
	// RunCommand has the agent run the slash command.
	RunCommand
)

// Effect is an action with what it applies to.
type Effect struct {
	Action  Action
	Request Request
	// FromQueue is true if a delivery's text had left the draft.
	FromQueue bool
	// Dequeued are the queued texts that come back with Return or Overdue, in order.
	Dequeued []string
	// Attempt numbers a delivery.
	Attempt int
}

// Machine is one session's consent. The zero value has nothing pending.
type Machine struct {
	offer    offer
	delivery delivery
	queue    []Entry
	entries  int
	// awaitedUntil is set while the turn for an acknowledged prompt has not been seen to begin.
	awaitedUntil time.Time
	unknown      unknown
	attempts     int
	// missed is when the words of a turn were last lost.
	missed time.Time
	// answering is the question whose answer is on its way.
	answering string

	// A transcript can come after the gesture that takes it back, so the gestures' times are kept.
	cancelled, pressed time.Time
	// interrupted is when speech, a key or a lapse last ended an offer. The next turn may still be about that offer.
	interrupted time.Time
}

// Advance makes one transition that time or new facts call for. Call it after every change, until it returns Nothing.
func (m *Machine) Advance(f Facts) Effect {
	if effect := m.advanceOffer(f); effect.Action != Nothing {
		return effect
	}
	return m.advanceDelivery(f)
}

// Due is when Advance must next be called even if nothing else happens. It is zero if there is no such time.
func (m *Machine) Due(now time.Time) (due time.Time) {
	for _, until := range []time.Time{m.offer.Until, m.delivery.until, m.awaitedUntil} {
		if until.After(now) && (due.IsZero() || until.Before(due)) {
			due = until
		}
	}
	return due
}

// Pending is an offer or a delivery as the user sees it.
type Pending struct {
	State        State
	Request      Request
	Since, Until time.Time
}
