// Package policy decides when the microphone may be open and where its sound may go: which call may start,
// which must end, when standby listens for the wake word, and when an enrolment may borrow the microphone.
//
// Every method runs on the assistant's loop, unless it says otherwise.
package policy

import (
	"context"
	"time"

	"earshot/app/settings"
	"earshot/assistant"
	"earshot/call"
	"earshot/internal/loop"
	"earshot/internal/mic"
	"earshot/internal/protocol"
	"earshot/store"
	"earshot/wake/standby"
)

// LastWordsLimit is how long quitting or an enrolment waits for dictation to be recognised.
const LastWordsLimit = 5 * time.Second

// Parts are what the policy needs from the rest of the program.
type Parts struct {
	Settings   *settings.Service
	Microphone *mic.Microphone
	// Playback tells standby which sounds are Earshot's own.
	Playback *standby.Playback
	// Notes returns nil until a text model is configured.
	Notes func(store.Settings) assistant.Notes
	// MuteOthers mutes what other programs play, or unmutes it. It does not wait.
	MuteOthers func(muted bool)
	// CatchEscape makes Escape ours, or gives it back. It does not wait.
	CatchEscape func(caught bool)

	// These are called off the loop.
	Fallback      call.Recogniser
	WakeDetector  func(ctx context.Context, sensitivity float64) (standby.Detector, error)
	EnrolWakeWord func(context.Context, standby.Enrolment) error
	IsBluetooth   func(input string) bool
}

// Policy stands between the front ends and the assistant.
type Policy struct {
	Parts
	loop      *loop.Loop
	calls     *call.Manager
	assistant *assistant.Assistant

	standby    standbyState
	enrolment  enrolment
	talkKey    talkKey
	tray       trayState
	hasOverlay bool
	// away is true while the screen is locked or the computer sleeps.
	away     bool
	quitting bool

	// These are as Settle last found them.
	call                            *call.Call
	held, othersMuted, escapeCaught bool
	listening                       *listening
}

// New makes a policy and the assistant that obeys it. It supplies the Line and Preferences of config.
func New(parts Parts, config assistant.Config) (*Policy, *assistant.Assistant) {
	p := &Policy{Parts: parts, loop: config.Loop, calls: config.Calls}
	config.Line, config.Preferences = p.line, p.preferences
	p.assistant = assistant.New(config)
	return p, p.assistant
}

// Settle acts on what the last task changed, and returns the resulting state. Call it after every task on the loop.
func (p *Policy) Settle() protocol.Snapshot {
	p.reviewTalkKey()
	p.assistant.Settle()
	p.reviewSilence()
	config, snapshot := p.Settings.Current(), p.assistant.Snapshot()
	p.reviewStandby(config, snapshot.Session)
	p.reviewHold(config)

	if snapshot.Call.State == protocol.CallIdle {
		snapshot.Call.Binding, snapshot.Call.Route = config.Active().Name, config.Traits.Route()
	}
	snapshot.Bindings, snapshot.Live, snapshot.Wake = config.Bindings, config.Live, config.WakeEnabled
	snapshot.Enrolment = p.enrolment.shown
	if snapshot.Enrolment != nil {
		snapshot.Dismissed = false
	}
	return snapshot
}

// Do runs a command, and calls reply once. An enrolment ends with ctx.
func (p *Policy) Do(ctx context.Context, cmd protocol.Command, reply assistant.Reply) {
	p.talkKey.tappedAt = time.Time{} // two taps with a command between them are no double tap
	switch cmd.Op {
	case protocol.OpWakeEnroll:
		p.enrol(ctx, cmd.Text, reply)
		return
	case protocol.OpWakeReload:
		p.standby.enrolments++
		reply(protocol.Reply{}, nil)
		return
	case protocol.OpTalkDiscard:
		p.talkKey = talkKey{}
	case protocol.OpCallEnd, protocol.OpDismiss:
		p.cancelEnrolment()
	}
	p.assistant.Do(cmd, reply)
}

// Quit ends every use of the microphone. The channel is closed once the calls have hung up.
func (p *Policy) Quit() <-chan struct{} {
	p.quitting = true
	p.cancelEnrolment()
	return p.calls.Shutdown(LastWordsLimit)
}
