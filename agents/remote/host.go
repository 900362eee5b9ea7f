package remote

import (
	"context"
	"slices"
	"time"

	"earshot/agents/link"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

const (
	firstPause = 250 * time.Millisecond
	lastPause  = time.Minute
	// userPause follows a failure that only the user can mend. A server may ban a host whose logins keep failing.
	userPause = 5 * time.Minute
	// steady is how long a link must have lasted for the back-off to start over.
	steady = 30 * time.Second
	// patience is how many attempts in a row may fail, over some six minutes, before a host's sessions count as gone.
	// A timer would run out during sleep on some systems.
	patience = 14
	// quietFailures give a laptop that has just woken some seconds to find its network.
	quietFailures = 5

	// rollCall is how long a bridge that has just started gets to find the sessions that it had.
	rollCall  = 3 * time.Second
	heartbeat = link.BridgeSilence / 4
	beatWait  = 15 * time.Second
	// retryWait is beatWait when there is reason to doubt the link. A false alarm costs only a reconnection.
	retryWait = 4 * time.Second
	leaveWait = time.Second
)

// host is one remote. The goroutine in run owns it.
type host struct {
	protocol.Remote
	tray    Tray
	dial    dialer
	stop    func()
	retries chan struct{}
	clients clients
	// allowance outlives a link, so that reconnecting buys no more.
	allowance allowance

	sessions map[sessionKey]*session
	// givenUp has the history of the sessions that were last closed while offline, in case they are still there.
	givenUp map[sessionKey]int
	// told is the last trouble that was urgent.
	told notices.Code
}

// sessionKey tells a session from the same one begun again, or under a restarted bridge, whose turns count from 1 again.
type sessionKey struct{ id, conversation string }

func newHost(remote protocol.Remote, tray Tray, dial dialer, stop func()) *host {
	return &host{
		Remote: remote, tray: tray, dial: dial, stop: stop, clients: clients{command: remote.Command},
		retries: make(chan struct{}, 1), allowance: newAllowance(), sessions: map[sessionKey]*session{},
	}
}

func (h *host) is(r protocol.Remote) bool {
	return r.Name == h.Name && r.Program == h.Program && slices.Equal(r.Command, h.Command)
}

func (h *host) retry() {
	select {
	case h.retries <- struct{}{}:
	default:
	}
}

func (h *host) run(ctx context.Context) {
	defer h.closeOffline()
	h.tray.Changed(Standing{Name: h.Name, State: protocol.RemoteConnecting})
	for pause, failures := firstPause, 0; ; pause = min(2*pause, lastPause) {
		c, err := h.dial(ctx, h.Remote, h.allowance)
		if err == nil {
			began := time.Now()
			h.follow(ctx, c)
			failures = 0
			if !c.answered.Load() { // a bridge whose input is closed greets, and ends
				err = notices.RemoteNoAnswer.Err()
			}
			if time.Since(began) > steady {
				pause, h.told = firstPause, ""
			}
		} else {
			failures++
		}
		if ctx.Err() != nil {
			return
		}
		h.wentOffline(notices.Of(err), failures)
		if failures == patience {
			h.closeOffline()
		}
		wait := pause
		if needsUser(notices.CodeOf(err)) {
			wait = userPause
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		case <-h.retries:
			pause = firstPause
		}
	}
}

// needsUser reports whether trying again will not help by itself.
func needsUser(code notices.Code) bool {
	return code != "" && code != notices.RemoteUnreachable && code != notices.RemoteNoAnswer
}

// wentOffline is quiet about a host that is merely out of reach and has no session, as it is for a laptop on the move.
func (h *host) wentOffline(trouble notices.Notice, failures int) {
	urgent := trouble.Exists() && trouble.Code != h.told && (needsUser(trouble.Code) || len(h.sessions) > 0 && failures > quietFailures)
	if urgent {
		h.told = trouble.Code
	}
	h.tray.Changed(Standing{Name: h.Name, State: protocol.RemoteOffline, Trouble: trouble, Urgent: urgent})
}

// follow returns when the link or ctx has ended, with every session offline.
func (h *host) follow(ctx context.Context, c *conn) {
	defer func() {
		c.close()
		for _, s := range h.sessions {
			s.goOffline()
		}
	}()
	h.tray.Changed(Standing{Name: h.Name, State: protocol.RemoteConnected, Trouble: c.warning})
	beat := time.NewTimer(rollCall)
	defer beat.Stop()
	answered := make(chan struct{}, 1)
	for {
		select {
		case <-ctx.Done():
			c.leave(leaveWait)
			return
		case <-c.ended.Done():
			return
		case report := <-c.reports:
			if report.Session != nil {
				h.apply(c, report)
				h.tray.CatchUp()
			}
		case <-h.retries:
			go c.clock(retryWait)
		case <-beat.C:
			go func() {
				if _, alive := c.clock(beatWait); alive {
					answered <- struct{}{}
				}
			}()
		case <-answered: // and so every report before it has come
			h.closeOffline()
			beat.Reset(heartbeat)
		}
	}
}

func (h *host) apply(c *conn, report link.Report) {
	key := sessionKey{report.Session.Info.ID, report.Conversation}
	s := h.sessions[key]
	switch {
	case s != nil && report.Gone:
		delete(h.sessions, key)
		s.Close()
		return
	case s == nil && (report.Gone || len(h.sessions) >= link.MaxSessions || max(len(key.id), len(key.conversation)) > maxID):
		return
	case s == nil:
		for former, replaced := range h.sessions {
			if former.id == key.id { // it is closed later, when this one has its draft and its focus
				replaced.goOffline()
			}
		}
		history, known := h.givenUp[key]
		if !known {
			history = link.History(*report.Session)
		}
		s = newSession(h, key, history)
		h.sessions[key] = s
		defer h.tray.Attach(s)
	}
	if s.update(c, report) {
		h.tray.Moved()
	}
}

func (h *host) closeOffline() {
	h.givenUp = map[sessionKey]int{}
	for key, s := range h.sessions {
		if s.Info().Offline {
			h.givenUp[key] = max(s.history, link.History(s.State()))
			delete(h.sessions, key)
			s.Close()
		}
	}
}
