package assistant

import (
	"cmp"
	"context"
	"slices"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
)

const raiseLimit = 5 * time.Second

// switchTo picks a session and brings its window to the front.
func (a *Assistant) switchTo(id string) error {
	noticed := a.notices
	if err := a.pick(id); err != nil {
		return err
	}
	a.stopTyping() // or the rest would go to the window that is raised
	s := a.focused
	if a.notices == noticed { // or else the session has news of its own
		a.tell(s, notices.SessionSwitched.Noticef("%s", s.spokenName))
	}
	if s.gone {
		return nil
	}
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), raiseLimit)
		defer cancel()
		err := a.Raise(ctx, id)
		a.Loop.Post(func() {
			switch {
			case err == nil:
				a.focus.inFront = []string{id}
			case s == a.focused && a.notice != nil && a.notice.Code == notices.SessionSwitched:
				a.tell(s, notices.Of(err))
			}
		})
	}()
	return nil
}

// urgency orders the sessions that want the user, and is 0 for one that does not.
func (s *session) urgency() int {
	switch {
	case s.gone:
		return 0
	case s.state() == protocol.SessionWaiting:
		return 4
	}
	return slices.Index([]protocol.News{"", protocol.NewsFinished, protocol.NewsFailed, protocol.NewsWaiting}, s.newsView())
}

// switchToNeedy goes to the session that wants the user most, and among equals to the first after the focused one.
func (a *Assistant) switchToNeedy(result *outcome) {
	after := slices.Index(a.sessions, a.focused) + 1
	inTurn := slices.Concat(a.sessions[after:], a.sessions[:after])
	s := slices.MaxFunc(inTurn, func(x, y *session) int { return cmp.Compare(x.urgency(), y.urgency()) })
	if s.urgency() == 0 {
		a.conclude(a.focused, result, notices.NobodyWaits.Notice())
		return
	}
	_ = a.switchTo(s.info.ID) // it is one of the sessions
	result.settle(notices.SessionSwitched.Noticef("%s", s.spokenName))
}
