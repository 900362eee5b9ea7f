package assistant

import (
	"context"
	"slices"
	"time"

	"earshot/assistant/consent"
	"earshot/call"
	"earshot/internal/loop"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/speech"
	"earshot/store"
)

// This file decides when the local voice speaks. aloud_words.go has what it says.

// pendingRemarks bounds what waits to be said. Only many sessions can reach it.
const pendingRemarks = 32

// Aloud is what the assistant needs to speak without a voice model. With no Voice it only chimes.
type Aloud struct {
	Voice LocalVoice
	// Post is Alert without its sound, and Chime is that sound alone.
	Post  func(session string, notice protocol.Notice)
	Chime func(notices.Tone)
	// While runs the playing of speech, and keeps standby from waking on it. It is called off the loop.
	While func(play func())
}

// LocalVoice is a voice that may not be installed.
type LocalVoice interface {
	speech.Voice
	Installed() error
}

// remark is one thing for the local voice to say.
type remark struct {
	session *session
	topic   topic
	script  script
	// current is false once there is no point in saying it, or in going on with it.
	current func() bool
	// tone, if set, is the chime that stands in for it when it cannot be said.
	tone notices.Tone
	// asked is set if the user asked for it. It is settled at the first sound, or when there will be none.
	asked *outcome
	// ofCallEnd marks the last words of a hands-free call, which are said after it.
	ofCallEnd bool
	since     time.Time
	heard     bool
}

// narrator is the state of the local voice.
type narrator struct {
	pending  []*remark
	speaking *remark
	// began and ended are those of the last remark that was heard. cut is when the user last stopped one.
	began, ended, cut time.Time
	// said is that remark's script, by which its echo can be known.
	said  script
	timer loop.Timer
	// seen is the serial of the last notice that was considered.
	seen uint64
	warm bool
	// troubles are those that the user has been told of. After the first time there is only the chime.
	troubles []string
}

// cannotSpeak says why the local voice may say nothing now, even if asked.
func (a *Assistant) cannotSpeak() error {
	active := a.Calls.Active()
	switch {
	case a.Preferences().Away:
		return notices.VoiceLocked.Err()
	case active != nil && active.Traits().HasModel && !active.Traits().OwnVoice:
		return notices.VoiceInCall.Err()
	}
	return nil
}

func (a *Assistant) hasVoice() bool { return a.Aloud.Voice != nil && a.Aloud.Voice.Installed() == nil }

func (a *Assistant) inHandsFreeCall() bool {
	active := a.Calls.Active()
	return active != nil && active.Mode() == protocol.ModeHandsFree
}

// speaksUnasked follows the voice.speak setting. A call with a model makes its own announcements.
func (a *Assistant) speaksUnasked() bool {
	if active := a.Calls.Active(); active != nil && active.Traits().HasModel {
		return false
	}
	when := a.Preferences().Speak
	return (when == store.SpeakAlways || (when == store.SpeakHandsFree && a.inHandsFreeCall())) && a.cannotSpeak() == nil
}

// alert draws attention to an agent's news while no voice model will say it: by the local voice, or else by a chime.
// A user who is looking at the session needs neither a chime nor a notification.
func (a *Assistant) alert(s *session, about topic, news notices.Notice, shown protocol.Notice) {
	switch {
	case s.info.ID == a.focus.lookingAt:
		a.sayNews(s, about, news, "")
	case a.sayNews(s, about, news, shown.Tone):
		a.Aloud.Post(s.spokenName, shown)
	default:
		a.Alert(s.spokenName, shown)
	}
}

// sayNews reports whether the local voice will say it. The tone, if any, chimes should that fail.
func (a *Assistant) sayNews(s *session, about topic, news notices.Notice, tone notices.Tone) bool {
	a.narrator.seen = a.notices
	if !a.speaksUnasked() || !a.hasVoice() {
		return false
	}
	r := a.remarkOnNews(s, news)
	r.topic, r.tone = about, tone
	a.queueRemark(r)
	return true
}

// queueRemark puts a remark in the place of any unspoken one of its session and topic. What was asked for goes first.
func (a *Assistant) queueRemark(r *remark) {
	n := &a.narrator
	a.dropRemarks(func(old *remark) bool { return old.session == r.session && old.topic == r.topic })
	r.since = time.Now()
	switch {
	case r.asked != nil:
		n.pending = slices.Insert(n.pending, 0, r)
	case len(n.pending) < pendingRemarks:
		n.pending = append(n.pending, r)
	}
}

func (a *Assistant) dropRemarks(drop func(*remark) bool) {
	var dropped []*remark
	a.narrator.pending = slices.DeleteFunc(a.narrator.pending, func(r *remark) bool {
		if !drop(r) {
			return false
		}
		dropped = append(dropped, r)
		return true
	})
	for _, r := range dropped {
		if r.asked != nil {
			r.asked.settle(notices.Of(a.cannotSpeak()))
		}
	}
}

// readAloud says something because the user asked, whatever voice.speak is.
func (a *Assistant) readAloud(r *remark, result *outcome) {
	err := a.cannotSpeak()
	switch {
	case err != nil:
	case a.Aloud.Voice == nil:
		err = notices.ModelVoiceMissing.Err()
	default:
		err = a.Aloud.Voice.Installed()
	}
	if err != nil {
		a.conclude(r.session, result, notices.Of(err))
		return
	}
	a.Calls.Hush()
	if active := a.Calls.Active(); active != nil && active.Traits().OwnVoice {
		active.Interrupt() // the model has heard the order too
	}
	r.topic, r.asked = topicReading, result
	a.queueRemark(r)
}

// silence stops the local voice with all that it was about to say, and reports whether there was any.
func (a *Assistant) silence() bool {
	some := a.narrator.speaking != nil || len(a.narrator.pending) > 0
	a.Calls.Hush()
	a.dropRemarks(func(*remark) bool { return true })
	return some
}

// settleVoice stops what should no longer be said, and begins what is due.
func (a *Assistant) settleVoice() {
	if a.Aloud.Voice == nil {
		return
	}
	n := &a.narrator
	a.considerNotice()
	a.warmVoice()
	if r := n.speaking; r != nil && (!r.current() || !a.allowed(r) || a.hearing(a.focused)) {
		a.Calls.Hush()
	}
	now := time.Now()
	a.dropRemarks(func(r *remark) bool {
		if !r.current() {
			return true
		}
		// Waiting for the voice itself does not count.
		lapsed := n.speaking == nil && now.Sub(r.since) > announceLapse && now.Sub(n.ended) > announceLapse
		if !lapsed && a.allowed(r) {
			return false
		}
		a.chimeFor(r)
		return true
	})
	if n.speaking != nil || len(n.pending) == 0 {
		return
	}
	if !a.isDue(n.pending[0], now) {
		n.timer.Set(a.Loop, announcePoll, func() {})
		return
	}
	next := n.pending[0]
	n.pending = n.pending[1:]
	a.narrate(next)
}

func (a *Assistant) allowed(r *remark) bool {
	if r.asked != nil || r.ofCallEnd {
		return a.cannotSpeak() == nil
	}
	return a.speaksUnasked()
}

func (a *Assistant) isDue(r *remark, now time.Time) bool {
	quiet := now.Sub(a.narrator.ended)
	if active := a.Calls.Active(); active != nil {
		quiet = active.Quiet()
	}
	switch {
	case a.hearing(a.focused):
		return false
	case a.focused.consent.Offer(a.facts(a.focused)).State == consent.Countdown: // our sound could drown a "wait"
		return false
	case r.asked != nil:
		return quiet > 0
	}
	return quiet >= announceAfterQuiet && now.Sub(a.narrator.began) >= announceSpacing
}

// considerNotice speaks of our own questions and, to a user who may not be looking, of sends and failures.
func (a *Assistant) considerNotice() {
	if a.narrator.seen == a.notices {
		return
	}
	a.narrator.seen = a.notices
	if a.notice == nil || !a.speaksUnasked() {
		return
	}
	if r := a.remarkOnNotice(*a.notice); r != nil && a.hasVoice() {
		a.queueRemark(r)
	}
}

// warmVoice loads the voice once there will soon be something to say, because loading takes seconds.
func (a *Assistant) warmVoice() {
	s, voice := a.focused, a.Aloud.Voice
	wanted := (s.working || (a.inHandsFreeCall() && !s.draft.Empty())) && a.speaksUnasked()
	if wanted && !a.narrator.warm {
		go func() { _, _ = voice.Languages(context.Background()) }() // speaking reports any failure
	}
	a.narrator.warm = wanted
}

func (a *Assistant) narrate(r *remark) {
	n, voice := &a.narrator, a.Aloud.Voice
	err := a.Calls.Narrate(call.Narration{
		Output: a.Preferences().Output, While: a.Aloud.While,
		Render: func(ctx context.Context, play func([]int16) error) error { return r.script.render(ctx, voice, play) },
		Began: func() {
			r.heard, n.began, n.said = true, time.Now(), r.script
			if r.asked != nil {
				r.asked.settle(notices.None)
			}
		},
		Ended: func(cut bool, err error) { a.remarkEnded(r, cut, err) },
	})
	n.speaking = r
	if err != nil {
		a.Loop.Then(func() { a.remarkEnded(r, false, err) })
	}
}

func (a *Assistant) remarkEnded(r *remark, cut bool, err error) {
	n := &a.narrator
	n.speaking = nil
	if r.heard {
		n.ended = time.Now()
	}
	switch {
	case cut && r.heard:
		n.cut = n.ended
	case cut: // the user began to speak first, and has missed nothing yet
		n.pending = slices.Insert(n.pending, 0, r)
	case r.asked != nil:
		a.conclude(r.session, r.asked, notices.Of(err))
	case err != nil:
		a.tellTrouble(r, notices.Of(err))
	}
}

// tellTrouble chimes for what could not be said, and the first time says why.
func (a *Assistant) tellTrouble(r *remark, trouble notices.Notice) {
	n, kind := &a.narrator, string(trouble.Code)
	if trouble.Code == notices.VoiceNoLanguage {
		kind += trouble.Detail
	}
	a.chimeFor(r)
	if !slices.Contains(n.troubles, kind) {
		n.troubles = append(n.troubles, kind)
		a.Notify(trouble)
		a.Aloud.Post(r.session.info.Name(), *a.notice)
		n.seen = a.notices
	}
}

func (a *Assistant) chimeFor(r *remark) {
	if r.tone != "" {
		a.Aloud.Chime(r.tone)
	}
}
