package assistant

import (
	"encoding/json"
	"strings"
	"time"

	"earshot/assistant/consent"
	"earshot/assistant/draft"
	"earshot/assistant/grammar"
	"earshot/call"
	"earshot/internal/notices"
	"earshot/providers"
)

// arguments holds the members of every action's argument object.
type arguments struct {
	Draft       string   `json:"draft"`
	Revision    *float64 `json:"revision"` // some dialects write whole numbers as 3.0
	Instruction string   `json:"instruction"`
	Labels      []string `json:"labels"`
}

func object(required string, properties map[string]*providers.Schema) *providers.Schema {
	return &providers.Schema{Type: "object", Properties: properties, Required: strings.Fields(required)}
}

// actions is the model's whole reach.
func (c *conversation) actions() []call.Action {
	edit := object("draft", map[string]*providers.Schema{
		"draft":    {Type: "string", Description: "The whole new text of the draft."},
		"revision": {Type: "integer", Description: "The revision of the draft that this edit is based on."},
	})
	actions := []call.Action{
		c.action("update_working_draft", "Replace the draft. Not for mere discussion. Sends nothing.", edit, c.updateDraft),
		c.action("prepare_agent_handoff",
			"For anything that needs files, tools, current state or checks: set the draft and show \"send this?\". Sends nothing.",
			edit, c.prepareHandoff),
		c.action("submit_to_agent",
			"Ask Earshot to send the visible draft, after the user has told you to. The result says whether it was sent.",
			nil, c.submit),
		c.action("end_voice_session", "Hang up when the user says so. Sends nothing and keeps the draft.", nil,
			func(_ arguments, result *outcome) {
				c.Replied() // the words that asked for this are not for the draft
				c.call.End(notices.None)
				result.settle(notices.None)
			}),
		c.action("answer_agent_question", "Pass on the user's choice among the options of the agent's open question.",
			object("labels", map[string]*providers.Schema{"labels": {
				Type: "array", Items: &providers.Schema{Type: "string"},
				Description: "The exact labels that the user chose, in the order of the question's parts.",
			}}), c.answerQuestion),
	}
	if c.assistant.Preferences().Notes != nil {
		actions = append(actions, c.action("organize_notes",
			"Have the draft and the discussion condensed into a note for the user to accept. Returns at once.",
			object("", map[string]*providers.Schema{"instruction": {Type: "string", Description: "What the note should cover."}}),
			c.organizeNotes))
	}
	return actions
}

func (c *conversation) action(name, description string, parameters *providers.Schema, run func(arguments, *outcome)) call.Action {
	return call.Action{
		Tool: providers.Tool{Name: name, Description: description, Parameters: parameters},
		Run: func(raw json.RawMessage, done func(providers.Outcome)) {
			c.modelDown = false
			result := c.forModel(done)
			var given arguments
			if parameters != nil && json.Unmarshal(raw, &given) != nil {
				c.conclude(result, notices.ActionInvalid.Noticef("an argument of %s has the wrong type", name))
				return
			}
			run(given, result)
		},
	}
}

func (c *conversation) conclude(o *outcome, result notices.Notice) {
	c.assistant.conclude(c.session, o, result)
}

// forModel returns an outcome that the model is told, along with the draft if it has not read this revision.
func (c *conversation) forModel(done func(providers.Outcome)) *outcome {
	result := &outcome{}
	result.then(func(r notices.Notice) {
		text, revision := c.session.draft.Text(), c.session.draft.Revision()
		told := providers.Outcome{OK: true, Status: "OK", Revision: &revision}
		if r.Exists() {
			told.OK, told.Status, told.Message = !r.Failed() && r.Code != notices.SendCancelled, string(r.Code), r.Text()
		}
		if c.known != revision || notices.Code(told.Status) == notices.DraftChanged {
			told.Draft, c.known = &text, revision
		}
		done(told)
	})
	return result
}

// follow settles result as a turn was settled, so that the model and the user hear the same.
func (c *conversation) follow(t *heardTurn, result *outcome) {
	t.outcome.then(func(r notices.Notice) {
		c.assistant.unannounce(c.session, topicSend) // the model will say it
		switch {
		case !r.Exists():
			result.settle(notices.SendCancelled.Notice())
		case r.Code == notices.SessionSwitched: // less the name
			result.settle(r.Code.Notice())
		default:
			result.settle(r)
		}
	})
}

func (c *conversation) modelEdit(given arguments) error {
	s, base := c.session, float64(c.known)
	if given.Revision != nil {
		base = *given.Revision
	}
	if base != float64(s.draft.Revision()) {
		return notices.DraftChanged.Err()
	}
	if s.gone && draft.Blank(given.Draft) {
		return notices.AgentGone.Err() // the session would be forgotten, and its undo history with it
	}
	before := s.draft.Text()
	if err := s.draft.Set(given.Draft, draft.ByModel); err != nil {
		return err
	}
	s.undrafted.Edited(before, given.Draft, time.Now())
	if s.draft.Text() == given.Draft { // or else words that waited for room have come in
		c.known = s.draft.Revision()
	}
	return nil
}

func (c *conversation) updateDraft(given arguments, result *outcome) {
	c.conclude(result, notices.DraftUpdated.Unless(c.modelEdit(given)))
}

func (c *conversation) prepareHandoff(given arguments, result *outcome) {
	if draft.Blank(given.Draft) {
		c.conclude(result, notices.DraftEmpty.Notice())
		return
	}
	if err := c.modelEdit(given); err != nil {
		c.conclude(result, notices.Of(err))
		return
	}
	c.askUnlessSending(result)
}

// askUnlessSending is all that a model's own wish to send can lead to.
func (c *conversation) askUnlessSending(result *outcome) {
	a, s := c.assistant, c.session
	delivery := s.consent.Delivery().State
	a.advance(s) // the model's edit may be what a command was waiting for
	switch offer := s.consent.Offer(a.facts(s)).State; {
	case c.call.Ending():
		result.settle(notices.ActionWithdrawn.Notice())
	case offer == consent.Countdown, offer == consent.AwaitingSpeech, offer == consent.AwaitingModel:
		s.offerOutcomes.add(result)
	case delivery == consent.Idle && s.consent.Delivery().State == consent.Delivering:
		s.deliveryOutcomes.add(result)
	default:
		a.ask(s, a.offered(s), true, result)
	}
}

// submit never sends. The user's own turn does, and the model is told how that went.
func (c *conversation) submit(_ arguments, result *outcome) {
	c.withTurn(consent.ModelWait, func(t *heardTurn) {
		if t != nil && t.command {
			c.follow(t, result)
		} else {
			c.askUnlessSending(result)
		}
	})
}

// answerQuestion never answers. A turn that names the labels has done so already, and any other pick is shown for a yes.
func (c *conversation) answerQuestion(given arguments, result *outcome) {
	a, s := c.assistant, c.session
	asked := s.question()
	c.withTurn(consent.ModelWait, func(t *heardTurn) {
		if t != nil && t.answers {
			c.follow(t, result)
			return
		}
		r, err := s.questionByID("")
		var labels [][]string
		switch {
		case c.call.Ending():
			result.settle(notices.ActionWithdrawn.Notice())
			return
		case err == nil && r != asked:
			err = notices.QuestionGone.Err()
		case err == nil:
			labels, err = r.assign(given.Labels)
		}
		if err != nil {
			c.conclude(result, notices.Of(err))
			return
		}
		// A label cannot carry a condition such as "but keep the data", so the user's own words go into the draft.
		if t != nil && t.Kind == grammar.Dictation {
			before := s.draft.Revision()
			_ = a.dictate(s, s.undrafted.TakeSince(t.Started)) // what does not fit stays on show
			if s.draft.Revision() != before && r.takesOwnWords() {
				a.ask(s, s.wholeDraft(), true, result)
				return
			}
		}
		a.ask(s, s.answerRequest(r, labels), true, result)
	})
}

// delegated is the one request of a model without tools. It becomes a handoff, unless the turn was a command.
func (c *conversation) delegated(task string, done func(providers.Outcome)) {
	result := c.forModel(done)
	c.withTurn(consent.Lapse, func(t *heardTurn) {
		text := c.session.draft.Text()
		if t != nil && draft.Blank(task) {
			task = t.text
		}
		switch {
		case c.call.Ending():
			result.settle(notices.ActionWithdrawn.Notice())
		case t != nil && t.command:
			c.follow(t, result)
		default:
			// Such a model cannot say whether it restates the draft or adds to it, so nothing is overwritten.
			if strings.Contains(text, task) {
				task = text
			} else if !strings.Contains(task, text) {
				task = draft.Paragraphs(text, task)
			}
			c.known = c.session.draft.Revision()
			c.prepareHandoff(arguments{Draft: task}, result)
		}
	})
}
