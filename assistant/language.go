package assistant

import (
	"slices"
	"strings"
	"time"

	"earshot/assistant/consent"
	"earshot/assistant/draft"
	"earshot/assistant/grammar"
	"earshot/call"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
)

// languageNames are what the languages that have commands are called in English, in Chinese and in themselves.
var languageNames = map[string]string{
	"en": "English 英语 英文 英語", "zh": "Chinese Mandarin 中文 汉语 漢語 普通话", "de": "German 德语 Deutsch",
	"es": "Spanish 西班牙语 español", "fr": "French 法语 français", "pt": "Portuguese 葡萄牙语 português",
	"ru": "Russian 俄语 русский", "ja": "Japanese 日语 日本語", "ko": "Korean 韩语 한국어",
}

// languageQuestion asks which of two readings a turn was. The first is in the draft meanwhile, so that nothing is lost.
type languageQuestion struct {
	readings [2]providers.Reading
	// before is the draft without the turn, and revision the draft with it.
	before   string
	revision uint64
}

// openLanguageQuestion is nil once the draft has moved on.
func (s *session) openLanguageQuestion() *languageQuestion {
	if q := s.command.language; q != nil && q.revision == s.draft.Revision() {
		return q
	}
	return nil
}

func (a *Assistant) askLanguage(s *session, readings [2]providers.Reading, before, withQueued string) {
	if s.consent.Delivery().State != consent.Queued { // the first reading may have called a queued text back
		before = withQueued
	}
	s.command.language = &languageQuestion{readings, before, s.draft.Revision()}
	s.command.until = time.Now().Add(keepLapse)
	if !a.hasOffer(s) {
		a.tell(s, notices.LanguageUnclear.Notice())
	}
}

// answersLanguage takes a turn that names a reading by its language or position, unless that could answer the agent.
func (a *Assistant) answersLanguage(s *session, t *heardTurn) bool {
	q := s.openLanguageQuestion()
	if q == nil || s.question() != nil {
		return false
	}
	said := strings.Trim(t.text, " .!。！")
	for _, reading := range q.readings {
		if slices.ContainsFunc(strings.Fields(languageNames[reading.Language]), func(name string) bool { return strings.EqualFold(name, said) }) {
			a.chooseLanguage(s, reading.Language, t.outcome)
			return true
		}
	}
	// No word of a turn can match these labels, as "de" or "it" might.
	labels := []string{"reading-1", "reading-2"}
	pick := grammar.Choice(t.text, []grammar.Part{{Options: labels}})
	if !pick.Sure || pick.Extra {
		return false
	}
	a.chooseLanguage(s, q.readings[slices.Index(labels, pick.Labels[0][0])].Language, t.outcome)
	return true
}

// chooseLanguage puts the chosen reading in place of the first. It is as unsure as that was, so it cannot send.
func (a *Assistant) chooseLanguage(s *session, language string, result *outcome) {
	q := s.openLanguageQuestion()
	if q == nil || !slices.ContainsFunc(q.readings[:], func(r providers.Reading) bool { return r.Language == language }) {
		a.conclude(s, result, notices.LanguageNotAsked.Notice())
		return
	}
	s.command.language = nil
	a.retract(s, notices.LanguageUnclear)
	a.ExpectLanguage(language)
	if language == q.readings[0].Language {
		result.settle(notices.None)
		return
	}
	now := time.Now()
	a.carryOut(s, s.consent.Revoke(now))
	_ = s.draft.Set(q.before, draft.BySpeech) // it fitted before
	a.judge(s, a.read(s, call.Turn{Segments: []string{q.readings[1].Text}, Started: now, Ended: now, Hold: true, Unsure: true}, result))
}

func (s *session) readingsView() (view []protocol.Reading) {
	if q := s.openLanguageQuestion(); q != nil {
		for _, reading := range q.readings {
			view = append(view, protocol.Reading(reading))
		}
	}
	return view
}
