package assistant

import (
	"cmp"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"earshot/agents"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

const rememberedFocus = 64

// focusState holds session ids, so that it still applies to sessions that come back after a restart.
type focusState struct {
	// order has the session that was used last in front.
	order []string
	// picked is the session that the user chose, until another one is in front without it.
	picked   string
	pickedAt time.Time
	// ambiguous is true while several sessions fit the front window and the user has not picked one.
	ambiguous bool
	// inFront fit the front window. lookingAt is the one that is certainly in it, if any.
	inFront   []string
	lookingAt string
}

// use puts a session first. The order is replaced and never modified, because what was saved shares it.
func (f *focusState) use(id string) {
	if id != "" && f.rank(id) != 0 {
		others := slices.DeleteFunc(slices.Clone(f.order), func(other string) bool { return other == id })
		f.order = append([]string{id}, others[:min(len(others), rememberedFocus-1)]...)
	}
}

// meet puts a session last, unless it is known.
func (f *focusState) meet(id string) {
	if !slices.Contains(f.order, id) && len(f.order) < rememberedFocus {
		f.order = append(slices.Clip(f.order), id)
	}
}

// rank is lower for a session that was used more recently.
func (f *focusState) rank(id string) int {
	if at := slices.Index(f.order, id); at >= 0 {
		return at
	}
	return rememberedFocus
}

func (f *focusState) lastUsed(sessions []*session) *session {
	if len(sessions) == 0 {
		return nil
	}
	return slices.MinFunc(sessions, func(a, b *session) int { return cmp.Compare(f.rank(a.info.ID), f.rank(b.info.ID)) })
}

// InFront says which sessions fit the window that has settled in front. With none, focus stays where it is.
func (a *Assistant) InFront(ids []string) {
	a.focus.inFront = ids
	var fitting []*session
	for _, id := range ids {
		if s := a.find(id); s != nil && !s.gone && !s.info.Headless {
			fitting = append(fitting, s)
		}
	}
	if len(fitting) == 0 {
		return
	}
	next, picked := a.focus.lastUsed(fitting), a.find(a.focus.picked)
	switch {
	case slices.Contains(fitting, picked):
		next = picked
	case picked != nil && !picked.gone: // one that is not back yet after a restart stays picked
		a.focus.picked = ""
	}
	a.setFocus(next)
	a.focus.use(next.info.ID)
	a.focus.ambiguous = len(fitting) > 1 && next != picked
	if a.focus.ambiguous {
		a.carryOut(next, next.consent.Void())
	}
}

// LookingAt says which session the user has before their eyes, or "" for none.
func (a *Assistant) LookingAt(id string) { a.focus.lookingAt = id }

func (a *Assistant) pick(id string) error {
	s := a.find(id)
	if s == nil {
		return notices.SessionUnknown.Err()
	}
	left := a.focused
	inherits := left.info.ID == "" && s.info.Host != "" // as a local session does by appearing
	a.setFocus(s)
	if inherits {
		_ = a.takeDraft(s, left.info.ID) // or else it is empty, or stays on offer
	}
	a.focus.use(id)
	a.focus.picked, a.focus.pickedAt, a.focus.ambiguous = id, time.Now(), false
	a.Retract(notices.SessionAmbiguous)
	return nil
}

func (a *Assistant) pickNext() error {
	if len(a.sessions) == 0 {
		return notices.SessionUnknown.Err()
	}
	return a.pick(a.next().info.ID)
}

// next is the session after the focused one. There must be at least one.
func (a *Assistant) next() *session {
	return a.sessions[(slices.Index(a.sessions, a.focused)+1)%len(a.sessions)]
}

func (a *Assistant) setFocus(s *session) {
	left := a.focused
	if s == left {
		return
	}
	if left.info.ID == "" {
		// What was drafted with no session stays within reach, like a closed session's draft.
		left.info, left.gone = agents.Info{ID: "none-" + strings.ToLower(rand.Text()[:4]), Agent: i18n.T("No agent")}, true
		a.sessions = append(a.sessions, left)
		a.name(left)
	}
	if a.hasOffer(left) {
		a.carryOut(s, s.consent.Displace(time.Now()))
	}
	a.carryOut(left, left.consent.Revoke(time.Now()))
	a.focused, a.focus.ambiguous = s, false
	a.notice, a.dismissed = nil, false
	a.moveCall()
	if s.info.Host != "" { // it inherits nothing by itself
		a.offerLeftDraft(s)
	}
	a.visit(s)
}

// moveCall has dictation follow the focus, and ends a call whose model knows another session.
// Either way, speech that was already captured lands in the draft that it was meant for.
func (a *Assistant) moveCall() {
	c := a.latest()
	switch {
	case c == nil || c.voiceOnly || c.call.Ending():
	case !c.call.Traits().HasModel:
		c.session = a.focused
		c.call.Follow(a.focused.draftID)
		if !c.keyOnly() {
			a.Notify(notices.DictationMoved.Noticef("%s", cmp.Or(a.focused.info.Name(), i18n.T("No agent"))))
		}
	default:
		end := c.call.Drop
		if c.call.SpeechPending() {
			end = c.call.Finish
		}
		end(notices.CallFocusMoved.Notice())
		if c.call.Mode() == protocol.ModeHold { // a hands-free call sounds its own end
			a.Alert(a.focused.info.Name(), *a.notice)
		}
	}
}
