package assistant

import (
	"time"

	"earshot/assistant/consent"
	"earshot/assistant/draft"
	"earshot/assistant/grammar"
	"earshot/internal/notices"
)

// orderIn returns what carries out the order that a turn gives, or nil if there is none with anything to act on.
func (a *Assistant) orderIn(s *session, t *heardTurn) (carryOut func()) {
	order := grammar.OrderIn(t.text)
	if t.endsInSend() && grammar.OrderIn(t.Body).Kind == grammar.Slash {
		order = grammar.OrderIn(t.Body)
	}
	if order.Kind == grammar.NoOrder || t.Late || time.Since(t.Ended) > consent.Lapse {
		return nil
	}
	if asked := s.question(); asked != nil && grammar.Choice(t.text, asked.parts()).Sure {
		return nil // an option such as "Stop"
	}
	if carryOut := a.voiceOrder(s, t, order.Kind); carryOut != nil || a.mayBeEcho(t) {
		return carryOut
	}
	done := func(err error) { a.conclude(a.focused, t.outcome, notices.Of(err)) }
	hasDraft := !draft.Blank(s.draft.Text()) || s.undrafted.Any()
	switch order.Kind {
	case grammar.Stop, grammar.StopAgent:
		return a.stopOrder(s, t, order.Kind)
	case grammar.Switch:
		named := a.named(order)
		return when(len(named) == 1, func() { done(a.switchTo(named[0].info.ID)) })
	case grammar.Next:
		return when(len(a.sessions) > 0, func() { done(a.switchTo(a.next().info.ID)) })
	case grammar.Needy:
		return when(len(a.sessions) > 0, func() { a.switchToNeedy(t.outcome) })
	case grammar.Copy:
		return when(hasDraft, func() { a.copyDraft(s, t.outcome) })
	case grammar.Type:
		// Typed words are out of our hands, like a send, so our own playback cannot order it.
		return when(hasDraft && !t.Unsure && !t.Overlapped, func() { a.typeDraft(s, t.outcome) })
	case grammar.Slash:
		name := s.commandNamed(order)
		return when(name != "", func() { a.ask(s, consent.Request{Command: name, Revision: s.draft.Revision()}, false, t.outcome) })
	case grammar.Recall:
		return when(len(a.history.requests) > 0, func() { done(a.recall(s, "", draft.BySpeech)) })
	case grammar.Help:
		return func() {
			a.helping, a.dismissed = true, false
			t.outcome.settle(notices.Help.Noticef("%s", a.helpText(s, a.modelFor(s) != nil)))
		}
	}
	return nil
}

func when(applies bool, carryOut func()) func() {
	if applies {
		return carryOut
	}
	return nil
}
