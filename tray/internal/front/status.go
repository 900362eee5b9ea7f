// Package front holds what the tray and the overlay have in common: how they read a snapshot,
// make other people's text safe to show, and send commands.
package front

import (
	"time"

	"earshot/assets"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// InCall reports whether a call is starting, running or closing.
func InCall(s *protocol.Snapshot) bool {
	switch s.Call.State {
	case "", protocol.CallIdle, protocol.CallEnded, protocol.CallFailed:
		return false
	}
	return true
}

// CallStatus says what the call and the microphone are doing.
func CallStatus(s *protocol.Snapshot) string {
	switch call := s.Call; {
	case s.Mic == protocol.MicQuarantined:
		return i18n.T(assets.TextQuarantined)
	case s.Mic == protocol.MicEnrolment && s.Enrolment == nil:
		return i18n.T(assets.TextMicTest)
	case s.Mic == protocol.MicEnrolment:
		return i18n.T(assets.TextEnrolling)
	case !InCall(s) && s.Mic == protocol.MicStandby:
		return i18n.T(assets.TextStandby)
	case !InCall(s):
		return i18n.T(assets.TextReady)
	case call.State == protocol.CallClosing:
		return i18n.T(assets.TextEnding)
	case call.Muted:
		return i18n.T(assets.TextMuted)
	case call.Speaking:
		return i18n.T(assets.TextSpeaking)
	case call.Listening:
		return i18n.T(assets.TextListening)
	case call.Transcribing:
		return i18n.T(assets.TextTranscribing)
	case call.State != protocol.CallConnected:
		return i18n.T(assets.TextConnecting)
	}
	return i18n.T(assets.TextInCall)
}

// SessionStatus says what an agent is doing.
func SessionStatus(session *protocol.Session) string {
	switch {
	case session.Gone:
		return i18n.T(assets.TextGone)
	case session.State == protocol.SessionWorking:
		return i18n.T(assets.TextWorking)
	case session.State == protocol.SessionWaiting:
		return i18n.T(assets.TextWaiting)
	}
	return i18n.T(assets.TextIdle)
}

// Focused reports whether session is the focused one.
func Focused(s *protocol.Snapshot, session *protocol.Session) bool {
	return s.Session != nil && s.Session.ID == session.ID
}

// AgentIs reports whether the focused session is alive and in that state.
func AgentIs(s *protocol.Snapshot, state protocol.SessionState) bool {
	return s.Session != nil && !s.Session.Gone && s.Session.State == state
}

// OthersWaiting counts the sessions out of focus that need the user.
func OthersWaiting(s *protocol.Snapshot) int {
	count := 0
	for i := range s.Sessions {
		if other := &s.Sessions[i]; other.State == protocol.SessionWaiting && !other.Gone && !Focused(s, other) {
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
func FreshNotice(s *protocol.Snapshot, now time.Time) (*protocol.Notice, time.Time) {
	if s.Notice == nil {
		return nil, time.Time{}
	}
	life := noticeLife
	if s.Notice.Tone == notices.ToneError || s.Notice.Tone == notices.ToneAttention {
		life = troubleLife
	}
	if until := s.Notice.At.Add(life); now.Before(until) {
		return s.Notice, until
	}
	return nil, time.Time{}
}

// MuteToggle is the command that flips the mute.
func MuteToggle(s *protocol.Snapshot) protocol.Command {
	if s.Call.Muted {
		return protocol.Command{Op: protocol.OpCallUnmute}
	}
	return protocol.Command{Op: protocol.OpCallMute}
}
