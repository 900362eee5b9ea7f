package assistant

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"earshot/assistant/draft"
	"earshot/assistant/grammar"
	"earshot/internal/notices"
	"earshot/speech/speakable"
)

// cutMargin is how far apart a turn and the interruption that it caused can be dated.
const cutMargin = time.Second

// voiceOrder is orderIn for the orders that are given to the local voice.
func (a *Assistant) voiceOrder(s *session, t *heardTurn, order grammar.OrderKind) (carryOut func()) {
	if order == grammar.Stop || order == grammar.Quiet {
		// Over a pending send, "stop" is said of that.
		return when(a.saidOverVoice(t) && (order == grammar.Quiet || !s.consent.Cancellable(t.Started)), func() {
			a.silence()
			t.outcome.settle(notices.None)
		})
	}
	r := a.toRead(s, order)
	return when(r != nil && a.cannotSpeak() == nil && !a.mayBeEcho(t), func() { a.readAloud(r, t.outcome) })
}

// toRead returns nil if the order is not to read, or there is nothing to read.
func (a *Assistant) toRead(s *session, order grammar.OrderKind) *remark {
	r := &remark{session: s, current: func() bool { return s == a.focused }}
	reply, readsReply := s.replyText(), order == grammar.ReadReply || order == grammar.Repeat
	switch {
	case order == grammar.ReadDraft && !draft.Blank(s.draft.Text()):
		revision := s.draft.Revision()
		r.script, r.current = script{{s.draft.Text(), speakable.Plain}}, a.whileFocused(s, func() bool { return s.draft.Revision() == revision })
	case readsReply && len(s.requests) > 0 && s.requests[len(s.requests)-1].question != nil:
		return a.remarkOnNews(s, notices.AgentQuestion.Notice())
	case order == grammar.Repeat && reply != "":
		r.script = script{{reply, speakable.Summary}}
	case order == grammar.ReadReply && reply != "":
		r.script = script{{reply, speakable.Markdown}}
	default:
		return nil
	}
	return r
}

// readReply is `earshot reply read`.
func (a *Assistant) readReply(s *session, result *outcome) {
	if s.replyText() == "" {
		a.conclude(s, result, notices.ReplyNone.Notice())
		return
	}
	a.readAloud(&remark{session: s, script: script{{s.replyText(), speakable.Markdown}}, current: func() bool { return s == a.focused }}, result)
}

// saidOverVoice allows for the voice having stopped at the turn's first sound, long before its words were known.
func (a *Assistant) saidOverVoice(t *heardTurn) bool {
	cut := a.narrator.cut
	return a.Calls.Narrating() || (t.Started.Before(cut.Add(cutMargin)) && t.Ended.After(cut.Add(-cutMargin)))
}

// mayBeEcho reports whether a turn overlapped the local voice and has words that the voice was saying.
// An agent's text must not give orders by that way.
func (a *Assistant) mayBeEcho(t *heardTurn) bool {
	return t.Overlapped && slices.ContainsFunc(a.narrator.said, func(p passage) bool {
		return strings.Contains(lettersOf(p.text), lettersOf(t.text))
	})
}

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}
