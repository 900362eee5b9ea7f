package tracker

import (
	"slices"
	"strings"

	"earshot/agents/acp/internal/wire"
	"earshot/agents/link"
	"earshot/internal/notices"
)

func (s *session) answer(given link.Request, settle func(error)) {
	i := slices.IndexFunc(s.open, func(r request) bool { return r.name == given.Question })
	if i < 0 || s.open[i].form == nil {
		settle(notices.QuestionGone.Err())
		return
	}
	r := s.open[i]
	result, err := r.form.Accept(given.Labels)
	switch {
	case err != nil:
		settle(err)
	case r.async():
		// For a reply that came after the turn, the agent would start another whose end we could not see.
		var lines []string
		for at, part := range r.form.Parts {
			lines = append(lines, "> "+part.Text, strings.Join(given.Labels[at], ", "))
		}
		s.submit(message{strings.Join(lines, "\n\n"), []request{r}, given.Deadline}, settle)
	default:
		s.replyForEditor(wire.Message{ID: r.id, Result: result})
		settle(nil)
	}
}

func (s *session) asyncQuestions() []request {
	return slices.DeleteFunc(slices.Clone(s.open), func(r request) bool { return !r.async() })
}

// dismiss ends those of the requests that are still open, with no answer and no permission.
func (s *session) dismiss(requests []request) {
	for _, r := range requests {
		switch _, open := s.state.Request(r.name); {
		case !open:
		case r.method == wire.Permission:
			s.replyForEditor(wire.Message{ID: r.id, Result: &wire.Result{Outcome: []byte(`{"outcome":"cancelled"}`)}})
		case r.async(): // the model would be told of a "cancel"
			s.replyForEditor(wire.Message{ID: r.id, Error: &wire.Error{Code: wire.RequestCancelled, Message: "Request cancelled"}})
		default:
			s.replyForEditor(wire.Message{ID: r.id, Result: &wire.Result{Action: "cancel"}})
		}
	}
}

// replyForEditor gives the agent our reply to one of its requests, and takes that request back from the editor.
func (s *session) replyForEditor(reply wire.Message) {
	s.t.out.Agent(reply.Line())
	s.t.out.Editor(wire.Message{Method: wire.CancelRequest, Params: &wire.Params{RequestID: reply.ID}}.Line())
	if len(s.t.withdrawn) == maxAwaited { // this editor never replies to what was withdrawn
		clear(s.t.withdrawn)
	}
	s.t.withdrawn[wire.Key(reply.ID)] = true
	s.resolve(wire.Key(reply.ID))
}
