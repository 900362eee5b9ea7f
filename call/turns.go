package call

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"earshot/providers"
)

const (
	// turnPause is the quiet that ends a hands-free turn, on top of the pause that ended its last utterance.
	turnPause = 700 * time.Millisecond
	// voiceOverrun is how much longer a sound that the provider takes for no speech may keep a turn open.
	voiceOverrun = 2 * time.Second
	// utterancesPerTurn bounds a turn, so that an endless talker still sees the draft grow.
	utterancesPerTurn = 32
)

// Turn is one whole hold, one typed text, or hands-free speech taken together across short pauses.
type Turn struct {
	ID string
	// Session is what Request.Session or Follow had set when it was captured.
	Session string
	// Segments are the texts of its utterances, in order.
	Segments       []string
	Started, Ended time.Time
	// Hold is true if the user marked its bounds, with the talk key or by typing it.
	Hold bool
	// Unsure is true if some of its text never became final.
	Unsure bool
	// Readings is set if the language of some of it was unclear. They are those of the whole turn, the first as in Segments.
	Readings [2]providers.Reading
	// Overlapped is true if it may be our own playback, heard again.
	Overlapped bool
	// HeardLocally is true if the provider gave no words, and these are from Line.Fallback. They are Unsure.
	HeardLocally bool
	// Late is true if the call had ended by the time that its text was known.
	Late bool
}

// LanguageUnclear reports whether Readings is set.
func (t Turn) LanguageUnclear() bool { return t.Readings[1].Language != "" }

type utterance struct {
	id, text               string
	stopped, final, unsure bool
	readings               [2]providers.Reading
}

type pendingTurn struct {
	Turn
	utterances []*utterance
	// sealed turns take no more utterances.
	sealed bool
	// audio is a hold's, for Line.Fallback. recognising is true while that runs.
	audio       []int16
	recognising bool
}

func (p *pendingTurn) all(test func(*utterance) bool) bool {
	return !slices.ContainsFunc(p.utterances, func(u *utterance) bool { return !test(u) })
}

func (p *pendingTurn) silent() bool { return p.all(func(u *utterance) bool { return u.stopped }) }
func (p *pendingTurn) final() bool  { return p.all(func(u *utterance) bool { return u.final }) }

func (p *pendingTurn) turn() Turn {
	turn := p.Turn
	var other []string
	for _, u := range p.utterances {
		turn.Segments, other = append(turn.Segments, u.text), append(other, cmp.Or(u.readings[1].Text, u.text))
		if u.readings[1].Language != "" {
			turn.Readings = u.readings
		}
		turn.Unsure = turn.Unsure || u.unsure || !u.final
	}
	if turn.LanguageUnclear() {
		turn.Readings[0].Text, turn.Readings[1].Text = strings.Join(turn.Segments, " "), strings.Join(other, " ")
	}
	return turn
}

// turns assembles utterances into turns and releases them in capture order.
// It is a plain state machine: the time is always passed in.
type turns struct {
	pending []*pendingTurn
	voice   voiceLog
	// detain, if set, may keep back a turn that is otherwise ready, and with it those behind.
	detain func(*pendingTurn) bool
}

// open begins a turn whose bounds the user marks.
func (t *turns) open(id string, now time.Time) {
	t.pending = append(t.pending, &pendingTurn{
		Turn: Turn{ID: id, Session: t.voice.session, Started: now, Hold: true}, utterances: []*utterance{{id: id}},
	})
}

func (t *turns) forget(id string) {
	t.pending = slices.DeleteFunc(t.pending, func(p *pendingTurn) bool { return p.ID == id })
}

// started adds a hands-free utterance to the turn under way, or begins one.
func (t *turns) started(id string, now time.Time) {
	if _, known := t.find(id); known != nil {
		return
	}
	session := t.voice.sessionAt(now)
	if n := len(t.pending); n > 0 {
		if last := t.pending[n-1]; !last.sealed && !last.Hold && last.Session == session {
			if len(last.utterances) < utterancesPerTurn {
				last.utterances = append(last.utterances, &utterance{id: id})
				return
			}
		}
	}
	t.pending = append(t.pending, &pendingTurn{
		Turn: Turn{ID: id, Session: session, Started: t.voice.onset(now)}, utterances: []*utterance{{id: id}},
	})
}

func (t *turns) stopped(id string, now time.Time) {
	if turn, u := t.find(id); u != nil && !u.stopped {
		u.stopped, turn.Ended = true, now
		turn.sealed = turn.sealed || turn.Hold
	}
}

func (t *turns) transcribed(transcript providers.Transcript, now time.Time) {
	turn, u := t.find(transcript.Utterance)
	if u == nil || u.final {
		return
	}
	u.text = transcript.Text
	// Only the key ends a hold, whatever a provider says.
	if transcript.Final && (u.stopped || !turn.Hold) {
		u.final, u.unsure, u.readings = true, transcript.Unsure, transcript.Readings
		t.stopped(u.id, now)
	}
}

func (t *turns) find(id string) (*pendingTurn, *utterance) {
	for _, turn := range t.pending {
		for _, u := range turn.utterances {
			if u.id == id {
				return turn, u
			}
		}
	}
	return nil, nil
}

// next returns the oldest turn if it is complete, or has waited for its text until overdue says.
// Otherwise it returns when to ask again, which is zero if only an event can change the answer.
func (t *turns) next(now time.Time, overdue func(ended time.Time) time.Time) (turn *Turn, again time.Time) {
	if len(t.pending) == 0 {
		return nil, again
	}
	for _, p := range t.pending {
		again = earliest(again, t.seal(p, now))
	}
	oldest := t.pending[0]
	if !oldest.sealed {
		return nil, again
	}
	if giveUp := overdue(oldest.Ended); !oldest.final() && (giveUp.IsZero() || now.Before(giveUp)) {
		return nil, earliest(again, giveUp)
	}
	if t.detain != nil && t.detain(oldest) {
		return nil, again
	}
	t.pending = t.pending[1:]
	return new(oldest.turn()), again
}

// seal closes a hands-free turn after its pause, or returns when that will be over.
func (t *turns) seal(p *pendingTurn, now time.Time) (due time.Time) {
	if p.sealed || !p.silent() {
		return due
	}
	due = p.Ended.Add(turnPause)
	if t.voice.userSpeaking() {
		due = due.Add(voiceOverrun)
	}
	if now.Before(due) {
		return due
	}
	p.sealed, p.Overlapped = true, t.voice.claim(p.Started, p.Ended)
	return time.Time{}
}

// abandon releases every turn as far as it is known.
func (t *turns) abandon(now time.Time) (left []Turn) {
	for _, p := range t.pending {
		if !p.silent() {
			p.Ended = now
		}
		if !p.sealed && !p.Hold {
			p.Overlapped = t.voice.claim(p.Started, p.Ended)
		}
		left = append(left, p.turn())
	}
	t.pending = nil
	return left
}

// unjudged reports whether speech for a session is under way or waits for its text.
func (t *turns) unjudged(session string, now time.Time) bool {
	return slices.ContainsFunc(t.pending, func(p *pendingTurn) bool { return p.Session == session }) ||
		(t.voice.userSpeaking() && t.voice.sessionAt(now) == session)
}

func (t *turns) transcribing() bool {
	return slices.ContainsFunc(t.pending, func(p *pendingTurn) bool { return p.recognising || p.silent() && !p.final() })
}

func (t *turns) interim() (segments []string) {
	for _, p := range t.pending {
		segments = append(segments, p.turn().Segments...)
	}
	return segments
}

// earliest treats the zero time as never.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || (!b.IsZero() && b.Before(a)) {
		return b
	}
	return a
}
