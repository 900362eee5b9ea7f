package assistant

import (
	"log/slog"
	"slices"
	"time"

	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// outcome is how a turn or a command ended, once that is known. The user, a waiting `earshot say`
// and the voice model all learn it from here, so they cannot be told different things.
// Good news has a code too, and travels as an error value; toneOf tells the two apart.
type outcome struct {
	settled bool
	result  *notices.Error // nil if there is nothing to say
	waiting []func(*notices.Error)
}

func (o *outcome) then(hear func(*notices.Error)) {
	if o.settled {
		hear(o.result)
	} else {
		o.waiting = append(o.waiting, hear)
	}
}

func (o *outcome) settle(result error) { o.resolve(notices.AsError(result)) }

func (o *outcome) resolve(result *notices.Error) {
	if o.settled {
		return
	}
	o.settled, o.result = true, result
	for _, hear := range o.waiting {
		hear(o.result)
	}
	o.waiting = nil
}

// outcomes wait for the same result.
type outcomes []*outcome

func (all *outcomes) add(o *outcome) { *all = append(*all, o) }

// take empties the list, and returns one outcome that settles all that were on it.
func (all *outcomes) take() *outcome {
	taken, joint := *all, &outcome{}
	*all = nil
	joint.then(func(r *notices.Error) {
		for _, o := range taken {
			o.resolve(r)
		}
	})
	return joint
}

// conclude shows a result for a session and settles the outcome with it.
func (a *Assistant) conclude(s *session, o *outcome, result error) {
	if result != nil {
		a.tell(s, result)
	}
	o.settle(result)
}

// tell makes a result the notice. One about a session out of focus names it, in place of any detail.
func (a *Assistant) tell(s *session, result error) {
	if s != a.focused {
		result = notices.CodeOf(result).Errorf("%s", s.info.Name())
	}
	a.Notify(result)
	a.notice.Draft = s.draftID
}

// Retract takes down a notice that is no longer true.
func (a *Assistant) Retract(codes ...notices.Code) {
	if a.notice != nil && slices.Contains(codes, a.notice.Code) {
		a.notice = nil
	}
}

// retract is Retract for a notice about one session.
func (a *Assistant) retract(s *session, codes ...notices.Code) {
	if a.notice != nil && a.notice.Draft == s.draftID {
		a.Retract(codes...)
	}
}

// Notify makes a coded result the notice.
func (a *Assistant) Notify(result error) {
	coded := notices.AsError(result)
	a.notices, a.noticed = a.notices+1, coded
	a.notice = &protocol.Notice{Code: coded.Code, Text: noticeText(coded), Tone: toneOf(coded.Code), At: time.Now(), Serial: a.notices}
	a.dismissed = false
	if a.notice.Tone == notices.ToneError {
		log := slog.Default()
		if coded.Cause != nil {
			log = log.With("cause", coded.Cause)
		}
		log.Warn(string(coded.Code))
	}
}

// Reword puts the notice into the current language.
func (a *Assistant) Reword() {
	if a.notice != nil && a.notice.Serial == a.notices {
		reworded := *a.notice
		reworded.Text = noticeText(a.noticed)
		a.notice = &reworded
	}
}

func noticeText(result *notices.Error) string {
	if result.Detail == "" || toneOf(result.Code) == notices.ToneError {
		return result.Text()
	}
	return i18n.Tf("%s %v", result.Code.Sentence(), result.Reason())
}

func toneOf(code notices.Code) notices.Tone {
	switch code {
	case notices.Sent, notices.Copied, notices.AgentDone, notices.Answered, notices.NoteSaved, notices.WakeEnrolled:
		return notices.ToneSuccess
	case notices.SendConfirm, notices.SendReturned, notices.SendOvertaken, notices.AgentQuestion, notices.AgentApproval, notices.AnswerConfirm, notices.NoteProposed,
		notices.DraftWaiting, notices.DraftRestored, notices.NothingToCancel, notices.CallFocusMoved,
		notices.HalfDuplex, notices.EchoUnavailable, notices.HoldLimit, notices.CallMuted, notices.CallLimit, notices.TrayNoHost, notices.WakeBluetooth:
		return notices.ToneAttention
	case notices.Ready, notices.DraftUpdated, notices.DraftCleared, notices.DraftUndone, notices.SendCancelled, notices.SendWaiting,
		notices.AgentInterrupted, notices.AgentPaused, notices.AnswerPartial, notices.NoteStarted, notices.CallIdleEnded, notices.DesktopLocked,
		notices.DictationMoved, notices.CallRebound:
		return notices.ToneInfo
	default:
		return notices.ToneError
	}
}
