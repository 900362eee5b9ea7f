package tracker

import (
	"slices"
	"strconv"
	"strings"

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
		settle(s.answer(r.Question, r.Labels))
	case r.Op != link.Submit || s.state.Info.CopyOnly || strings.TrimSpace(r.Text) == "":
		settle(notices.SendFailed.Err())
	case s.busy():
		settle(notices.AgentBusy.Err())
	default:
		s.inject(r.Text, settle)
	}
}

func (t *Tracker) next() string {
	t.serial++
	return strconv.Itoa(t.serial)
}

func (t *Tracker) isOurs(key string) bool { return strings.Contains(key, t.nonce) }

func (s *session) inject(text string, settle func(error)) {
	text = commands.Escape(text)
	s.ours, s.submitted = true, settle
	s.tellConsole(agents.Event{Kind: agents.TurnStarted}) // Ctrl-C must cancel from now on
	s.showInEditor(wire.UserChunk, text)
	id := wire.Raw("earshot-" + s.t.nonce + "-" + s.t.next())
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
		s.showInEditor(wire.AgentChunk, "\n\n[Earshot] The request failed: "+reply.Error.Message)
	}
	if s.submitted != nil {
		s.tellConsole(s.ending(reply))
		s.submitted(notices.SendFailed.Errorf("its reason is in the agent's window"))
		s.submitted = nil
	}
}

func (s *session) answer(questionID string, labels [][]string) error {
	i := slices.IndexFunc(s.open, func(r request) bool { return r.name == questionID })
	if i < 0 || s.open[i].form == nil {
		return notices.QuestionGone.Err()
	}
	result, err := s.open[i].form.Accept(labels)
	if err != nil {
		return err
	}
	id := s.open[i].id
	s.t.out.Agent(wire.Message{ID: id, Result: result}.Line())
	s.t.out.Editor(wire.Message{Method: wire.CancelRequest, Params: &wire.Params{RequestID: id}}.Line())
	if len(s.t.withdrawn) == maxAwaited { // this editor never replies to what was withdrawn
		clear(s.t.withdrawn)
	}
	s.t.withdrawn[wire.Key(id)] = true
	s.resolve(wire.Key(id))
	return nil
}
