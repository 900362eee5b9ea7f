package assistant

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"earshot/agents"
	"earshot/internal/view"
)

const (
	rememberedEvents = 256
	openRequests     = 64
	questionEntries  = 128 // parts and options
	questionBytes    = 32 << 10
	summaryLength    = 200 // characters
	// closingLength is how much of the end of the agent's last message is searched for a question.
	closingLength = 600 // bytes
)

// observe follows what an agent does, and tells the user if its session has focus.
func (a *Assistant) observe(d *desk, event agents.Event) {
	if d.send.state == view.SendDelivering {
		if d.heldEvents = append(d.heldEvents, event); len(d.heldEvents) <= rememberedEvents {
			return
		}
		// The oldest goes first, or a turn could end before it has begun.
		event, d.heldEvents = d.heldEvents[0], d.heldEvents[1:]
	}
	if event.Kind == agents.InfoChanged {
		d.info = d.session.Info()
		return
	}
	if d.gone || !event.Visible() || (event.ID != "" && slices.Contains(d.seenEvents, event.ID)) {
		return
	}
	d.seenEvents = append(d.seenEvents[max(0, len(d.seenEvents)+1-rememberedEvents):], event.ID)
	switch event.Kind {
	case agents.TurnStarted:
		d.working, d.plan = true, nil
		if d == a.focused {
			a.Retract(view.AgentDone, view.AgentPaused, view.AgentFailed, view.AgentInterrupted)
		}
	case agents.TurnCompleted, agents.TurnPaused, agents.TurnFailed, agents.TurnInterrupted:
		a.turnEnded(d, event)
	case agents.UserInputRequired:
		a.inputRequired(d, event)
	case agents.UserInputResolved:
		a.closeRequests(d, func(r *request) bool { return r.id == event.Resolves })
	case agents.PlanUpdated:
		a.planUpdated(d, event.Plan)
	}
}

func (a *Assistant) endTurn(d *desk) {
	d.working, d.ours, d.plan = false, false, nil
	a.closeRequests(d, func(*request) bool { return true })
	a.unannounce(d, topicPlan)
}

func (a *Assistant) turnEnded(d *desk, event agents.Event) {
	a.endTurn(d)
	replied := event.Kind == agents.TurnCompleted || event.Kind == agents.TurnPaused
	switch {
	case replied:
		d.remember("Agent", event.Text)
		code, summary, spoken := view.AgentDone, summarise(event.Text), d.info.Agent+" has finished."
		if event.Kind == agents.TurnPaused {
			code, spoken = view.AgentPaused, d.info.Agent+" still has work running in the background."
		}
		if a.Preferences().ShareContext {
			spoken += " " + summary
		}
		a.report(d, topicTurn, code.Errorf("%s", summary), spoken)
	case event.Kind == agents.TurnFailed:
		a.report(d, topicTurn, view.AgentFailed.Errorf("%s", summarise(event.Text)), d.info.Agent+" stopped with an error.")
	default:
		if d == a.focused {
			a.Notify(view.AgentInterrupted.Err())
		}
	}
	switch {
	case d.send.state != view.SendQueued:
	case replied && !endsByAsking(event.Text):
		a.deliver(d, &outcome{})
	default:
		a.giveBack(d)
		if d == a.focused {
			a.Notify(view.SendReturned.Errorf("%s", summarise(event.Text)))
		}
	}
}

func (a *Assistant) inputRequired(d *desk, event agents.Event) {
	if len(d.requests) >= openRequests {
		return
	}
	a.cancelConsent(d)
	r := &request{id: event.ID, question: showable(event.Question), asked: time.Now()}
	d.requests = append(d.requests, r)
	if r.question == nil {
		a.report(d, topicInput, view.AgentApproval.Errorf("%s", summarise(event.Text)), d.info.Agent+" needs your approval in the terminal.")
		return
	}
	r.chosen = make([][]string, len(r.question.Parts))
	detail := view.Reasonf("")
	if d.question() == nil {
		detail = view.Reasonf("Answer it in the agent.")
	} else if talk := a.modelFor(d); talk != nil {
		talk.call.Inform(describeQuestion(r.question))
	}
	a.report(d, topicInput, view.AgentQuestion.Errorf("%s", detail), spokenQuestion(d.info.Agent, r.question)+" "+detail.Error())
}

// showable leaves only its opening of a question that is too large to show and to match speech against.
// Without options it is answered in the agent.
func showable(question *agents.Question) *agents.Question {
	if question == nil {
		return nil
	}
	entries, size := len(question.Parts), 0
	for _, part := range question.Parts {
		entries, size = entries+len(part.Options), size+len(part.Text)
		for _, option := range part.Options {
			size += len(option)
		}
	}
	if entries <= questionEntries && size <= questionBytes {
		return question
	}
	return &agents.Question{Parts: []agents.Part{{Text: summarise(question.Parts[0].Text)}}}
}

func (a *Assistant) closeRequests(d *desk, closed func(*request) bool) {
	if r := d.question(); r != nil && closed(r) {
		a.stopConfirming(d)
	}
	if d.requests = slices.DeleteFunc(d.requests, closed); len(d.requests) == 0 && d == a.focused {
		a.Retract(view.AgentQuestion, view.AgentApproval, view.AnswerPartial)
		a.unannounce(d, topicInput)
	}
}

// planUpdated speaks of a plan only when it appears, its current step changes or it completes.
func (a *Assistant) planUpdated(d *desk, steps []agents.Step) {
	before := d.plan
	if d.plan = progress(steps); d.plan == nil || (before != nil && before.Step == d.plan.Step) {
		return
	}
	if d.plan.Done == d.plan.Total {
		a.announce(d, topicPlan, "Every step of the plan is done.")
	} else {
		a.announce(d, topicPlan, fmt.Sprintf("Step %d of %d: %s", d.plan.Done+1, d.plan.Total, d.plan.Step))
	}
}

func progress(steps []agents.Step) *view.Plan {
	if len(steps) == 0 {
		return nil
	}
	plan, begun := &view.Plan{Total: len(steps)}, false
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

var (
	codeBlock = regexp.MustCompile("(?s)```.*?(```|$)")
	markup    = regexp.MustCompile("(?m)^\\s*(#+|[-*>])\\s+|\\*\\*|`")
	// A question mark counts at the end of a sentence only, so that a URL's does not.
	questionMark = regexp.MustCompile(`\?([\s*"')]|$)|？`)
)

// summarise is the opening of an agent's message as one plain line.
func summarise(message string) string {
	prose := markup.ReplaceAllString(codeBlock.ReplaceAllString(clip(message, 20*summaryLength), " "), "")
	return clip(strings.Join(strings.Fields(prose), " "), summaryLength)
}

func endsByAsking(message string) bool {
	return questionMark.MatchString(message[max(0, len(message)-closingLength):])
}
