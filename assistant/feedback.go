package assistant

import (
	"fmt"
	"slices"
	"time"

	"earshot/agents"
	"earshot/assistant/consent"
	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

const openRequests = 64

// observe catches up with what an agent has done, and tells the user.
// It waits for the end of a delivery, so that "sent" never comes after "done".
func (a *Assistant) observe(s *session) {
	if s.agent == nil || s.gone || s.consent.Delivery().State == consent.Delivering {
		return
	}
	s.unfollowed = append(s.unfollowed, agents.Changes(s.observed, s.reported)...)
	retitled := s.info.Title != s.reported.Info.Title
	s.observed, s.info = s.reported, s.reported.Info
	if retitled {
		a.name(s)
	}
	if len(s.unfollowed) == 0 {
		return
	}
	event := s.unfollowed[0]
	s.unfollowed = s.unfollowed[1:]
	a.follow(s, event)
	if len(s.unfollowed) > 0 {
		a.Loop.Then(func() { a.observe(s) }) // one event in each task, so that views see every step
	}
}

func (a *Assistant) follow(s *session, event agents.Event) {
	switch event.Kind {
	case agents.TurnStarted:
		a.turnStarted(s)
	case agents.TurnCompleted, agents.TurnPaused, agents.TurnFailed, agents.TurnInterrupted:
		a.turnEnded(s, event)
	case agents.UserInputRequired:
		a.inputRequired(s, event)
	case agents.UserInputResolved:
		a.closeRequests(s, func(r *request) bool { return r.id == event.Request })
	case agents.PlanUpdated:
		a.planUpdated(s, event.Plan)
	}
}

func (a *Assistant) turnStarted(s *session) {
	a.retract(s, notices.AgentDone, notices.AgentPaused, notices.AgentFailed, notices.AgentInterrupted)
	if len(s.requests) == 0 {
		a.retract(s, notices.AgentQuestion) // that of a reply
	}
	a.outdateNews(s, topicTurn)
	a.outdateNews(s, topicSend)
	// A queued send was meant to come next, and something else has.
	if !s.consent.TurnSeen(time.Now()) && a.returnQueued(s) {
		a.tell(s, notices.SendOvertaken.Notice())
	}
	s.working, s.plan = true, nil
}

func (a *Assistant) endTurn(s *session) {
	s.working, s.ours, s.steered, s.plan = false, false, false, nil
	s.consent.TurnSeen(time.Now())
	a.closeRequests(s, func(*request) bool { return true })
	a.unannounce(s, topicPlan)
}

func (a *Assistant) turnEnded(s *session, event agents.Event) {
	// Some agents drop a steer that their model has not read when they are stopped.
	unread, warning := s.steered && event.Kind == agents.TurnInterrupted, i18n.Reasonf("")
	if unread {
		warning = i18n.Reasonf("It may not have read what you sent while it worked. Say “bring back the last one” to send that again.")
	}
	a.endTurn(s)
	a.projects.outdate(s.info.Project())
	replied := event.Kind == agents.TurnCompleted || event.Kind == agents.TurnPaused
	switch {
	case replied:
		s.remember("Agent", event.Text)
		s.noteReply(event.Text)
		s.keepReply(event.Text, false)
		a.report(s, a.replyNews(s, event.Kind))
	case event.Kind == agents.TurnFailed:
		s.keepReply(event.Text, true)
		a.report(s, news{
			kind: protocol.NewsFailed, about: topicTurn,
			notice: notices.AgentFailed.Noticef("%s", summarise(event.Text)), spoken: s.info.Agent + " stopped with an error.",
		})
	default:
		s.reply = nil
		if s == a.focused {
			a.tell(s, notices.AgentInterrupted.Noticef("%s", warning))
		}
	}
	if (!replied || mayAsk(s.reply)) && a.returnQueued(s) {
		returned := notices.SendReturned.Noticef("%s", summariseReply(event.Text))
		if unread {
			returned = notices.SendReturned.Noticef("%s", warning)
		}
		if s.unseen != nil {
			s.unseen.notice = returned
		} else {
			a.tellOfSend(s, returned)
		}
	}
}

func (a *Assistant) replyNews(s *session, ending agents.Kind) news {
	n := news{kind: protocol.NewsFinished, about: topicTurn, spoken: s.info.Agent + " has finished."}
	code, summary := notices.AgentDone, summariseReply(s.reply.Text)
	switch {
	case s.reply.Question != "":
		code, summary, n.kind, n.spoken = notices.AgentQuestion, s.reply.Question, protocol.NewsWaiting, s.info.Agent+" has replied with a question."
	case ending == agents.TurnPaused:
		code, n.spoken = notices.AgentPaused, s.info.Agent+" still has work running in the background."
	}
	if c := a.modelFor(s); a.Preferences().ShareContext || c != nil && c.call.Traits().OwnVoice {
		n.spoken += " " + summary
	}
	n.notice = code.Noticef("%s", summary)
	return n
}

func (a *Assistant) inputRequired(s *session, event agents.Event) {
	if len(s.requests) >= openRequests {
		return
	}
	if a.hasOffer(s) {
		a.carryOut(s, s.consent.Displace(time.Now()))
	}
	r := &request{id: event.Request, question: showable(event.Question), asked: time.Now()}
	s.requests = append(s.requests, r)
	if r.question == nil {
		a.report(s, news{
			kind: protocol.NewsWaiting, about: topicInput,
			notice: notices.AgentApproval.Noticef("%s", summarise(event.Text)), spoken: s.info.Agent + " needs your approval in the terminal.",
		})
		return
	}
	r.chosen = make([][]string, len(r.question.Parts))
	detail := i18n.Reasonf("")
	if s.question() == nil {
		detail = i18n.Reasonf("Answer it in the agent.")
	} else if c := a.modelFor(s); c != nil {
		c.call.Inform(describeQuestion(r.question))
	}
	if a.returnQueued(s) {
		detail = i18n.Reasonf("The waiting request is back in the draft. %v", detail)
	}
	r.overDraft = !s.draft.Empty() || s.undrafted.Any() || a.hearing(s)
	a.report(s, news{
		kind: protocol.NewsWaiting, about: topicInput,
		notice: notices.AgentQuestion.Noticef("%s", detail), spoken: spokenQuestion(s.info.Agent, r.question) + " " + detail.Error(),
	})
}

// showable leaves only its opening of a question that is too large. Without options it is answered in the agent.
func showable(question *agents.Question) *agents.Question {
	if question == nil || question.Fits() {
		return question
	}
	return &agents.Question{Parts: []agents.Part{{Text: summarise(question.Parts[0].Text)}}}
}

func (a *Assistant) closeRequests(s *session, closed func(*request) bool) {
	open := len(s.requests)
	s.requests = slices.DeleteFunc(s.requests, closed)
	if open > 0 && len(s.requests) == 0 {
		a.outdateNews(s, topicInput)
		a.retract(s, notices.AgentQuestion, notices.AgentApproval, notices.AnswerPartial)
		a.unannounce(s, topicInput)
	}
}

// planUpdated speaks of a plan only when it appears, its current step changes or it completes.
func (a *Assistant) planUpdated(s *session, steps []agents.Step) {
	before := s.plan
	s.plan = progress(steps)
	if s.plan == nil || (before != nil && before.Step == s.plan.Step) {
		return
	}
	if s.plan.Done == s.plan.Total {
		a.announce(s, topicPlan, "Every step of the plan is done.")
	} else {
		a.announce(s, topicPlan, fmt.Sprintf("Step %d of %d: %s", s.plan.Done+1, s.plan.Total, s.plan.Step))
	}
}

func progress(steps []agents.Step) *protocol.Plan {
	if len(steps) == 0 {
		return nil
	}
	plan, begun := &protocol.Plan{Total: len(steps)}, false
	for _, step := range steps {
		switch {
		case step.Status == agents.StepCompleted:
			plan.Done++
		case !begun && (plan.Step == "" || step.Status == agents.StepInProgress):
			plan.Step, begun = summarise(step.Text), step.Status == agents.StepInProgress
		}
	}
	return plan
}
