package policy

import (
	"log/slog"

	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// trayState says whether the desktop shows Earshot's icon.
type trayState int

const (
	trayUnknown trayState = iota // the tray has not yet looked for its host
	trayPresent
	trayAbsent
)

// visible reports whether anything on the desktop can show that the microphone is open.
func (p *Policy) visible() bool { return p.hasOverlay || p.tray == trayPresent }

// SetOverlay records whether there is an overlay. If it has failed, Warn follows.
func (p *Policy) SetOverlay(present bool) { p.hasOverlay = present }

// SetTray records whether the desktop shows the icon.
func (p *Policy) SetTray(present bool) {
	if present {
		p.tray = trayPresent
		p.assistant.Retract(notices.TrayNoHost, notices.WakeInvisible)
	} else {
		p.tray = trayAbsent
		p.Warn(notices.TrayNoHost.Notice())
	}
}

// Warn reports a missing part of the desktop, and ends a call that cannot do without it.
// It also logs, since that part may be the one that shows notices.
func (p *Policy) Warn(trouble notices.Notice) {
	slog.Warn(new(notices.Error(trouble)).Error())
	shown := p.assistant.Snapshot().Notice
	errorShown := shown != nil && shown.Tone == notices.ToneError
	if !errorShown || trouble.Code != notices.TrayNoHost { // a missing icon matters less than any error
		p.assistant.Notify(trouble)
	}
	p.reviewCall()
}

// postWarning is Warn for use off the loop.
func (p *Policy) postWarning(trouble notices.Notice) { p.loop.Post(func() { p.Warn(trouble) }) }

// SetAway ends the call or the enrolment when the screen locks or the computer sleeps. Settle then stops standby.
func (p *Policy) SetAway(away bool) {
	p.away = away
	if !away {
		return
	}
	p.cancelEnrolment()
	if active := p.calls.Active(); active != nil {
		active.End(notices.DesktopLocked.Notice())
	}
}

// KeyCommand runs the command of a hotkey that has gone down.
func (p *Policy) KeyCommand(op protocol.Op) {
	// A locked screen lets no key through, so the user is back. Some lockers never report the unlock.
	p.away = false
	p.command(op)
}

func (p *Policy) command(op protocol.Op) {
	p.assistant.Do(protocol.Command{Op: op}, func(protocol.Reply, error) {})
}
