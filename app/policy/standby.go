package policy

import (
	"context"
	"time"

	"earshot/app/settings"
	"earshot/internal/loop"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/wake/standby"
)

const (
	// micRetry is how often standby looks for a microphone that has gone.
	micRetry = 3 * time.Second
	// standbyIdle ends a dictation call between presses, which would otherwise keep standby from the microphone.
	standbyIdle = 3 * time.Second
)

// standbyPlan is all that a run of standby depends on. The zero value is off.
type standbyPlan struct {
	on          bool
	input       string
	sensitivity float64
	// These choose the recogniser that confirms doubtful wakes.
	speechModel, language string
	enrolments            int
}

// standbyState is the run of standby that is under way, if any.
type standbyState struct {
	plan    standbyPlan
	stop    context.CancelFunc
	stopped chan struct{}
	follow  loop.Timer
	// enrolments counts new wake models, so that each restarts standby.
	enrolments int
	// unseen is true while standby is off only because no tray icon can show it.
	unseen bool
}

// reviewStandby starts, restarts or stops standby to match the settings and the focused session.
func (p *Policy) reviewStandby(config *settings.Config, session *protocol.Session) {
	s := &p.standby
	var plan standbyPlan
	wanted := config.WakeEnabled && session != nil && !session.Gone && !p.away && !p.quitting
	if wanted && p.tray == trayPresent {
		plan = standbyPlan{true, config.Input, config.WakeSensitivity, config.SpeechModel, config.Language, s.enrolments}
	}
	if unseen := wanted && p.tray == trayAbsent; unseen != s.unseen {
		s.unseen = unseen
		if unseen {
			p.loop.Then(func() { p.Warn(notices.WakeInvisible.Notice()) })
		}
	}
	if plan == s.plan {
		return
	}
	if s.plan.on {
		s.stop()
		s.follow.Stop()
	}
	s.plan = plan
	if !plan.on {
		return
	}
	p.followInStandby()
	previous, stopped := s.stopped, make(chan struct{})
	ctx, stop := context.WithCancel(context.Background())
	s.stop, s.stopped = stop, stopped
	go func() {
		defer close(stopped)
		if previous != nil {
			<-previous
		}
		p.runStandby(ctx, plan)
	}()
}

// runStandby runs off the loop until ctx ends.
func (p *Policy) runStandby(ctx context.Context, plan standbyPlan) {
	detector, err := p.WakeDetector(ctx, plan.sensitivity)
	if err != nil {
		p.postWarning(notices.Of(err))
		return
	}
	for warned := false; ; warned = true {
		lease, err := p.Microphone.Acquire(ctx, protocol.MicStandby, plan.input)
		if err == nil {
			warned = false
			go p.warnOfBluetooth(plan.input)
			err = standby.Listen(ctx, lease, detector, p.Playback, func(prelude func() []int16) {
				p.loop.Post(func() {
					if ctx.Err() == nil {
						p.assistant.Wake(prelude)
					}
				})
			})
			_ = lease.Release() // a quarantine shows by itself
		}
		if ctx.Err() == nil && !warned {
			p.postWarning(notices.Of(err))
		}
		select {
		case <-time.After(micRetry):
		case <-ctx.Done():
			return
		}
	}
}

func (p *Policy) warnOfBluetooth(input string) {
	if p.IsBluetooth(input) {
		p.postWarning(notices.WakeBluetooth.Notice())
	}
}
