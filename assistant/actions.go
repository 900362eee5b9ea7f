package assistant

import (
	"encoding/json"
	"strings"

	"earshot/assistant/grammar"
	"earshot/call"
	"earshot/internal/view"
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
				c.call.End(nil)
				result.settle(nil)
			}),
		c.action("answer_agent_question", "Pass on the user's choice among the options of the agent's open question.",
			object("labels", map[string]*providers.Schema{"labels": {
				Type: "array", Items: &providers.Schema{Type: "string"},
				Description: "The exact labels that the user chose, in the order of the question's parts.",
			}}), c.answerQuestion),
	}
	if c.Preferences().Notes != nil {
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
			result := c.forModel(done)
			var given arguments
			if parameters != nil && json.Unmarshal(raw, &given) != nil {
				c.conclude(result, view.ActionInvalid.Errorf("an argument of %s has the wrong type", name))
				return
			}
			run(given, result)
		},
	}
}

// forModel returns an outcome that the model is told, along with the draft if it has not read this revision.
func (c *conversation) forModel(done func(providers.Outcome)) *outcome {
	result := &outcome{}
	result.then(func(r *view.Error) {
		d := c.desk.draft
		told := providers.Outcome{OK: true, Status: "OK", Revision: &d.revision}
		if r != nil {
			told.OK, told.Status, told.Message = toneOf(r.Code) != view.ToneError && r.Code != view.SendCancelled, string(r.Code), noticeText(r)
		}
		if c.known != d.revision || view.Code(told.Status) == view.DraftChanged {
			told.Draft, c.known = &d.text, d.revision
		}
		done(told)
	})
	return result
}

// follow settles result as a turn was settled, so that the model and the user hear the same.
func (c *conversation) follow(t *heardTurn, result *outcome) {
	t.outcome.then(func(r *view.Error) {
		c.unannounce(c.desk, topicSend) // the model will say it
		if r == nil {
			result.settle(view.SendCancelled.Err())
		} else {
			result.settle(r)
		}
	})
}

func (c *conversation) modelEdit(given arguments) error {
	base, d := float64(c.known), c.desk
	if given.Revision != nil {
		base = *given.Revision
	}
	if base != float64(d.draft.revision) {
		return view.DraftChanged.Err()
	}
	if d.gone && blank(given.Draft) {
		return view.AgentGone.Err() // the desk would be forgotten, and its undo history with it
	}
	if err := c.edit(d, given.Draft, byModel); err != nil {
		return err
	}
	c.known = d.draft.revision
	return nil
}

func (c *conversation) updateDraft(given arguments, result *outcome) {
	if err := c.modelEdit(given); err != nil {
		c.conclude(result, err)
		return
	}
	c.conclude(result, view.DraftUpdated.Err())
	c.useConsent()
}

func (c *conversation) prepareHandoff(given arguments, result *outcome) {
	if blank(given.Draft) {
		c.conclude(result, view.DraftEmpty.Err())
		return
	}
	if err := c.modelEdit(given); err != nil {
		c.conclude(result, err)
		return
	}
	c.useConsent()
	c.askUnlessSending(result)
}

// askUnlessSending is all that a model's own wish to send can lead to.
func (c *conversation) askUnlessSending(result *outcome) {
	switch d := c.desk; {
	case c.call.Ending():
		result.settle(view.ActionWithdrawn.Err())
	case d.send.state == view.SendCountdown:
		d.send.outcome.then(func(r *view.Error) { result.settle(r) })
	default:
		c.ask(d, d.offered(), result)
	}
}

// submit never sends. The user's own turn does, and the model is told how that went.
func (c *conversation) submit(_ arguments, result *outcome) {
	c.withTurn(modelWait, func(t *heardTurn) {
		c.useConsent()
		if t != nil && t.command {
			c.follow(t, result)
		} else {
			c.askUnlessSending(result)
		}
	})
}

func (c *conversation) answerQuestion(given arguments, result *outcome) {
	asked := c.desk.question()
	c.withTurn(modelWait, func(t *heardTurn) {
		if t != nil && t.answers {
			c.follow(t, result)
			return
		}
		r, err := c.desk.questionByID("")
		var labels [][]string
		switch {
		case c.call.Ending():
			result.settle(view.ActionWithdrawn.Err())
			return
		case err == nil && r != asked:
			err = view.QuestionGone.Err()
		case err == nil:
			labels, err = r.assign(given.Labels)
		}
		if err != nil {
			c.conclude(result, err)
			return
		}
		named := t != nil && t.trusted() && !r.asked.After(t.Started) && grammar.Mentions(t.text, r.parts(), labels)
		c.settleChoice(c.desk, r, labels, named, result)
	})
}

// delegated is the one request of a model without tools. It becomes a handoff, unless the turn was a command.
func (c *conversation) delegated(task string, done func(providers.Outcome)) {
	result := c.forModel(done)
	c.withTurn(consentLapse, func(t *heardTurn) {
		d := c.desk
		if t != nil && blank(task) {
			task = t.text
		}
		switch {
		case c.call.Ending():
			result.settle(view.ActionWithdrawn.Err())
		case t != nil && t.command:
			c.follow(t, result)
		default:
			// Such a model cannot say whether it restates the draft or adds to it, so nothing is overwritten.
			if strings.Contains(d.draft.text, task) {
				task = d.draft.text
			} else if !strings.Contains(task, d.draft.text) {
				task = paragraphs(d.draft.text, task)
			}
			c.known = d.draft.revision
			c.prepareHandoff(arguments{Draft: task}, result)
		}
	})
}
