// Package front holds what the tray and the overlay have in common: how they read a snapshot,
// make other people's text safe to show, and send commands.
package front

import (
	"time"

	"earshot/assets"
	"earshot/internal/view"
)

// InCall reports whether a call is starting, running or closing.
func InCall(s *view.Snapshot) bool {
	switch s.Call.State {
	case "", view.CallIdle, view.CallEnded, view.CallFailed:
		return false
	}
	return true
}

// CallStatus says what the call and the microphone are doing.
func CallStatus(s *view.Snapshot) string {
	switch call := s.Call; {
	case s.Mic == view.MicQuarantined:
		return view.T(assets.TextQuarantined)
	case s.Mic == view.MicEnrolment && s.Enrolment == nil:
		return view.T(assets.TextMicTest)
	case s.Mic == view.MicEnrolment:
		return view.T(assets.TextEnrolling)
	case !InCall(s) && s.Mic == view.MicStandby:
		return view.T(assets.TextStandby)
	case !InCall(s):
		return view.T(assets.TextReady)
	case call.State == view.CallClosing:
		return view.T(assets.TextEnding)
	case call.Muted:
		return view.T(assets.TextMuted)
	case call.Speaking:
		return view.T(assets.TextSpeaking)
	case call.Listening:
		return view.T(assets.TextListening)
	case call.Transcribing:
		return view.T(assets.TextTranscribing)
	case call.State != view.CallConnected:
		return view.T(assets.TextConnecting)
	}
	return view.T(assets.TextInCall)
}

// SessionStatus says what an agent is doing.
func SessionStatus(session *view.Session) string {
	switch {
	case session.Gone:
		return view.T(assets.TextGone)
	case session.State == view.SessionWorking:
		return view.T(assets.TextWorking)
	case session.State == view.SessionWaiting:
		return view.T(assets.TextWaiting)
	}
	return view.T(assets.TextIdle)
}

// Focused reports whether session is the focused one.
func Focused(s *view.Snapshot, session *view.Session) bool {
	return s.Session != nil && s.Session.ID == session.ID
}

// AgentIs reports whether the focused session is alive and in that state.
func AgentIs(s *view.Snapshot, state view.SessionState) bool {
	return s.Session != nil && !s.Session.Gone && s.Session.State == state
}

// OthersWaiting counts the sessions out of focus that need the user.
func OthersWaiting(s *view.Snapshot) int {
	count := 0
	for i := range s.Sessions {
		if other := &s.Sessions[i]; other.State == view.SessionWaiting && !other.Gone && !Focused(s, other) {
			count++
		}
	}
	return count
}

const (
	noticeLife  = 6 * time.Second
	troubleLife = 15 * time.Second
)

// FreshNotice returns the notice while it is still worth showing, and the time when it no longer is.
func FreshNotice(s *view.Snapshot, now time.Time) (*view.Notice, time.Time) {
	if s.Notice == nil {
		return nil, time.Time{}
	}
	life := noticeLife
	if s.Notice.Tone == view.ToneError || s.Notice.Tone == view.ToneAttention {
		life = troubleLife
	}
	if until := s.Notice.At.Add(life); now.Before(until) {
		return s.Notice, until
	}
	return nil, time.Time{}
}

// MuteToggle is the command that flips the mute.
func MuteToggle(s *view.Snapshot) view.Command {
	if s.Call.Muted {
		return view.Command{Op: view.OpCallUnmute}
	}
	return view.Command{Op: view.OpCallMute}
}
