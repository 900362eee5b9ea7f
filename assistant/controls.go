package assistant

import (
	"slices"
	"time"
	"unicode/utf8"

	"earshot/assistant/correction"
	"earshot/assistant/draft"
	"earshot/assistant/grammar"
	"earshot/call"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// controlCall runs the commands of the talk key and the call key.
func (a *Assistant) controlCall(cmd protocol.Command) error {
	active := a.Calls.Active()
	switch cmd.Op {
	case protocol.OpTalkDown:
		return a.talkDown()
	case protocol.OpTalkUp, protocol.OpTalkToggle:
		if active != nil && active.Held() {
			active.Release()
		} else if cmd.Op == protocol.OpTalkToggle {
			return a.talkDown()
		}
	case protocol.OpTalkDiscard:
		a.discardHold(active)
	case protocol.OpCallStart:
		return a.startCall(call.Request{ID: cmd.ID, Mode: protocol.ModeHandsFree}, cmd.VoiceOnly)
	case protocol.OpCallEnd, protocol.OpCallToggle:
		switch {
		case cmd.ID != "":
			a.Calls.Cancel(cmd.ID)
		case active != nil:
			active.End(notices.None)
		case cmd.Op == protocol.OpCallToggle:
			return a.startCall(call.Request{Mode: protocol.ModeHandsFree}, false)
		}
	case protocol.OpCallMute, protocol.OpCallUnmute, protocol.OpCallInterrupt:
		switch {
		case cmd.Op == protocol.OpCallInterrupt && a.silence():
		case active == nil:
			return notices.CallNone.Err()
		case cmd.Op == protocol.OpCallInterrupt:
			active.Interrupt()
		default:
			active.SetMuted(cmd.Op == protocol.OpCallMute)
			a.Retract(notices.CallMuted)
		}
	default:
		return notices.RequestInvalid.Err()
	}
	return nil
}

func (a *Assistant) talkDown() error {
	a.Calls.Hush()
	a.ReviewBinding()
	a.carryOut(a.focused, a.focused.consent.Press(time.Now()))
	if a.Calls.Active() == nil {
		if err := a.startCall(call.Request{Mode: protocol.ModeHold}, false); err != nil {
			return err
		}
	}
	a.ClearFailure()
	a.refreshProject()
	a.Calls.Active().Press()
	return nil
}

func (a *Assistant) discardHold(active *call.Call) {
	listening := a.Calls.View().Listening && a.Calls.Prerolling()
	a.Calls.DropPreroll()
	if active != nil && active.Held() {
		active.Discard()
	} else if !listening {
		return
	}
	a.Notify(notices.HoldDiscarded.Notice())
}

// ReviewBinding ends the calls on any binding but the one that the user has picked, so that no more audio goes there.
// A call on this computer keeps its words, and a hold in it may finish.
func (a *Assistant) ReviewBinding() {
	picked := a.Preferences().Binding
	for _, c := range a.conversations {
		if c.call.Binding() != picked && (c.call.Traits().Remote || !c.call.Held()) {
			c.call.End(notices.CallRebound.Notice())
		}
	}
}

// ClearFailure makes room for a fresh attempt.
func (a *Assistant) ClearFailure() {
	if a.notice != nil && a.notice.Tone == notices.ToneError {
		a.notice = nil
	}
	a.dismissed = false
}

// Wake resumes the focused session's call, beginning with the audio that prelude returns.
func (a *Assistant) Wake(prelude func() []int16) {
	if a.focused.agent == nil || a.focused.gone || a.Calls.Active() != nil {
		return
	}
	if err := a.startCall(call.Request{Mode: protocol.ModeHandsFree, Prelude: prelude}, false); err != nil {
		a.Notify(notices.Of(err))
	}
}

// startCall fills in the rest of a request.
func (a *Assistant) startCall(request call.Request, voiceOnly bool) error {
	line, err := a.Line(request.Mode)
	if err != nil {
		return err
	}
	dictation := !line.Provider.Traits().HasModel
	if voiceOnly && dictation {
		return notices.VoiceOnlyLocal.Err()
	}
	if !voiceOnly && a.focused.draft.Full() {
		return notices.DraftTooLong.Err()
	}
	// The call that the last press left open should not stand in the way of a hands-free one.
	if idle := a.Calls.Active(); idle != nil && idle.BetweenPresses() {
		idle.End(notices.None)
	}
	s := a.focused
	c := &conversation{assistant: a, session: s, voiceOnly: voiceOnly, known: s.draft.Revision(), typed: map[string]*outcome{}}
	a.refreshProject()
	if index := a.projects.index(s.info.Project()); !dictation && !voiceOnly && a.Preferences().ShareContext {
		line.Vocabulary = slices.Concat(line.Vocabulary, index.Top(providerHints))
	}
	line.Narrated = dictation && request.Mode == protocol.ModeHandsFree && a.hasVoice()
	if voiceOnly {
		line.Fallback = nil // there is no draft for the words
	}
	request.Line, request.Listener, request.Session = line, c, s.draftID
	if !dictation {
		request.Instructions = c.instructions(line)
	}
	if !dictation && !voiceOnly {
		request.Actions, request.Delegate = c.actions(), c.delegated
	}
	already := a.Calls.Active()
	c.call, err = a.Calls.Start(request)
	if err != nil || c.call == already {
		return err
	}
	a.conversations = append(a.conversations, c)
	a.ClearFailure()
	return nil
}

// sayMargin is room for a command after a draft of the greatest length.
const sayMargin = 200

// say is a typed turn, treated as one hold.
func (a *Assistant) say(text string, result *outcome) {
	s := a.focused
	if utf8.RuneCountInString(text) > draft.Limit+sayMargin {
		a.conclude(s, result, notices.DraftTooLong.Notice())
		return
	}
	a.ReviewBinding()
	now := time.Now()
	a.carryOut(s, s.consent.Press(now))
	t := a.read(s, call.Turn{Segments: []string{text}, Started: now, Ended: now, Hold: true}, result)
	t.typed = true
	bareCommand := (t.Kind != grammar.Dictation && t.Body == "") || a.correctionIn(s, t).Kind != correction.None || a.orderIn(s, t) != nil
	if !bareCommand && s.draft.Full() {
		a.conclude(s, result, notices.DraftTooLong.Notice())
		return
	}
	if active := a.Calls.Active(); active == nil || (!active.Traits().HasModel && !active.SpeechPending()) {
		// A bare command needs no model, and is no reason for a call that costs money.
		dictation := active != nil || a.Preferences().Dictation
		if dictation || bareCommand {
			t.toModel = !dictation
			a.judge(s, t)
			return
		}
		if err := a.startCall(call.Request{Mode: protocol.ModeHold}, false); err != nil {
			a.conclude(s, result, notices.Of(err))
			return
		}
	}
	c := a.latest()
	if traits := c.call.Traits(); traits.HasModel && !traits.TypedTurns && !bareCommand {
		a.conclude(s, result, notices.TypedTurns.Notice())
		return
	}
	c.typed[c.call.Type(text)] = result
}
