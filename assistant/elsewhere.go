package assistant

import (
	"context"
	"slices"
	"time"

	"earshot/agents"
	"earshot/assistant/draft"
	"earshot/internal/notices"
)

// This file takes a draft to a program that is no agent of ours: by the clipboard, or by typing it.

// typingLimit is enough for a draft of the greatest length.
const typingLimit = 3 * time.Minute

// typing is a draft on its way to the front window.
type typing struct{ stop context.CancelFunc }

// wholeText returns the draft with any words that a voice model has left out.
func (a *Assistant) wholeText(s *session) (string, error) {
	a.carryOut(s, s.consent.Void())
	if err := a.dictate(s, s.undrafted.Take()); err != nil {
		return "", err
	}
	if draft.Blank(s.draft.Text()) {
		return "", notices.DraftEmpty.Err()
	}
	return s.draft.Text(), nil
}

// copyDraft keeps the draft, since anything may take the clipboard over before it is pasted.
func (a *Assistant) copyDraft(s *session, result *outcome) {
	text, err := a.wholeText(s)
	if err != nil {
		a.conclude(s, result, notices.Of(err))
		return
	}
	go func() {
		err := a.copyText(text)
		a.Loop.Post(func() { a.conclude(s, result, notices.DraftCopied.Unless(err)) })
	}()
}

func (a *Assistant) typeDraft(s *session, result *outcome) {
	text, err := a.wholeText(s)
	switch {
	case err != nil:
	case a.typing != nil, s.consent.DraftLeaving():
		err = notices.SendPending.Err()
	case a.dialogInFront():
		err = notices.AgentDialogOpen.Err()
	}
	if err != nil {
		a.conclude(s, result, notices.Of(err))
		return
	}
	ctx, stop := context.WithTimeout(context.Background(), typingLimit)
	a.typing = &typing{stop}
	go func() {
		defer stop()
		err := a.Type(ctx, text)
		a.Loop.Post(func() {
			a.typing = nil
			if err == nil {
				s.draft.Typed(text)
				a.history.add(s, text)
			}
			a.conclude(s, result, notices.DraftTyped.Unless(err))
		})
	}()
}

// dialogInFront reports whether keys could reach an agent's dialog, where a mere "y" or "1" approves.
// The focused session's approval always counts: not every desktop says which window is in front, and none says so at once.
func (a *Assistant) dialogInFront() bool {
	return slices.ContainsFunc(a.sessions, func(s *session) bool {
		inFront := s.info.ID == a.focus.lookingAt || slices.Contains(a.focus.inFront, s.info.ID)
		return !s.gone && slices.ContainsFunc(s.reported.Requests, func(r agents.Request) bool {
			return inFront || s == a.focused && r.Question == nil
		})
	})
}

// guardTyping stops typing into an agent that has opened a dialog meanwhile.
func (a *Assistant) guardTyping() {
	if a.typing != nil && a.dialogInFront() {
		a.stopTyping()
	}
}

// stopTyping leaves the draft whole. The typing reports how far it came.
func (a *Assistant) stopTyping() {
	if a.typing != nil {
		a.typing.stop()
	}
}
