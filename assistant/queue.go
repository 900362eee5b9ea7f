package assistant

import (
	"slices"
	"strconv"

	"earshot/assistant/consent"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// queuedNotice says why a send waits, unless that is what the user asked for.
func (s *session) queuedNotice(r consent.Request) notices.Notice {
	switch waiting := len(s.consent.Queue()); {
	case s.state() == protocol.SessionWaiting:
		return notices.SendWaiting.Noticef("It is waiting for you in its own window.")
	case waiting > 1:
		return notices.SendWaiting.Noticef("It is number %d in the queue.", waiting)
	case !r.Afterwards && s.working && !s.info.Steers:
		return notices.SendWaiting.Noticef("Earshot cannot steer this session while it works.")
	}
	return notices.SendWaiting.Notice()
}

// returnQueued puts every waiting send back into the draft, and reports whether there was one.
func (a *Assistant) returnQueued(s *session) bool {
	effect := s.consent.Dequeue()
	a.carryOut(s, effect)
	return effect.Action == consent.Return
}

// unqueue puts one waiting send back into the draft.
func (a *Assistant) unqueue(s *session, id string) error {
	queue := s.consent.Queue()
	at := slices.IndexFunc(queue, func(e consent.Entry) bool { return queuedID(e) == id })
	if at < 0 {
		return notices.QueuedUnknown.Err()
	}
	a.carryOut(s, s.consent.Remove(queue[at].Number))
	a.tell(s, notices.SendCancelled.Notice())
	return nil
}

func queuedID(e consent.Entry) string { return strconv.Itoa(e.Number) }

func (s *session) queueView() (view []protocol.Queued) {
	for _, e := range s.consent.Queue() {
		view = append(view, protocol.Queued{ID: queuedID(e), Text: e.Text})
	}
	return view
}
