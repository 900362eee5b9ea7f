package assistant

import (
	"slices"

	"earshot/agents"
	"earshot/internal/view"
)

// Attach takes a new session in. It is called off the loop, and reads the session's events until it is gone.
func (a *Assistant) Attach(session agents.Session) {
	go func() {
		var d *desk
		// A session that comes back under its old id takes its desk over, and the old one's last words are void.
		onDesk := func(act func()) {
			a.Loop.Post(func() {
				if d.session == session {
					act()
				}
			})
		}
		a.Loop.Post(func() { d = a.seat(session) })
		for event := range session.Events() {
			onDesk(func() { a.observe(d, event) })
		}
		onDesk(func() { a.lose(d) })
	}()
}

func (a *Assistant) seat(session agents.Session) *desk {
	info := session.Info()
	d := a.find(info.ID)
	switch {
	case d != nil:
		a.endTurn(d)
	case a.focused.info.ID == "" && !info.Headless:
		// What was drafted with no session was meant for this one. Consent to copy it was not.
		d = a.focused
		a.leave(d)
		a.desks = append(a.desks, d)
	default:
		d = &desk{}
		a.desks = append(a.desks, d)
	}
	d.session, d.info, d.gone, d.seenEvents = session, info, false, nil
	if left := a.focused; left == d {
		a.Retract(view.AgentGone)
	} else if left.gone && !info.Headless {
		a.setFocus(d)
		if !blank(left.draft.text) {
			a.Notify(view.DraftWaiting.Errorf("Its id is %s.", left.info.ID))
		}
	}
	return d
}

func (a *Assistant) lose(d *desk) {
	d.gone = true
	a.cancelSend(d)
	a.endTurn(d)
	if d.send.abort != nil {
		d.send.abort()
	}
	if d == a.focused {
		a.report(d, topicTurn, view.AgentGone.Err(), d.info.Agent+" has exited.")
	}
}

func (a *Assistant) find(id string) *desk {
	if i := slices.IndexFunc(a.desks, func(d *desk) bool { return d.info.ID == id }); i >= 0 {
		return a.desks[i]
	}
	return nil
}

// Tidy forgets the sessions that are gone and left nothing behind. Call it after every task on the loop.
func (a *Assistant) Tidy() {
	a.desks = slices.DeleteFunc(a.desks, func(d *desk) bool {
		hearing := a.talk != nil && a.talk.desk == d && a.talk.call.Hearing()
		return d.gone && blank(d.draft.text) && d.note == "" && !d.send.underWay() && !hearing
	})
	if d := a.focused; d.gone && !slices.Contains(a.desks, d) {
		notice := a.notice
		next := lastFocused(slices.DeleteFunc(slices.Clone(a.desks), func(d *desk) bool { return d.gone || d.info.Headless }))
		if next == nil {
			next = &desk{}
		}
		a.setFocus(next)
		a.notice = notice
	}
}

func (a *Assistant) takeDraft(id string) error {
	from, to := a.find(id), a.focused
	switch {
	case from == nil:
		return view.SessionUnknown.Err()
	case from == to:
		return nil
	case from.send.state == view.SendDelivering:
		return view.SendPending.Err()
	case blank(from.draft.text):
		return view.DraftEmpty.Err()
	}
	if err := a.edit(to, paragraphs(to.draft.text, from.draft.text), byHand); err != nil {
		return err
	}
	a.Retract(view.DraftWaiting)
	return a.edit(from, "", byHand)
}
