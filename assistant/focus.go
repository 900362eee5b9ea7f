package assistant

import (
	"cmp"
	"slices"
	"strconv"

	"earshot/agents"
	"earshot/internal/view"
)

type focusState struct {
	moves uint64
	// picked is the session that the user chose, until another one alone is in front.
	picked *desk
	// ambiguous is true while several sessions fit the front window and the user has not picked one.
	ambiguous bool
}

// InFront says which sessions fit the window that has settled in front. With none, focus stays where it is.
func (a *Assistant) InFront(ids []string) {
	var fitting []*desk
	for _, id := range ids {
		if d := a.find(id); d != nil && !d.gone && !d.info.Headless {
			fitting = append(fitting, d)
		}
	}
	if len(fitting) == 0 {
		return
	}
	if slices.Contains(fitting, a.focus.picked) {
		a.setFocus(a.focus.picked)
		a.focus.ambiguous = false
		return
	}
	a.setFocus(lastFocused(fitting))
	a.focus.picked, a.focus.ambiguous = nil, len(fitting) > 1
}

func lastFocused(desks []*desk) *desk {
	if len(desks) == 0 {
		return nil
	}
	return slices.MaxFunc(desks, func(a, b *desk) int { return cmp.Compare(a.focusedAt, b.focusedAt) })
}

func (a *Assistant) pick(id string) error {
	d := a.find(id)
	if d == nil {
		return view.SessionUnknown.Err()
	}
	a.setFocus(d)
	a.focus.picked, a.focus.ambiguous = d, false
	a.Retract(view.SessionAmbiguous)
	return nil
}

func (a *Assistant) pickNext() error {
	if len(a.desks) == 0 {
		return view.SessionUnknown.Err()
	}
	return a.pick(a.desks[(slices.Index(a.desks, a.focused)+1)%len(a.desks)].info.ID)
}

func (a *Assistant) setFocus(d *desk) {
	if d == a.focused {
		return
	}
	if left := a.focused; left.info.ID == "" {
		// What was drafted with no session stays within reach, like a closed session's draft.
		left.info, left.gone = agents.Info{ID: "none-" + strconv.FormatUint(a.focus.moves, 10), Agent: view.T("No agent")}, true
		a.desks = append(a.desks, left)
	}
	a.leave(a.focused)
	a.focus.moves++
	a.focused.focusedAt = a.focus.moves
	a.focus.moves++
	a.focused, d.focusedAt, a.focus.ambiguous = d, a.focus.moves, false
	a.notice, a.dismissed = nil, false
}

// leave ends what needs the user's attention on a desk. Its draft waits, and a send under way goes on.
func (a *Assistant) leave(d *desk) {
	a.cancelConsent(d)
	if talk := a.talk; talk != nil && talk.desk == d && !talk.voiceOnly && !talk.call.Ending() {
		talk.salvage = true
		if talk.call.Hearing() || talk.call.Traits().Dictation {
			talk.call.Finish(nil)
		} else {
			talk.call.Drop(nil)
		}
	}
}
