package utterance

import (
	"strconv"
	"time"

	"earshot/internal/protocol"
	"earshot/providers"
)

// update applies one piece of transcript to the utterance that it belongs to.
func (t *Tracker) update(segment string, next piece) {
	late := t.last.find(segment)
	if late != nil && (late.finished || t.config.Mode == protocol.ModeHold) {
		return
	}
	switch u := t.current; {
	case t.config.Mode == protocol.ModeHold:
	case u == nil, u.isOverBefore(segment):
		t.start()
	case segment == "" && len(u.parts) > 0 && t.spokeAgain(u):
		// Without ids, these words could as well be the end of the old utterance as the start of a new one.
		u.doubtful = true
		t.start()
		t.current.doubtful = true
	}
	u := t.current
	if u == nil {
		if segment == "" {
			t.lastFinal = time.Now() // stragglers are still coming
		}
		return
	}
	straggles := t.mayStraggle(u)
	if late != nil || t.spokeAgain(u) {
		u.doubtful = true
	}
	before := u.text()
	if !u.change(segment, next) {
		return
	}
	u.heard, u.heardAt = time.Now(), t.meter.voiced
	if text := u.text(); text != before {
		// Only words count: a provider may open its segment before our own meter has noticed the voice.
		u.doubtful = u.doubtful || straggles
		t.config.Emit(providers.Transcript{Utterance: u.id, Text: text})
	}
	if u.finished() {
		t.stop(u)
	}
	t.review()
}

// spokeAgain reports whether there has been more speech since the provider took u as over.
func (t *Tracker) spokeAgain(u *utterance) bool {
	return u.stopped && t.meter.since(u.stoppedAt) > stray
}

// mayStraggle reports whether u's first words could be the end of the utterance before it:
// that one was heard and has only just ended, and this one has had no sound of its own.
func (t *Tracker) mayStraggle(u *utterance) bool {
	return u.text() == "" && t.last != nil && t.last.voiced && !t.meter.heardAny() && time.Since(t.lastFinal) < straggle
}

// start opens a hands-free utterance. The one before it becomes final only afterwards,
// so that the caller never sees a finished command while the user is known to be talking on.
func (t *Tracker) start() {
	t.count++
	earlier := t.current
	t.current = &utterance{id: "speech-" + strconv.Itoa(t.count), heard: time.Now()}
	t.config.Emit(providers.SpeechStarted{Utterance: t.current.id, Late: true})
	if earlier != nil {
		end := max(earlier.heardAt, t.meter.from)
		spoken := end - t.meter.from
		earlier.voiced, t.meter.from = spoken > 0, end
		t.finish(earlier, earlier.sure(t.config.Finishes, spoken))
	}
}

func (t *Tracker) stop(u *utterance) {
	switch {
	case t.config.Mode == protocol.ModeHold:
	case u.stopped:
		u.stoppedAt = min(u.stoppedAt, t.meter.voiced)
	default:
		u.stopped, u.stoppedAt = true, t.meter.voiced
		t.config.Emit(providers.SpeechStopped{Utterance: u.id})
	}
}

func (t *Tracker) finish(u *utterance, sure bool) {
	t.stop(u)
	t.config.Emit(providers.Transcript{Utterance: u.id, Text: u.text(), Final: true, Unsure: !sure})
	if len(u.parts) > 0 || !sure {
		t.last, t.lastFinal = u, time.Now()
	}
}

// verdict says when u becomes final if nothing more happens, and whether it is sure then.
func (t *Tracker) verdict(u *utterance) (due time.Time, sure bool) {
	sound := latest(t.meter.last, u.ended)
	var owed bool
	wait := settleUnanswered
	switch {
	case len(u.parts) == 0:
		owed = t.meter.heardAny() || !u.answered.IsZero()
	case t.meter.since(u.heardAt) > stray:
		owed = true
	case u.finished():
		wait = settleFinished
	case t.config.Finishes:
		owed = true
	case !u.answered.IsZero():
		wait = settle
	}
	spoken := t.meter.since(t.meter.from)
	if spoken > u.length {
		wait = settleScant
	}
	if owed {
		wait = patience
		if len(u.parts) == 0 && len(t.waiting) == 0 {
			wait = t.config.Overdue
		}
		due = latest(sound, u.heard, u.answered).Add(wait)
	} else {
		due = latest(sound.Add(max(wait, settle)), u.heard.Add(wait))
	}
	if limit := u.heard.Add(noisePatience); t.config.Mode != protocol.ModeHold && due.After(limit) {
		return limit, false
	}
	return due, !owed && u.sure(t.config.Finishes, spoken)
}

// review sets the timer for the next thing that time alone will change.
func (t *Tracker) review() {
	switch u := t.current; {
	case t.closed, t.paused:
	case u == nil && t.Busy():
		t.timer.Set(t.owner, time.Until(t.meter.last.Add(settleUnanswered)), t.onTimer)
	case u == nil, t.unended(u):
		t.timer.Stop()
	default:
		due, _ := t.verdict(u)
		t.timer.Set(t.owner, time.Until(due), t.onTimer)
	}
}

func (t *Tracker) unended(u *utterance) bool {
	return t.config.Mode == protocol.ModeHold && u.ended.IsZero()
}

func (t *Tracker) wake() {
	if t.closed || t.paused {
		return
	}
	if u := t.current; u != nil && !t.unended(u) {
		if due, sure := t.verdict(u); !time.Now().Before(due) {
			u.voiced = t.meter.heardAny()
			t.finish(u, sure)
			t.current = nil
			t.meter.forget()
			if err := t.admit(); err != nil {
				t.config.Fail(err)
			}
		}
	}
	t.review()
	if t.config.Settled != nil && !t.Busy() {
		t.config.Settled()
	}
}

// admit lets the oldest waiting hold through.
func (t *Tracker) admit() error {
	if len(t.waiting) == 0 {
		return nil
	}
	next, rest := t.waiting[0], t.waiting[1:]
	t.waiting[0], t.waiting = nil, nil
	defer func() { t.waiting = rest }()
	err := t.BeginHold(next.id)
	if err == nil {
		err = t.Audio(next.pcm)
	}
	if err == nil && next.ended {
		err = t.EndHold()
	}
	return err
}

func latest(first time.Time, others ...time.Time) time.Time {
	for _, other := range others {
		if other.After(first) {
			first = other
		}
	}
	return first
}
