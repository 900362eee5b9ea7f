package tracker

import (
	"encoding/json"
	"slices"

	"earshot/agents/acp/internal/wire"
)

const maxHeld = 8

// heldPrompt is an editor's prompt that waits for our turn to end. The editor cannot tell that our turn
// runs, and Gemini CLI would cancel it for the newer prompt.
type heldPrompt struct {
	id   json.RawMessage
	line []byte
}

func (s *session) editorPrompt(p heldPrompt) {
	for _, r := range s.asyncQuestions() { // the editor goes on showing them
		s.resolve(wire.Key(r.id))
	}
	s.held = append(s.held, p)
	if !s.ours || s.cancelled || len(s.held) > maxHeld {
		s.releaseHeld()
	}
}

func (s *session) releaseHeld() {
	for _, p := range s.held {
		s.prompt(p.id, p.line)
		s.start()
	}
	s.held = nil
}

// cancel notes that the editor stops the session's turn, whoever began it.
func (s *session) cancel() {
	s.cancelled = s.prompts > 0
	s.dropHeld(func(heldPrompt) bool { return true })
}

// dropHeld ends prompts that the agent never saw, and so cannot reply to.
func (s *session) dropHeld(match func(heldPrompt) bool) {
	s.held = slices.DeleteFunc(s.held, func(p heldPrompt) bool {
		if !match(p) {
			return false
		}
		s.t.out.Editor(wire.Message{ID: p.id, Result: &wire.Result{StopReason: wire.Cancelled}}.Line())
		return true
	})
}
