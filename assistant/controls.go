package assistant

import (
	"time"
	"unicode/utf8"

	"earshot/assistant/grammar"
	"earshot/call"
	"earshot/internal/view"
)

// controlCall runs the commands of the talk key and the call key.
func (a *Assistant) controlCall(cmd view.Command) error {
	active := a.Calls.Active()
	switch cmd.Op {
	case view.OpTalkDown:
		return a.talkDown()
	case view.OpTalkUp, view.OpTalkToggle:
		if active != nil && active.Held() {
			active.Release()
		} else if cmd.Op == view.OpTalkToggle {
			return a.talkDown()
		}
	case view.OpCallStart:
		return a.startCall(call.Request{ID: cmd.ID, Mode: view.ModeHandsFree}, cmd.VoiceOnly)
	case view.OpCallEnd, view.OpCallToggle:
		switch {
		case cmd.ID != "":
			a.Calls.Cancel(cmd.ID)
		case active != nil:
			active.End(nil)
		case cmd.Op == view.OpCallToggle:
			return a.startCall(call.Request{Mode: view.ModeHandsFree}, false)
		}
	case view.OpCallMute, view.OpCallUnmute, view.OpCallInterrupt:
		switch {
		case active == nil:
			return view.CallNone.Err()
		case cmd.Op == view.OpCallInterrupt:
			active.Interrupt()
		default:
			active.SetMuted(cmd.Op == view.OpCallMute)
			a.Retract(view.CallMuted)
		}
	default:
		return view.RequestInvalid.Err()
	}
	return nil
}

func (a *Assistant) talkDown() error {
	a.stirred(a.focused)
	if a.Calls.Active() == nil {
		if err := a.startCall(call.Request{Mode: view.ModeHold}, false); err != nil {
			return err
		}
	}
	a.ClearFailure()
	a.Calls.Active().Press()
	return nil
}

// ClearFailure makes room for a fresh attempt.
func (a *Assistant) ClearFailure() {
	if a.notice != nil && a.notice.Tone == view.ToneError {
		a.notice = nil
	}
	a.dismissed = false
}

// Wake resumes the focused session's call, beginning with the audio that prelude returns.
func (a *Assistant) Wake(prelude func() []int16) {
	if a.focused.session == nil || a.focused.gone || a.Calls.Active() != nil {
		return
	}
	if err := a.startCall(call.Request{Mode: view.ModeHandsFree, Prelude: prelude}, false); err != nil {
		a.Notify(err)
	}
}

// startCall fills in the rest of a request.
func (a *Assistant) startCall(request call.Request, voiceOnly bool) error {
	line, err := a.Line(request.Mode)
	if err != nil {
		return err
	}
	dictation := line.Provider.Traits().Dictation
	if voiceOnly && dictation {
		return view.VoiceOnlyLocal.Err()
	}
	// The call that the last press left open should not stand in the way of a hands-free one.
	if idle := a.Calls.Active(); idle != nil && idle.BetweenPresses() {
		idle.End(nil)
	}
	talk := newConversation(a, voiceOnly)
	request.Line, request.Listener = line, talk
	if !dictation {
		request.Instructions = talk.instructions(line)
	}
	if !dictation && !voiceOnly {
		request.Actions, request.Delegate = talk.actions(), talk.delegated
	}
	already := a.Calls.Active()
	if talk.call, err = a.Calls.Start(request); err != nil || talk.call == already {
		return err
	}
	a.talk = talk
	a.ClearFailure()
	return nil
}

// say is a typed turn, treated as one hold.
func (a *Assistant) say(text string, result *outcome) {
	if utf8.RuneCountInString(text) > draftLimit+sayMargin {
		a.conclude(result, view.DraftTooLong.Err())
		return
	}
	d, now := a.focused, time.Now()
	turn := a.read(call.Turn{Segments: []string{text}, Started: now, Ended: now, Hold: true}, result)
	forUs := turn.Kind != grammar.Dictation && turn.Body == "" &&
		(d.send.state == view.SendAsking || (turn.Kind != grammar.Yes && turn.Kind != grammar.No))
	if active := a.Calls.Active(); active == nil || (active.Traits().Dictation && !active.Hearing()) {
		// A bare command needs no model, and is no reason for a call that costs money.
		if dictation := active != nil || a.Preferences().Dictation; dictation || forUs {
			a.stirred(d)
			turn.dictates, turn.edits = dictation, true
			a.judge(d, turn)
			return
		}
		if err := a.startCall(call.Request{Mode: view.ModeHold}, false); err != nil {
			a.conclude(result, err)
			return
		}
	}
	if traits := a.talk.call.Traits(); !traits.Dictation && !traits.TypedTurns && !forUs {
		a.conclude(result, view.TypedTurns.Err())
		return
	}
	a.talk.typed[a.talk.call.Type(text)] = result
}

// sayMargin is room for a command after a draft of the greatest length.
const sayMargin = 200

// stirred is the user beginning a turn.
func (a *Assistant) stirred(d *desk) {
	if d.send.state == view.SendCountdown {
		d.interrupted = d.send.words
	}
	a.cancelCountdown(d)
	d.heard = ""
}
