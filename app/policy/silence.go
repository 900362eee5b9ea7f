package policy

import (
	"time"

	"earshot/internal/loop"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

const (
	// After this much silence the system is asked whether the microphone is muted, and then again at intervals.
	muteCheckDelay    = 300 * time.Millisecond
	muteCheckInterval = 1500 * time.Millisecond
	// Some microphones give nothing until somebody speaks, so silence alone is reported late.
	silentHoldLimit = 3 * time.Second
	silentCallLimit = 20 * time.Second
	// A hold that is shorter than this was only meant to interrupt or cancel.
	shortestSilentHold = 600 * time.Millisecond
)

// listening is one stretch in which a call listens: a hold, or a hands-free call until it is muted.
type listening struct {
	began, lastSound time.Time
	held             bool
	warned           bool
	timer            loop.Timer
}

func (l *listening) silentFor(limit time.Duration) bool {
	return l.lastSound.IsZero() && time.Since(l.began) >= limit
}

// reviewSilence says when a call gets no sound from the microphone, and takes that back when sound comes.
func (p *Policy) reviewSilence() {
	view, l := p.calls.View(), p.listening
	switch {
	case view.Listening && l == nil:
		l = &listening{began: time.Now(), held: view.Mode == protocol.ModeHold}
		p.listening = l
		p.checkSilence(l, muteCheckDelay)
	case !view.Listening && l != nil:
		l.timer.Stop()
		p.listening = nil
		// A call that has ended has its own cause to show.
		if l.held && p.calls.Active() != nil && !view.Muted && l.silentFor(shortestSilentHold) {
			p.warnOfSilence(l, notices.LiveMicSilent)
		}
	}
	if view.Level > 0 {
		l.lastSound, l.warned = time.Now(), false
		p.assistant.Retract(notices.LiveMicMuted, notices.LiveMicSilent)
	}
}

func (p *Policy) checkSilence(l *listening, delay time.Duration) {
	l.timer.Set(p.loop, delay, func() {
		p.checkSilence(l, muteCheckInterval)
		if l.warned || time.Since(l.lastSound) < muteCheckDelay {
			return
		}
		go func() {
			muted := p.Microphone.DeviceMuted()
			p.loop.Post(func() { p.judgeSilence(l, muted) })
		}()
	})
}

func (p *Policy) judgeSilence(l *listening, muted bool) {
	shown := p.assistant.Snapshot().Notice
	hasNews := shown != nil && shown.At.After(l.began)
	switch {
	case p.listening != l:
	case muted:
		p.warnOfSilence(l, notices.LiveMicMuted)
	case l.held && l.silentFor(silentHoldLimit), !hasNews && l.silentFor(silentCallLimit):
		p.warnOfSilence(l, notices.LiveMicSilent)
	}
}

func (p *Policy) warnOfSilence(l *listening, code notices.Code) {
	if !l.warned {
		l.warned = true
		p.assistant.Notify(code.Notice())
	}
}
