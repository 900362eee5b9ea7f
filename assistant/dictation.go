package assistant

import (
	"strings"
	"time"

	"earshot/assistant/consent"
	"earshot/assistant/draft"
	"earshot/call"
	"earshot/internal/bounded"
	"earshot/internal/notices"
	"earshot/speech/polish"
	"earshot/speech/tidy"
	"earshot/speech/words"
)

const (
	// The names in an agent's last replies are the ones that the user is likely to say next.
	namedReplies = 3
	replyBytes   = 16 << 10
	// providerHints is how many of the project's names a provider is told to expect, with share_context.
	providerHints = 50
)

func (s *session) noteReply(text string) {
	s.replies = bounded.Append(s.replies, bounded.Ends(text, replyBytes), namedReplies)
}

// rules says how a turn is polished. Typed text is the user's own, to the letter.
func (a *Assistant) rules(s *session, t *heardTurn) polish.Rules {
	if t.typed {
		return polish.Rules{}
	}
	if t.rules == nil {
		p := a.Preferences()
		t.rules = &polish.Rules{Tidy: p.Tidy, Respell: p.Respell}
		if p.Respell {
			t.rules.Names = []*words.Index{words.FromTerms(p.Vocabulary), words.FromText(s.replies...), a.projects.index(s.info.Project())}
		}
	}
	return *t.rules
}

// dictateTurn adds the words of a turn, and then any that may yet prove to be a command, which stay as they were heard.
func (a *Assistant) dictateTurn(s *session, t *heardTurn, heard, possibleCommand string) error {
	rules := a.rules(s, t)
	if rules.Tidy {
		heard = joinAcrossPauses(heard, t.Segments)
	}
	text, changes := rules.Apply(heard)
	spoken := draft.Dictated{Words: text + possibleCommand, Tidy: rules.Tidy && text != ""}
	for _, change := range changes {
		spoken.Respelt = append(spoken.Respelt, draft.Respelling{Start: change.Start, End: change.End, Said: change.Said})
	}
	// Text that may be with the agent must stay as it went, to be recognised when that is acknowledged.
	onItsWay := s.consent.Delivery().State == consent.Delivering || s.consent.MayRepeat(s.draft.Text())
	spoken.Continues = spoken.Tidy && !onItsWay
	return a.endIfFull(s, s.draft.Dictate(spoken))
}

// joinAcrossPauses joins the segments that heard is made of as one speech. Commands were read with the pauses left in.
func joinAcrossPauses(heard string, segments []string) (joined string) {
	rest := heard
	for _, segment := range segments {
		segment = strings.TrimSpace(segment)
		after, whole := strings.CutPrefix(rest, segment)
		if !whole {
			break
		}
		joined, rest = tidy.Join(joined, segment), strings.TrimSpace(after)
	}
	return tidy.Join(joined, rest)
}

// dictate adds words exactly as they were spoken.
func (a *Assistant) dictate(s *session, words string) error {
	return a.endIfFull(s, s.draft.Append(words))
}

// draftHeardLocally does not wait for the model to draft words that the provider gave no transcript of.
func (a *Assistant) draftHeardLocally(s *session, turn call.Turn) {
	if err := a.dictate(s, s.undrafted.TakeSince(turn.Started)); err != nil {
		a.tell(s, notices.Of(err))
	} else if s.consent.Delivery().State == consent.Idle && !s.consent.Refusable(time.Now()) { // "send this?" shows the words anyway
		a.tell(s, notices.HeardLocally.Notice())
	}
}

// endIfFull ends the call rather than take more speech than can be kept, and passes err on.
func (a *Assistant) endIfFull(s *session, err error) error {
	if active := a.Calls.Active(); active != nil && s == a.focused && s.draft.Full() {
		active.End(notices.DraftTooLong.Notice())
	}
	return err
}
