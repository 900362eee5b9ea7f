// Package utterance turns a provider's transcript pieces and turn detection into the utterances that
// providers.Conn promises, for dialects that cannot say which hold a piece belongs to or when a text is whole.
//
// A final text can send the draft, and "send it" may yet become "send it to the logger". So a text is
// final only once the sound and the words have both been still for a moment, and it is Unsure if the
// provider never finished it, never answered the last of the sound, or gave far too few words for it.
//
// A Tracker sees both directions of the connection:
//
//	Conn methods    → BeginHold, Audio, EndHold → Config.Input, which sends or paces them
//	sending         → Sent for all audio, and Ended for the end of a hold or a mute, as they really leave
//	receiving       → Append or Revise, Finish or Fail, Answered → Config.Emit
//
// A hold that begins before the last one is final waits in the Tracker, audio and all, so that the two
// holds' words cannot mix.
package utterance

import (
	"math"
	"sync"
	"time"

	"earshot/internal/loop"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
)

const (
	// settle is the stillness after the sound, and after words that the provider did not call finished.
	settle = 800 * time.Millisecond
	// settleFinished is the stillness after words that it did.
	settleFinished = 150 * time.Millisecond
	// settleUnanswered is the stillness where nothing at all says that the provider took the turn as over.
	settleUnanswered = 1500 * time.Millisecond
	// settleScant is the stillness after words that seem too few for the sound.
	settleScant = 2500 * time.Millisecond
	// patience is the wait for words that are owed, after which the text is Unsure.
	patience = 3 * time.Second
	// noisePatience ends a hands-free utterance after its last words even if some sound goes on.
	noisePatience = 10 * time.Second
	// straggle is how long after a final text more of it might still arrive.
	straggle = 5 * time.Second

	never      = time.Duration(math.MaxInt64)
	maxWaiting = 6 * time.Minute // of audio, in holds that wait their turn
)

// Input passes the user's input on towards the provider.
type Input struct {
	Begin func() error
	Audio func(pcm []int16) error // must not keep pcm
	End   func() error
}

// Config ties a Tracker to its adapter. Every function in it is called with Lock held.
type Config struct {
	// Lock is the adapter's own. It must be held for each call of a Tracker method; the Tracker's timer takes it.
	Lock sync.Locker
	Mode protocol.CallMode
	Rate int
	// Finishes says that the dialect ends every segment, so that one left open is Unsure.
	Finishes bool
	// Overdue is the wait for an utterance's first words, unless another hold is waiting behind it.
	Overdue time.Duration

	Input Input
	Emit  func(providers.Event)
	// Settled, if set, is called when Busy may have turned false by itself.
	Settled func()
	// Fail takes an Input error that there is no caller to return to.
	Fail func(error)
}

// Tracker follows what the user says in one call.
type Tracker struct {
	config Config
	meter  voiceMeter
	closed bool
	paused bool

	timer loop.Timer
	// These are bound once, because every voiced frame sets the timer and must not allocate.
	owner   loop.Owner
	onTimer func()

	current *utterance // nil between utterances
	waiting []*hold
	count   int

	last      *utterance // the latest that had words or ended Unsure
	lastFinal time.Time
}

// hold is a press of the talk key that waits for the one before it.
type hold struct {
	id    string
	pcm   []int16
	ended bool
}

// New returns a Tracker, which must be closed.
func New(config Config) *Tracker {
	t := &Tracker{config: config, meter: newVoiceMeter(config.Rate)}
	t.owner, t.onTimer = loop.Locked{Locker: config.Lock}, t.wake
	return t
}

// Close ends every utterance as Unsure, and stops the timer for good. After a failure, call it before ending the event stream.
func (t *Tracker) Close() {
	t.closed = true
	t.timer.Stop()
	if t.current != nil {
		t.finish(t.current, false)
	}
	for _, h := range t.waiting {
		t.finish(&utterance{id: h.id}, false)
	}
	t.current, t.waiting = nil, nil
}

// Busy reports whether the user is speaking, or has said something that is not final yet.
func (t *Tracker) Busy() bool {
	return t.current != nil || t.config.Mode != protocol.ModeHold && t.meter.heardWithin(settleUnanswered)
}

// Trailing reports whether the model has answered an utterance whose first words are still to come.
func (t *Tracker) Trailing() bool {
	return t.current != nil && len(t.current.parts) == 0 && !t.current.answered.IsZero()
}

// BeginHold is Conn.BeginHold.
func (t *Tracker) BeginHold(id string) error {
	if t.current != nil {
		t.waiting = append(t.waiting, &hold{id: id})
		t.review()
		return nil
	}
	t.meter.forget()
	t.current = &utterance{id: id, held: true}
	return t.config.Input.Begin()
}

// Audio is Conn.SendAudio. In a hold-to-talk call it drops audio that is outside a hold.
func (t *Tracker) Audio(pcm []int16) error {
	if len(t.waiting) == 0 {
		if t.config.Mode == protocol.ModeHold && (t.current == nil || !t.current.held) {
			return nil
		}
		return t.config.Input.Audio(pcm)
	}
	samples := len(pcm)
	for _, h := range t.waiting {
		samples += len(h.pcm)
	}
	if t.meter.duration(samples) > maxWaiting {
		return notices.LiveNetwork.Errorf("too much speech is waiting to be sent")
	}
	if newest := t.waiting[len(t.waiting)-1]; !newest.ended {
		newest.pcm = append(newest.pcm, pcm...)
	}
	return nil
}

// EndHold is Conn.EndHold.
func (t *Tracker) EndHold() error {
	if len(t.waiting) > 0 {
		t.waiting[len(t.waiting)-1].ended = true
		return nil
	}
	if t.current == nil || !t.current.held {
		return nil
	}
	t.current.held = false
	return t.config.Input.End()
}

// Sent takes audio as it goes to the provider.
func (t *Tracker) Sent(pcm []int16) {
	if t.meter.listen(pcm) {
		t.review()
	}
}

// Ended says that the end of a hold, or a mute, has gone to the provider.
func (t *Tracker) Ended() {
	if u := t.current; u != nil && !u.held {
		u.ended = time.Now()
		t.stop(u)
		t.review()
	}
}

// Append adds a fragment to a segment, which is one of the provider's own turns. A dialect without ids names it "".
func (t *Tracker) Append(segment, fragment string) {
	if fragment != "" {
		t.update(segment, piece{fragment: fragment})
	}
}

// Revise replaces a segment's text. An empty text only says that the segment has begun.
func (t *Tracker) Revise(segment, text string) {
	t.update(segment, piece{whole: text})
}

// Finish says that a segment is whole. Unless text is empty, it replaces the segment's own.
func (t *Tracker) Finish(segment, text string) {
	if u := t.current; text != "" || u.open(segment) != nil || u != nil && !u.held && len(u.parts) == 0 {
		t.update(segment, piece{whole: text, finished: true})
	}
}

// FinishWords is Finish for a dialect without ids, if any words have come. Otherwise they are still owed.
func (t *Tracker) FinishWords() {
	if t.current.open("") != nil {
		t.Finish("", "")
	}
}

// Fail says that the provider gave up on a segment.
func (t *Tracker) Fail(segment string) {
	t.update(segment, piece{finished: true, failed: true})
}

// Answered says that the model has begun to reply or to call a tool, on hearing the user.
// Call it before emitting that reply, so that the utterance is seen to stop before the reply plays.
func (t *Tracker) Answered() {
	if t.current == nil && t.config.Mode != protocol.ModeHold && t.meter.heardWithin(straggle) {
		t.start()
	}
	if u := t.current; u != nil && !u.held && u.answered.IsZero() {
		u.answered = time.Now()
		t.stop(u)
		t.review()
	}
}

// Pause says that the connection is gone, so stillness means nothing until Resume.
func (t *Tracker) Pause() { t.paused = true }

// Resume follows Pause. whole says that all the audio of the utterance under way is about to be sent again,
// so that its words will come afresh. Otherwise some may have been lost.
func (t *Tracker) Resume(whole bool) {
	t.paused = false
	if whole {
		t.meter.forget()
	}
	if u := t.current; u != nil && whole {
		*u = utterance{id: u.id, held: u.held, doubtful: u.doubtful, stopped: u.stopped, earlier: u.text(), heard: time.Now()}
		u.stoppedAt = never // the replayed audio must not count as new speech
	} else if u != nil {
		u.doubtful = true
	}
	t.review()
}
