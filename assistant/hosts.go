package assistant

import (
	"slices"
	"time"

	"golang.org/x/time/rate"

	"earshot/internal/notices"
)

// This file keeps another host, which is not trusted, from choosing where the user's words and attention go.

// A host's sessions together may chime, speak or bring the overlay up so often.
const (
	hostNewsBurst = 10
	hostNewsPause = 10 * time.Second
)

// mayDisturb counts one piece of a host's news against its share. This computer's have no limit.
func (a *Assistant) mayDisturb(host string) bool {
	if host == "" {
		return true
	}
	if a.hostNews[host] == nil {
		a.hostNews[host] = rate.NewLimiter(rate.Every(hostNewsPause), hostNewsBurst)
	}
	return a.hostNews[host].Allow()
}

// Mention is Notify for news of a host that the user has not asked for. It gives way to a question of ours.
func (a *Assistant) Mention(host string, news notices.Notice) {
	if !a.awaitsUser() && a.mayDisturb(host) {
		a.Notify(news)
	}
}

// farOpened never lets another host choose where the user's words go. Its session gets the focus back only if it was
// the last that the user chose, and nothing has been said to another since. Otherwise the user goes to it or picks it.
func (a *Assistant) farOpened(s *session) {
	left := a.focused
	switch {
	case left.agent != nil && !left.gone:
	case a.focus.rank(s.info.ID) == 0 && left.draft.Empty() && !a.hearing(left):
		a.setFocus(s)
	default:
		a.Mention(s.info.Host, notices.RemoteSession.Noticef("%s", s.spokenName))
	}
}

// HostShows is InFront for a change that another host has reported, while the user has not moved since the given time.
// It never draws them away from a session that they have turned to meanwhile. As it may be true, they pick before a send.
func (a *Assistant) HostShows(ids []string, since time.Time) {
	s := a.focused
	engaged := a.hearing(s) || a.hasOffer(s) || a.focus.pickedAt.After(since) || !s.draft.Empty() && s.draft.Times().Changed.After(since)
	foreign := slices.ContainsFunc(a.sessions, func(other *session) bool {
		return slices.Contains(ids, other.info.ID) && other.info.Host != "" && other.info.Host != s.info.Host
	})
	if engaged && foreign && !slices.Contains(ids, s.info.ID) {
		a.focus.inFront, a.focus.ambiguous = ids, s.agent != nil
		return
	}
	a.InFront(ids)
}
