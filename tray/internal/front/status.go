// Package front holds what the tray and the overlay have in common: how they read a snapshot,
// make other people's text safe to show, and send commands.
package front

import (
	"slices"
	"time"

	"earshot/assets"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// MicrophoneOpen reports whether a call is starting, running or closing, even one that only waits for the talk key.
func MicrophoneOpen(s *protocol.Snapshot) bool {
	switch s.Call.State {
	case "", protocol.CallIdle, protocol.CallEnded, protocol.CallFailed:
		return false
	}
	return true
}

// InCall reports whether there is something to mute and to hang up. Dictation with the talk key is not a call to the user.
func InCall(s *protocol.Snapshot) bool {
	return MicrophoneOpen(s) && (!s.Call.Route.Dictation || s.Call.Mode == protocol.ModeHandsFree || s.Call.Muted)
}

// Activity is what the microphone and the speaker are doing.
type Activity int

// Only Resting and Standby give the overlay no reason to show.
const (
	Resting Activity = iota
	Standby
	Quarantined
	TestingMicrophone
	Enrolling
	Connecting
	Ending
	Muted
	Speaking
	Listening
	Transcribing
	Connected
)

// ActivityOf picks the activity that matters most.
func ActivityOf(s *protocol.Snapshot) Activity {
	switch call := s.Call; {
	case s.Mic == protocol.MicQuarantined:
		return Quarantined
	case s.Mic == protocol.MicEnrolment && s.Enrolment == nil:
		return TestingMicrophone
	case s.Mic == protocol.MicEnrolment:
		return Enrolling
	case InCall(s) && call.State == protocol.CallClosing:
		return Ending
	case InCall(s) && call.Muted:
		return Muted
	case call.Speaking, s.Narrating:
		return Speaking
	case call.Listening:
		return Listening
	case call.Transcribing:
		return Transcribing
	case MicrophoneOpen(s) && call.State != protocol.CallConnected && call.State != protocol.CallClosing:
		return Connecting
	case InCall(s):
		return Connected
	case s.Mic == protocol.MicStandby:
		return Standby
	}
	return Resting
}

// Quiet reports whether nothing is going on.
func (a Activity) Quiet() bool { return a == Resting || a == Standby }

// CallStatus puts the activity into words.
func CallStatus(s *protocol.Snapshot) string {
	switch ActivityOf(s) {
	case Quarantined:
		return i18n.T(assets.TextQuarantined)
	case TestingMicrophone:
		return i18n.T(assets.TextMicTest)
	case Enrolling:
		return i18n.T(assets.TextEnrolling)
	case Ending:
		return i18n.T(assets.TextEnding)
	case Muted:
		return i18n.T(assets.TextMuted)
	case Speaking:
		return i18n.T(assets.TextSpeaking)
	case Listening:
		return i18n.T(assets.TextListening)
	case Transcribing:
		return i18n.T(assets.TextTranscribing)
	case Connecting:
		if s.Call.Route.Dictation {
			return i18n.T(assets.TextStarting)
		}
		return i18n.T(assets.TextConnecting)
	case Connected:
		return i18n.T(assets.TextInCall)
	case Standby:
		return i18n.T(assets.TextStandby)
	default:
		return i18n.T(assets.TextReady)
	}
}

// AudioRoute says where speech goes, and whether that is another computer.
func AudioRoute(s *protocol.Snapshot) (words string, leaves bool) {
	const longestHost = 40
	route := s.Call.Route
	switch host := Line(route.AudioHost, longestHost); {
	case s.Mic == protocol.MicEnrolment:
	case route.WordsLeave:
		return i18n.T(assets.TextOnlyWordsLeave), true
	case host != "" && s.Call.Listening:
		return i18n.Tf(assets.TextAudioGoesTo, host), route.AudioLeaves
	case host != "":
		return i18n.Tf(assets.TextCallsGoTo, host), route.AudioLeaves
	}
	return i18n.T(assets.TextAudioStays), false
}

// TalkHint says how to begin speaking.
func TalkHint(s *protocol.Snapshot) string {
	if s.Hotkeys.Talk == "" {
		return i18n.T(assets.TextHintNoKey)
	}
	return i18n.Tf(assets.TextHintHold, KeyName(s.Hotkeys.Talk))
}

// SessionStatus says what an agent is doing.
func SessionStatus(session *protocol.Session) string {
	switch {
	case session.Gone:
		return i18n.T(assets.TextGone)
	case session.Offline:
		return i18n.T(assets.TextOffline)
	case session.State == protocol.SessionWorking:
		return i18n.T(assets.TextWorking)
	case session.State == protocol.SessionWaiting, session.News == protocol.NewsWaiting:
		return i18n.T(assets.TextWaiting)
	case session.News == protocol.NewsFailed:
		return i18n.T(assets.TextFailed)
	case session.News == protocol.NewsFinished:
		return i18n.T(assets.TextFinished)
	}
	return i18n.T(assets.TextIdle)
}

// Focused reports whether session is the focused one.
func Focused(s *protocol.Snapshot, session *protocol.Session) bool {
	return s.Session != nil && s.Session.ID == session.ID
}

// AgentIs reports whether the focused session is alive, in reach and in that state.
func AgentIs(s *protocol.Snapshot, state protocol.SessionState) bool {
	return s.Session != nil && !s.Session.Gone && !s.Session.Offline && s.Session.State == state
}

// CanStop reports whether the focused session has work that a stop would reach.
func CanStop(s *protocol.Snapshot) bool {
	return s.Session != nil && s.Session.CanStop && !s.Session.Offline
}

// NewsOf is why a session out of focus wants the user, if it does. One that waits does so even after a visit.
func NewsOf(s *protocol.Snapshot, session *protocol.Session) protocol.News {
	switch {
	case Focused(s, session), session.Gone:
		return ""
	case session.State == protocol.SessionWaiting:
		return protocol.NewsWaiting
	}
	return session.News
}

// CountNews counts the sessions that have one of some kinds of news.
func CountNews(s *protocol.Snapshot, kinds ...protocol.News) (count int) {
	for i := range s.Sessions {
		if slices.Contains(kinds, NewsOf(s, &s.Sessions[i])) {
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

// AskForHelp is the command that lists what can be said.
func AskForHelp() protocol.Command { return protocol.Command{Op: protocol.OpSay, Text: "help"} }
