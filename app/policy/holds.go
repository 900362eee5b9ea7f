package policy

import (
	"time"

	"earshot/app/settings"
)

// followInterval is how often standby looks for a new default microphone.
const followInterval = 2 * time.Second

// reviewHold readies the sound devices as the talk key goes down, and unmutes other sound as it comes up.
func (p *Policy) reviewHold(config *settings.Config) {
	active := p.calls.Active()
	held := active != nil && active.Held()
	if held && !p.held || active != nil && active != p.call {
		go p.Microphone.FollowDefault()
	}
	p.call, p.held = active, held
	if mute := held && config.MuteOthers; mute != p.othersMuted {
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
