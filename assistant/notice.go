package assistant

import (
	"log/slog"
	"slices"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// conclude shows a result for a session and settles the outcome with it.
func (a *Assistant) conclude(s *session, o *outcome, result notices.Notice) {
	if result.Exists() {
		a.tell(s, result)
	}
	o.settle(result)
}

// tell makes a result the notice. One about a session out of focus names it, in place of any detail.
func (a *Assistant) tell(s *session, result notices.Notice) {
	if s != a.focused {
		result = result.Code.Noticef("%s", s.info.Name())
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

// Notify makes a result the notice.
func (a *Assistant) Notify(result notices.Notice) {
	a.notices, a.noticed = a.notices+1, result
	a.notice = &protocol.Notice{Code: result.Code, Text: result.Text(), Tone: result.Code.Tone(), At: time.Now(), Serial: a.notices}
	a.dismissed = false
	if result.Failed() {
		log := slog.Default()
		if result.Cause != nil {
			log = log.With("cause", result.Cause)
		}
		log.Warn(string(result.Code))
	}
}

// Reword puts the notice into the current language.
func (a *Assistant) Reword() {
	if a.notice != nil && a.notice.Serial == a.notices {
		reworded := *a.notice
		reworded.Text = a.noticed.Text()
		a.notice = &reworded
	}
}
