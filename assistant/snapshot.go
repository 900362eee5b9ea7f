package assistant

import (
	"cmp"

	"earshot/assistant/consent"
	"earshot/assistant/draft"
	"earshot/internal/protocol"
)

var sendStates = map[consent.State]protocol.SendState{
	consent.Idle: protocol.SendIdle, consent.Asking: protocol.SendAsking, consent.Countdown: protocol.SendCountdown,
	consent.AwaitingSpeech: protocol.SendAwaiting, consent.AwaitingModel: protocol.SendAwaiting,
	consent.Queued: protocol.SendQueued, consent.Delivering: protocol.SendDelivering,
}

// Snapshot is everything visible but the microphone, the bindings and the hotkeys.
func (a *Assistant) Snapshot() protocol.Snapshot {
	s := a.focused
	snapshot := protocol.Snapshot{
		Call:       a.Calls.View(),
		Sessions:   make([]protocol.Session, len(a.sessions)),
		Draft:      s.draftView(),
		Send:       a.sendView(s),
		Transcript: protocol.Transcript{User: s.draft.Overflow(), Command: s.command.text, Correction: s.command.correction, Readings: s.readingsView()},
		Question:   a.questionView(s),
		Queue:      s.queueView(),
		LastReply:  s.replyView(),
		History:    a.history.requests,
		Help:       a.helpView(s),
		Plan:       s.plan,
		Notice:     a.notice,
		Narrating:  a.Calls.Narrating(),
	}
	for i, each := range a.sessions {
		snapshot.Sessions[i] = protocol.Session{
			ID: each.info.ID, Name: each.info.Name(), State: each.state(),
			SpokenName: each.spokenName, News: each.newsView(), CanStop: each.working && each.info.Stops,
			Host: each.info.Host, Offline: each.info.Offline && !each.gone,
			CopyOnly: each.info.CopyOnly, HasDraft: !draft.Blank(each.draft.Text()), Gone: each.gone,
			Draft: each.draftView(), Send: a.sendView(each),
		}
		if each == s {
			snapshot.Session = &snapshot.Sessions[i]
		}
	}
	if c := a.latest(); c != nil && (c.session == s || c.voiceOnly) {
		heard := cmp.Or(c.heard, snapshot.Transcript.User)
		if c.call.SpeechPending() {
			heard = draft.Join(c.call.Interim()...)
		}
		snapshot.Transcript.User, snapshot.Transcript.Assistant = heard, c.call.Reply()
	}
	if s.note != "" {
		snapshot.Note = &protocol.Note{Text: s.note}
	}
	// An open microphone is never out of sight.
	snapshot.Dismissed = a.dismissed && snapshot.Call.Mode != protocol.ModeHandsFree
	return snapshot
}

func (s *session) draftView() protocol.Draft {
	return protocol.Draft{
		ID: s.draftID, Text: s.draft.Text(), Revision: s.draft.Revision(), Waiting: draft.Join(s.draft.Overflow(), s.undrafted.Words()),
		Respelt: s.respeltView(),
	}
}

func (a *Assistant) sendView(s *session) protocol.Send {
	pending := s.consent.Offer(a.facts(s))
	if pending.State == consent.Idle || pending.Request.PicksLabels() {
		pending = s.consent.Delivery()
	}
	r := pending.Request
	send := protocol.Send{
		State: sendStates[pending.State], Text: r.Text, Since: pending.Since, Until: pending.Until,
		Unconfirmed: s.consent.MayRepeat(s.draft.Text()),
	}
	switch {
	case pending.State == consent.Idle:
	case r.Command != "":
		send.Text, send.As = "/"+r.Command, protocol.AsCommand
	case r.Question != "":
		send.As = protocol.AsAnswer
	case r.Typed != "":
		send.Text = draft.Join(r.Typed, r.Text)
	case pending.State != consent.Delivering && s.consent.MustWait(r, a.facts(s)):
		send.As = protocol.AsFollowUp
	case s.steers():
		send.As = protocol.AsSteering
	}
	return send
}

func (a *Assistant) questionView(s *session) *protocol.Question {
	r := s.question()
	if r == nil {
		return nil
	}
	chosen, confirming := a.chosen(s, r)
	question := &protocol.Question{ID: r.id, Confirming: confirming}
	for i, part := range r.question.Parts {
		question.Parts = append(question.Parts, protocol.QuestionPart{
			Text: part.Text, Options: part.Options, Descriptions: part.Descriptions,
			Multiple: part.Multiple, FreeText: part.FreeText, Chosen: chosen[i],
		})
	}
	return question
}
