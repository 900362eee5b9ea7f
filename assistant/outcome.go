package assistant

import (
	"log/slog"
	"slices"
	"time"

	"earshot/internal/view"
)

// outcome is how a turn or a command ended, once that is known. The user, a waiting `earshot say`
// and the voice model all learn it from here, so they cannot be told different things.
// Good news has a code too, and travels as an error value; toneOf tells the two apart.
type outcome struct {
	settled bool
	result  *view.Error // nil if there is nothing to say
	waiting []func(*view.Error)
}

func (o *outcome) then(hear func(*view.Error)) {
	if o.settled {
		hear(o.result)
	} else {
		o.waiting = append(o.waiting, hear)
	}
}

func (o *outcome) settle(result error) { o.resolve(view.AsError(result)) }

func (o *outcome) resolve(result *view.Error) {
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
	joint.then(func(r *view.Error) {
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
		result = view.CodeOf(result).Errorf("%s", s.info.Name())
	}
	a.Notify(result)
	a.notice.Draft = s.draftID
}

// Retract takes down a notice that is no longer true.
func (a *Assistant) Retract(codes ...view.Code) {
	if a.notice != nil && slices.Contains(codes, a.notice.Code) {
		a.notice = nil
	}
}

// retract is Retract for a notice about one session.
func (a *Assistant) retract(s *session, codes ...view.Code) {
	if a.notice != nil && a.notice.Draft == s.draftID {
		a.Retract(codes...)
	}
}

// Notify makes a coded result the notice.
func (a *Assistant) Notify(result error) {
	coded := view.AsError(result)
	a.notices, a.noticed = a.notices+1, coded
	a.notice = &view.Notice{Code: coded.Code, Text: noticeText(coded), Tone: toneOf(coded.Code), At: time.Now(), Serial: a.notices}
	a.dismissed = false
	if a.notice.Tone == view.ToneError {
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

func noticeText(result *view.Error) string {
	if result.Detail == "" || toneOf(result.Code) == view.ToneError {
		return result.Text()
	}
	return view.Tf("%s %v", result.Code.Sentence(), result.Reason())
}

func toneOf(code view.Code) view.Tone {
	switch code {
	case view.Sent, view.Copied, view.AgentDone, view.Answered, view.NoteSaved, view.WakeEnrolled:
		return view.ToneSuccess
	case view.SendConfirm, view.SendReturned, view.SendOvertaken, view.AgentQuestion, view.AgentApproval, view.AnswerConfirm, view.NoteProposed,
		view.DraftWaiting, view.DraftRestored, view.NothingToCancel, view.CallFocusMoved,
		view.HalfDuplex, view.EchoUnavailable, view.HoldLimit, view.CallMuted, view.CallLimit, view.TrayNoHost, view.WakeBluetooth:
		return view.ToneAttention
	case view.Ready, view.DraftUpdated, view.DraftCleared, view.DraftUndone, view.SendCancelled, view.SendWaiting,
		view.AgentInterrupted, view.AgentPaused, view.AnswerPartial, view.NoteStarted, view.CallIdleEnded, view.DesktopLocked,
		view.DictationMoved, view.CallRebound:
		return view.ToneInfo
	default:
		return view.ToneError
	}
}
