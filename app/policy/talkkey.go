package policy

import (
	"time"

	"earshot/hotkey"
	"earshot/internal/protocol"
)

const (
	// longestTap tells a tap of the talk key from a hold.
	longestTap = 300 * time.Millisecond
	// doubleTapGap is the longest pause between the two taps that latch.
	doubleTapGap = 400 * time.Millisecond
	// longestChord is how long another key can make a chord of a press. After it, a scroll or a brushed key costs no dictation.
	longestChord = 5 * time.Second
)

// pressState is what the present press of the talk key stands for.
type pressState int

const (
	pressNone      pressState = iota // the key is up, or this press has been discarded
	pressUndecided                   // a lone modifier, which may be the start of a chord
	pressHolding
	pressUnlatching
)

// talkKey turns presses of the talk key into holds.
type talkKey struct {
	state  pressState
	downAt time.Time
	// tappedAt is when the press before this one ended, if it was a tap.
	tappedAt time.Time
}

// TalkKey acts on what the talk key did at a given time.
func (p *Policy) TalkKey(event hotkey.Event, at time.Time) {
	k := &p.talkKey
	switch event {
	case hotkey.Down, hotkey.ModifierDown:
		k.downAt = at
		p.talkKeyDown(event)
	case hotkey.Up:
		p.talkKeyUp(at)
	case hotkey.Chord:
		if k.state == pressHolding && at.Sub(k.downAt) > longestChord {
			return
		}
		p.calls.DropPreroll()
		if k.state == pressHolding { // a latched hold goes on
			p.command(protocol.OpTalkDiscard)
		}
		*k = talkKey{}
	case hotkey.Escape:
		p.command(protocol.OpTalkDiscard)
		*k = talkKey{}
	}
}

func (p *Policy) talkKeyDown(event hotkey.Event) {
	p.away = false // as in KeyCommand
	switch view := p.calls.View(); {
	case p.holdUnderWay() && (view.Latched || event == hotkey.ModifierDown):
		p.talkKey.state = pressUnlatching
	case event == hotkey.Down:
		p.beginHold()
	default:
		p.talkKey.state = pressUndecided
		if view.Mode == protocol.ModeHandsFree && p.calls.Active() != nil {
			return // the microphone is open already
		}
		p.calls.BeginPreroll(p.Settings.Current().Input)
	}
}

func (p *Policy) talkKeyUp(at time.Time) {
	k := p.talkKey
	p.talkKey = talkKey{}
	if k.state == pressNone {
		return
	}
	tap := k.state != pressUnlatching && at.Sub(k.downAt) < longestTap
	second := tap && !k.tappedAt.IsZero() && k.downAt.Sub(k.tappedAt) < doubleTapGap
	if k.state == pressUndecided {
		if tap && !second {
			p.calls.DropPreroll() // a tap only interrupts
		}
		p.command(protocol.OpTalkDown)
		p.calls.DropPreroll()
	}
	if second && p.holdUnderWay() {
		p.calls.Active().Latch()
		return
	}
	p.command(protocol.OpTalkUp)
	if tap {
		p.talkKey.tappedAt = at
	}
}

func (p *Policy) beginHold() {
	p.talkKey.state = pressHolding
	p.command(protocol.OpTalkDown)
	p.calls.DropPreroll() // it is left only if no hold could begin
}

func (p *Policy) holdUnderWay() bool {
	active := p.calls.Active()
	return active != nil && active.Held()
}

// reviewTalkKey begins the hold of a lone modifier once the user is plainly talking.
func (p *Policy) reviewTalkKey() {
	switch {
	case p.talkKey.state != pressUndecided:
	case p.away || p.quitting:
		p.calls.DropPreroll()
		p.talkKey = talkKey{}
	case p.calls.Prerolling() && p.calls.Active() != nil && p.calls.View().Speaking:
		p.command(protocol.OpCallInterrupt) // or the reply would be recorded
	case !p.calls.PrerollIsSpeech():
	// A server cannot give sound back, so it gets none while a chord could still discard the hold.
	case p.Settings.Current().Traits.Route().AudioHost == "" || time.Since(p.talkKey.downAt) > longestChord:
		p.beginHold()
	}
}
