package assistant

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"earshot/agents"
	"earshot/assistant/consent"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/speech"
	"earshot/speech/speakable"
)

// script is what a remark says. Our own words and an agent's are separate passages, since their languages may differ.
type script []passage

// passage is made speakable only when it is spoken, because that is too slow for the loop.
type passage struct {
	text    string
	prepare func(string) speakable.Text
}

// ourWords is a passage in the language of the interface.
func ourWords(text string) passage {
	language, _, _ := strings.Cut(i18n.Language(), "-")
	return passage{text, func(text string) speakable.Text {
		return speakable.Text{Language: language, Words: speakable.Plain(text).Words}
	}}
}

// render runs off the loop. A passage in a language that the voice lacks is left out, and is the error.
func (s script) render(ctx context.Context, voice speech.Voice, play func([]int16) error) (lacking error) {
	for _, p := range s {
		text := p.prepare(p.text)
		if text.Words == "" {
			continue
		}
		err := voice.Speak(ctx, text.Language, text.Words, play)
		if notices.CodeOf(err) == notices.VoiceNoLanguage {
			lacking = err
		} else if err != nil {
			return err
		}
	}
	return lacking
}

// remarkOnNews gives content only of the focused session, and only for as long as that has focus.
func (a *Assistant) remarkOnNews(s *session, news notices.Notice) *remark {
	r := &remark{session: s, current: func() bool { return true }}
	var open *request
	switch news.Code {
	case notices.AgentQuestion, notices.AgentApproval:
		if len(s.requests) > 0 {
			open = s.requests[len(s.requests)-1]
			r.current = func() bool { return slices.Contains(s.requests, open) }
			break
		}
		fallthrough // a reply that ends in a question
	case notices.AgentDone, notices.AgentPaused, notices.AgentFailed:
		r.current = func() bool { return !s.working || s.ours } // whoever types the next prompt has seen it
	}
	if s != a.focused || news.Code == notices.AgentGone {
		r.script = script{ourWords(headline(s.spokenName, news.Code))}
		return r
	}
	r.current = a.whileFocused(s, r.current)
	r.script = script{ourWords(headline(s.info.Agent, news.Code))}
	switch {
	case open != nil && open.question != nil:
		r.script = s.questionScript(open)
	case news.Code == notices.AgentDone, news.Code == notices.AgentPaused, news.Code == notices.AgentFailed, news.Code == notices.AgentQuestion:
		r.script = append(r.script, passage{s.replyText(), speakable.Summary})
	case news.Code == notices.AgentApproval:
		r.script = append(r.script, passage{news.Detail, speakable.Plain})
	}
	return r
}

func (a *Assistant) whileFocused(s *session, current func() bool) func() bool {
	return func() bool { return s == a.focused && current() }
}

func headline(name string, code notices.Code) string {
	switch code {
	case notices.AgentDone:
		return i18n.Tf("%s has finished.", name)
	case notices.AgentPaused:
		return i18n.Tf("%s still has work running in the background.", name)
	case notices.AgentFailed:
		return i18n.Tf("%s stopped with an error.", name)
	case notices.AgentQuestion:
		return i18n.Tf("%s is waiting for your answer.", name)
	case notices.AgentApproval:
		return i18n.Tf("%s needs your approval in the terminal.", name)
	case notices.AgentGone:
		return i18n.Tf("%s has exited.", name)
	}
	return code.Sentence()
}

// questionScript has the parts that are still to be answered, each with its numbered options.
func (s *session) questionScript(open *request) script {
	var text strings.Builder
	for i, part := range open.question.Parts {
		if len(open.chosen[i]) == 0 || part.Multiple {
			writePart(&text, part)
		}
	}
	words := script{ourWords(i18n.Tf("%s asks:", s.info.Agent)), {text.String(), speakable.Plain}}
	if s.question() == nil {
		words = append(words, ourWords(i18n.T("Answer it in the agent.")))
	}
	return words
}

func writePart(to *strings.Builder, part agents.Part) {
	fmt.Fprintln(to, part.Text)
	for i, option := range part.Options {
		fmt.Fprintf(to, "%d: %s\n", i+1, option)
	}
}

// remarkOnNotice returns nil for a notice that is not spoken.
func (a *Assistant) remarkOnNotice(notice protocol.Notice) *remark {
	s := a.focused
	if notice.Draft != "" && notice.Draft != s.draftID {
		return nil
	}
	r := &remark{session: s, topic: topicSend, current: a.whileFocused(s, func() bool { return true })}
	offer := s.consent.Offer(a.facts(s))
	stillAsked := a.whileFocused(s, func() bool {
		now := s.consent.Offer(a.facts(s))
		return now.State == consent.Asking && now.Since.Equal(offer.Since)
	})
	switch {
	case notice.Code == notices.SendConfirm, notice.Code == notices.AgentPromptInUse && offer.State == consent.Asking:
		// It is worded as a question, which its echo could never turn into a command.
		why := strings.TrimPrefix(notice.Text, notices.SendConfirm.Sentence())
		r.script, r.current = script{ourWords(why), {offer.Request.Command, speakable.Plain}, ourWords(i18n.T("Shall I send this?"))}, stillAsked
	case notice.Code == notices.AnswerConfirm:
		r.script, r.current = script{{labelList(offer.Request.Labels), speakable.Plain}, ourWords(i18n.T("Is that your answer?"))}, stillAsked
	case !a.inHandsFreeCall():
		return nil
	case notice.Code == notices.AnswerPartial && s.question() != nil:
		r = a.remarkOnNews(s, notices.AgentQuestion.Notice())
		r.topic = topicInput
	case notice.Code == notices.Sent:
		r.script, r.current = script{ourWords(notice.Code.Sentence())}, a.whileFocused(s, func() bool { return r.heard || (s.ours && len(s.requests) == 0) })
	case notice.Code == notices.DictationMoved:
		r.script = script{ourWords(notice.Code.Sentence()), ourWords(s.spokenName)}
	case notice.Code == notices.Copied, notice.Code == notices.SendWaiting, notice.Tone == notices.ToneError:
		r.script = script{ourWords(notice.Code.Sentence())}
	default:
		return nil
	}
	return r
}

func (s *session) replyText() string {
	if s.reply == nil {
		return ""
	}
	return s.reply.Text
}
