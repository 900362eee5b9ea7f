package assistant

import (
	"slices"
	"time"

	"earshot/assistant/consent"
	"earshot/assistant/draft"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

// This file gives each session's consent machine its facts, and carries out its effects.

func (a *Assistant) facts(s *session) consent.Facts {
	times := s.draft.Times()
	f := consent.Facts{
		Now: time.Now(), Text: s.draft.Text(), Revision: s.draft.Revision(),
		Changed: times.Changed, ByModel: times.ByModel, Rewritten: times.Rewritten,
		Hearing: a.hearing(s), Overflow: s.draft.Overflowing(),
		Undrafted: s.undrafted.Any(), Drafting: s.undrafted.Open() && a.modelFor(s) != nil,
		// What the agent did next may be among the events that have yet to be followed.
		Busy: (s.busy() || len(s.unfollowed) > 0) && !s.copies(), Steers: s.steers(),
	}
	if r := s.question(); r != nil {
		f.Question, f.OlderThanQuestion = r.id, r.overDraft
	}
	return f
}

func (a *Assistant) advance(s *session) {
	for {
		effect := s.consent.Advance(a.facts(s))
		if effect.Action == consent.Nothing {
			return
		}
		a.carryOut(s, effect)
	}
}

func (a *Assistant) carryOut(s *session, effect consent.Effect) {
	r := effect.Request
	if effect.Action != consent.Nothing && s.consent.Offer(a.facts(s)).State != consent.Asking {
		a.retract(s, notices.SendConfirm, notices.AnswerConfirm)
	}
	switch effect.Action {
	case consent.NeedsQuestion:
		a.ask(s, r, false, s.offerOutcomes.take())
	case consent.Cancelled:
		a.conclude(s, s.offerOutcomes.take(), notices.SendCancelled.Notice())
	case consent.Enqueue:
		s.trimTo(r.Text)
		s.draft.Park()
		a.conclude(s, s.offerOutcomes.take(), s.queuedNotice(r))
	case consent.Deliver:
		if !effect.FromQueue {
			s.trimTo(r.Text)
			s.draft.Leaving(r.Text)
			s.deliveryOutcomes.add(s.offerOutcomes.take())
		}
		a.deliver(s, effect)
	case consent.Return, consent.Overdue:
		s.draft.Unpark(effect.Dequeued...)
		if !effect.FromQueue {
			s.draft.NotSent()
		}
		if effect.Action == consent.Overdue {
			a.deliveryEnded(s, notices.SendUnknown.Notice())
		}
	case consent.Answer:
		a.answer(s, r, s.offerOutcomes.take())
	case consent.RunCommand:
		a.runCommand(s, r.Command, s.offerOutcomes.take())
	}
}

// trimTo drops a trailing phrase such as "send it", which has now proved to be a command. Nothing else can differ.
func (s *session) trimTo(text string) {
	_ = s.draft.Set(text, draft.BySend) // a shorter text always fits
}

func (a *Assistant) hasOffer(s *session) bool {
	return s.consent.Offer(a.facts(s)).State != consent.Idle
}

// offered is what a send would carry: the draft, less a trailing phrase while the overlay shows it so.
func (a *Assistant) offered(s *session) consent.Request {
	offer := s.consent.Offer(a.facts(s))
	if (offer.State == consent.Asking || offer.State == consent.Countdown) && !offer.Request.PicksLabels() {
		return offer.Request
	}
	return s.wholeDraft()
}

// wholeDraft is the answer to the agent's question while there is one, since the agent takes nothing else then.
func (s *session) wholeDraft() consent.Request {
	r := consent.Request{Text: s.draft.Text(), Revision: s.draft.Revision()}
	if asked := s.question(); asked != nil {
		r.Question = asked.id
	}
	return r
}

// deferred is the request as "send it afterwards" makes it, if that was said.
func deferred(r consent.Request, afterwards bool) consent.Request {
	if afterwards && r.FromDraft() {
		r.Afterwards, r.Question, r.Typed = true, "", ""
	}
	return r
}

// sendable says why a request cannot go to a session now.
func (a *Assistant) sendable(s *session, r consent.Request) error {
	switch {
	case r.PicksLabels():
		return nil
	case s.consent.DraftLeaving(), a.typing != nil, s.consent.OnItsWay(r.Text):
		return notices.SendPending.Err()
	case r.FromDraft() && draft.Blank(r.Text) && !s.undrafted.Any():
		return notices.DraftEmpty.Err()
	case s.gone:
		return notices.AgentGone.Err()
	case s == a.focused && a.focus.ambiguous:
		return notices.SessionAmbiguous.Err()
	case r.Command != "" && (a.facts(s).Busy || s.consent.Delivery().State != consent.Idle):
		return notices.AgentBusy.Err()
	case len(s.consent.Queue()) >= consent.QueueLimit && s.consent.MustWait(r, a.facts(s)):
		return notices.QueueFull.Err()
	case r.Afterwards || s.copies():
		return nil
	}
	// To queue behind a question would leave both sides waiting.
	asked := s.question()
	switch {
	case asked != nil && (asked.answeredBy(r.Text) == nil || s.consent.Answering(asked.id)):
		return notices.AnswerFirst.Errorf("say one of its options")
	case asked == nil && slices.ContainsFunc(s.requests, func(open *request) bool { return open.question != nil }):
		return notices.AnswerFirst.Errorf("answer it in the agent")
	}
	return nil
}

// authorise gives the user's consent to the gate.
func (a *Assistant) authorise(s *session, r consent.Request, g consent.Grant, result *outcome) {
	if r.FromDraft() != s.consent.Offer(a.facts(s)).Request.FromDraft() {
		a.carryOut(s, s.consent.Void())
	}
	// The first words of a draft may still be on their way.
	awaitsWords := g.ByHand && a.hearing(s)
	if err := a.sendable(s, r); err != nil && (!awaitsWords || notices.CodeOf(err) != notices.DraftEmpty) {
		if notices.CodeOf(err) == notices.AnswerFirst { // a yes or no just after may be about this send, and no answer
			a.carryOut(s, s.consent.Displace(time.Now()))
		}
		a.conclude(s, result, notices.Of(err))
		return
	}
	s.offerOutcomes.add(result)
	a.retract(s, notices.SendConfirm, notices.AnswerConfirm)
	if s == a.focused {
		a.dismissed = false
	}
	a.carryOut(s, s.consent.Authorise(r, g, a.facts(s)))
}

func byHand() consent.Grant {
	now := time.Now()
	return consent.Grant{ByHand: true, Started: now, Ended: now}
}

// sendByHand is the Send button, the send key and `draft send`.
func (a *Assistant) sendByHand(s *session, cmd protocol.Command, result *outcome) {
	if cmd.Revision != 0 && cmd.Revision != s.draft.Revision() {
		a.conclude(s, result, notices.DraftChanged.Notice())
		return
	}
	a.authorise(s, deferred(a.offered(s), cmd.Afterwards), byHand(), result)
}

// ask raises a question of ours. For a send it shows exactly what would go, with all that a voice model has left out.
func (a *Assistant) ask(s *session, r consent.Request, byModel bool, result *outcome) {
	question := notices.SendConfirm.Notice()
	switch {
	case r.Command != "":
		question = notices.SendConfirm.Noticef("It is the command /%s.", r.Command)
	case r.PicksLabels() && s.draft.Empty():
		question = notices.AnswerConfirm.Noticef("%s", labelList(r.Labels))
	case r.PicksLabels():
		question = notices.AnswerConfirm.Noticef("%s. Only that goes; your other words stay in the draft.", labelList(r.Labels))
	case s.undrafted.Any():
		_ = a.dictate(s, s.undrafted.Take()) // the question tells of any overflow
		question = notices.SendConfirm.Noticef("The voice model had left words out, and they were added as you said them.")
	}
	if r.FromDraft() && r.Revision != s.draft.Revision() {
		r = deferred(s.wholeDraft(), r.Afterwards)
	}
	if err := a.sendable(s, r); err != nil {
		a.conclude(s, result, notices.Of(err))
		return
	}
	if r.FromDraft() {
		switch {
		case s.consent.MayRepeat(r.Text):
			question = notices.SendConfirm.Noticef("It may have reached the agent already.")
		case s.draft.Overflowing():
			question = notices.SendConfirm.Noticef("Your last words did not fit, and stay for the next draft.")
		case r.Question != "":
			question = notices.SendConfirm.Noticef("It would go as your answer to the agent's question.")
		}
	}
	a.carryOut(s, s.consent.Void())
	s.consent.Ask(r, byModel, a.facts(s))
	a.conclude(s, result, question)
}

// cancel ends every send and answer that has not left, and the consent in all that was said by the given time.
// It returns what to tell the user, if anything was pending.
func (a *Assistant) cancel(s *session, at time.Time) (report notices.Notice) {
	for _, effect := range []consent.Effect{s.consent.Revoke(at), s.consent.Dequeue()} {
		a.carryOut(s, effect)
		if effect.Action != consent.Nothing {
			report = notices.SendCancelled.Notice()
		}
	}
	if s.consent.Delivery().State == consent.Delivering {
		return notices.NothingToCancel.Notice()
	}
	return report
}

// cancelByHand takes back the queued send with the given id or, with none, all that is pending.
func (a *Assistant) cancelByHand(s *session, id string) error {
	if id != "" {
		return a.unqueue(s, id)
	}
	a.stopTyping()
	wasAsking := s.consent.Offer(a.facts(s)).State == consent.Asking && s.consent.Delivery().State == consent.Idle
	if report := a.cancel(s, time.Now()); report.Exists() && !wasAsking {
		a.tell(s, report)
	}
	return nil
}
