package assistant

import (
	"encoding/json"
	"slices"
	"time"

	"earshot/agents"
	"earshot/assistant/draft"
	"earshot/internal/notices"
)

// saved is what outlives the program: the unsent drafts and the focus. No consent does.
type saved struct {
	Drafts []savedDraft `json:"drafts,omitempty"`
	Focus  []string     `json:"focus,omitempty"`
	Picked string       `json:"picked,omitempty"`
}

type savedDraft struct {
	Session agents.Info `json:"session"`
	draft.Saved
	// Discussion was said over the draft to a voice model that only replied. A send would add it.
	Discussion string `json:"discussion,omitempty"`
	// Unconfirmed is text of the draft that may have reached the agent.
	Unconfirmed string `json:"unconfirmed,omitempty"`
}

func (a *Assistant) save() {
	var now saved
	for s := range a.everySession {
		if s.draft.Empty() && !s.undrafted.Open() {
			continue
		}
		kept := savedDraft{Session: s.info, Saved: s.draft.Save()}
		kept.Unconfirmed = s.consent.Unconfirmed(kept.Text)
		kept.Spoken = draft.Join(kept.Spoken, s.undrafted.OpenWords())
		kept.Discussion = s.undrafted.Discussion()
		now.Drafts = append(now.Drafts, kept)
	}
	if len(a.focus.order) > 1 || now.Drafts != nil {
		now.Focus, now.Picked = a.focus.order, a.focus.picked
	}
	if slices.Equal(now.Drafts, a.saved.Drafts) && slices.Equal(now.Focus, a.saved.Focus) && now.Picked == a.saved.Picked {
		return
	}
	a.saved = now
	var content []byte
	if now.Drafts != nil || now.Focus != nil {
		content, _ = json.Marshal(now) // these types always encode
	}
	a.written = a.Save(content)
}

// Restore takes back what the last run gave to Save. It comes before any other call.
// Each draft waits for its session as a closed session's draft does, so it can be taken if that does not come back.
func (a *Assistant) Restore(content []byte) {
	if content == nil {
		return
	}
	if err := json.Unmarshal(content, &a.saved); err != nil {
		a.Notify(notices.Of(err))
		return
	}
	agentless := a.focused
	for _, kept := range a.saved.Drafts {
		s := agentless
		if kept.Session.ID != "" {
			s = a.newSession()
			s.info, s.gone = kept.Session, true
			a.sessions = append(a.sessions, s)
			a.name(s)
		}
		s.draft.Restore(kept.Saved)
		s.undrafted.Restore(kept.Discussion, kept.Text, time.Now())
		s.consent.Doubt(kept.Unconfirmed)
	}
	a.focus.order, a.focus.picked = a.saved.Focus, a.saved.Picked
	if last := a.focus.lastUsed(a.sessions); last != nil && a.focus.rank(last.info.ID) == 0 && agentless.draft.Empty() {
		a.focused = last
	}
	if len(a.saved.Drafts) > 0 {
		a.Notify(notices.DraftRestored.Notice())
	}
}
