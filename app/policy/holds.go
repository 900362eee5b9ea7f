package policy

import (
	"time"

	"earshot/app/settings"
)

// followInterval is how often standby looks for a new default microphone.
const followInterval = 2 * time.Second

// reviewHold readies the sound devices and Escape as the talk key goes down, and gives them back as it comes up.
func (p *Policy) reviewHold(config *settings.Config) {
	active := p.calls.Active()
	held := active != nil && active.Held()
	if held && !p.held || active != nil && active != p.call {
		go p.Microphone.FollowDefault()
	}
	p.call, p.held = active, held
	if caught := held || p.calls.Prerolling() && p.calls.View().Listening; caught != p.escapeCaught {
		p.escapeCaught = caught
		p.CatchEscape(caught)
	}
	if mute := (held || p.calls.PrerollIsSpeech()) && config.MuteOthers; mute != p.othersMuted {
		p.othersMuted = mute
		p.MuteOthers(mute)
	}
}

// followInStandby keeps standby on the default microphone for as long as it is on.
func (p *Policy) followInStandby() {
	p.standby.follow.Set(p.loop, followInterval, func() {
		p.followInStandby()
		if p.microphoneBusy() {
			return
		}
		input := p.standby.plan.input
		go func() {
			if p.Microphone.FollowDefault() {
				p.warnOfBluetooth(input)
			}
		}()
	})
}
