package tracker

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"earshot/agents"
	"earshot/agents/acp/internal/wire"
	"earshot/agents/link"
	"earshot/internal/notices"
)

// commands covers every ACP agent, since the proxy may be put in front of any. Gemini CLI takes $ as it takes /.
var commands = agents.Commands{Prefixes: "/$"}

// FromTray is the link's Perform. It replies at once, or when the agent has acknowledged a prompt.
func (t *Tracker) FromTray(r link.Request, reply func(link.Report)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	settle := func(err error) { reply(link.Outcome(err)) }
	switch s := t.find(func(s *session) bool { return s.state.Info.ID == r.Session }); {
	case s == nil:
		settle(notices.AgentGone.Err())
	case r.Op == link.Answer:
		s.answer(r, settle)
	case r.Op == link.Stop:
		settle(s.stop())
	case r.Op == link.Command:
		settle(s.runCommand(r.Text))
	case r.Op == link.Submit:
		s.submit(message{commands.Escape(r.Text), s.asyncQuestions(), r.Deadline}, settle)
	default:
		settle(notices.AgentCannot.Err())
	}
}

// message is text on its way to the model.
type message struct {
	text     string
	closes   []request // the async questions that it answers or overtakes
	deadline int64     // that of its link.Request
}

func (s *session) submit(m message, settle func(error)) {
	switch {
	case s.state.Info.CopyOnly || strings.TrimSpace(m.text) == "":
		settle(notices.SendFailed.Err())
	case !s.busy():
		s.dismiss(m.closes)
		s.inject(m.text, settle)
	case s.t.steers && s.state.Working() && !s.blocked() && !s.cancelled:
		s.steer(m, settle)
	default:
		settle(notices.AgentBusy.Err())
	}
}

func (s *session) steer(m message, settle func(error)) {
	id := s.t.newRequestID()
	s.t.awaited[wire.Key(id)] = func(reply wire.Message) {
		var outcome string
		_ = json.Unmarshal(reply.Result.Outcome, &outcome)
		switch {
		case outcome == wire.Injected || outcome == wire.StartedNewTurn:
			s.showInEditor(wire.UserChunk, m.text)
			s.dismiss(m.closes)
			settle(nil)
		case outcome == wire.PromptRequired && (s.busy() || s.gone || time.Now().UnixMilli() > m.deadline):
			settle(notices.AgentBusy.Err())
		case outcome == wire.PromptRequired: // the turn has ended meanwhile
			s.submit(m, settle)
		case outcome == wire.SteerFailed || reply.Error != nil:
			settle(notices.SendFailed.Err())
		default:
			settle(notices.SendUnknown.Err())
		}
	}
	s.t.out.Agent(wire.SteerRequest(id, s.agentID, m.text).Line())
}

// stop does what ACP asks of a client that cancels: the open requests are cancelled too, which grants nothing.
func (s *session) stop() error {
	if s.prompts == 0 {
		return notices.NothingToStop.Err()
	}
	s.cancel()
	s.t.out.Agent(wire.Message{Method: wire.Cancel, Params: &wire.Params{SessionID: s.agentID}}.Line())
	s.dismiss(slices.Clone(s.open))
	return nil
}

// runCommand does not wait for a sign from the agent, which gives none until a long compaction is over.
func (s *session) runCommand(name string) error {
	if !slices.Contains(s.state.Commands, name) {
		return notices.AgentCannot.Err()
	}
	if s.busy() {
		return notices.AgentBusy.Err()
	}
	s.inject("/"+name, func(error) {})
	s.acknowledge()
	return nil
}

func (t *Tracker) next() string {
	t.serial++
	return strconv.Itoa(t.serial)
}

func (t *Tracker) newRequestID() json.RawMessage {
	return wire.Raw("earshot-" + t.nonce + "-" + t.next())
}

func (t *Tracker) isOurs(key string) bool { return strings.Contains(key, t.nonce) }

func (s *session) inject(text string, settle func(error)) {
	s.notePrompt([]wire.Content{{Text: text}})
	s.ours, s.submitted = true, settle
	s.tellConsole(agents.Event{Kind: agents.TurnStarted}) // Ctrl-C must cancel from now on
	s.showInEditor(wire.UserChunk, text)
	id := s.t.newRequestID()
	s.prompt(id, wire.PromptRequest(id, s.agentID, text).Line())
}

// acknowledge settles a waiting submit. It has no deadline: however slow the model, the session stays
// busy, so a second send cannot double the first, and the turn is reported once it shows.
func (s *session) acknowledge() {
	if s.submitted != nil {
		s.start()
		s.submitted(nil)
		s.submitted = nil
	}
}

func (s *session) submitReplied(reply wire.Message) {
	s.ours = false
	if reply.Error == nil {
		s.acknowledge()
		return
	}
	// The editor never sees this reply, and only the agent's words say what is wrong.
	if !s.t.out.EditorIsConsole && !s.cancelled {
		s.showInEditor(wire.AgentChunk, "\n\n[Earshot] The request failed: "+reply.Error.Reason())
	}
	if s.submitted != nil {
		s.tellConsole(s.ending(reply))
		s.submitted(notices.SendFailed.Errorf("its reason is in the agent's window"))
		s.submitted = nil
	}
}
