package app

import (
	"context"
	"time"

	"earshot/internal/audio/device"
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
	enrolments  int
}

// wakeWord keeps standby running while it should. It belongs to the loop.
type wakeWord struct {
	plan       standbyPlan
	stop       context.CancelFunc
	stopped    chan struct{}
	enrolments int
	unseen     bool
}

// reviewStandby starts, restarts or stops standby to match the settings and the focused session.
func (c *core) reviewStandby(config *config, session *protocol.Session) {
	w := &c.wake
	var plan standbyPlan
	wanted := config.WakeEnabled && session != nil && !session.Gone && !c.away && !c.quitting
	if wanted && c.hasTray {
		plan = standbyPlan{true, config.Input, config.WakeSensitivity, w.enrolments}
	}
	if unseen := wanted && c.noTray; unseen != w.unseen {
		w.unseen = unseen
		if unseen {
			go c.warn(notices.WakeInvisible.Notice())
		}
	}
	if plan == w.plan {
		return
	}
	if w.plan.on {
		w.stop()
	}
	w.plan = plan
	if !plan.on {
		return
	}
	previous, stopped := w.stopped, make(chan struct{})
	ctx, stop := context.WithCancel(context.Background())
	w.stop, w.stopped = stop, stopped
	go func() {
		defer close(stopped)
		if previous != nil {
			<-previous
		}
		c.standBy(ctx, plan)
	}()
}

func (c *core) standBy(ctx context.Context, plan standbyPlan) {
	backbone, model, err := openWakeWord()
	if err != nil {
		c.warn(notices.Of(err))
		return
	}
	detector := backbone.NewDetector(model, plan.sensitivity)
	for warned := false; ; warned = true {
		lease, err := c.microphone.Acquire(ctx, protocol.MicStandby, plan.input)
		if err == nil {
			warned = false
			go c.warnOfBluetooth(plan.input)
			err = standby.Listen(ctx, lease, detector, &c.playback, func(prelude func() []int16) {
				c.loop.Post(func() {
					if ctx.Err() == nil {
						c.assistant.Wake(prelude)
					}
				})
			})
			_ = lease.Release() // a quarantine shows by itself
		}
		if ctx.Err() == nil && !warned {
			c.warn(notices.Of(err))
		}
		select {
		case <-time.After(micRetry):
		case <-ctx.Done():
			return
		}
	}
}

func (c *core) warnOfBluetooth(input string) {
	if info, err := device.Input(input); err == nil && info.Bluetooth {
		c.warn(notices.WakeBluetooth.Notice())
	}
}

// setAway ends the call when the screen locks or the computer sleeps. Standby follows by itself.
func (c *core) setAway(away bool) {
	c.away = away
	if !away {
		return
	}
	c.cancelEnrolment()
	if active := c.calls.Active(); active != nil {
		active.End(notices.DesktopLocked.Notice())
	}
}
