package tracker

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"earshot/agents"
	"earshot/agents/acp/internal/wire"
	"earshot/agents/link"
	"earshot/internal/bounded"
)

const (
	maxMessage = 32 << 10 // bytes kept of the agent's last message
	maxOpen    = 32       // unanswered permissions and questions
)

// session is guarded by its tracker's lock.
type session struct {
	t                       *Tracker
	agentID                 string
	state                   agents.State
	loading                 int
	gone                    bool
	open                    []request
	held                    []heldPrompt
	firstPrompt, lastPrompt string // their openings
	turn
}

// turn lasts while the agent owes a reply to any prompt.
type turn struct {
	prompts   int
	ours      bool        // our prompt is among them
	submitted func(error) // settles the tray's request, until the agent has acknowledged it
	cancelled bool

	message     []byte
	messageID   string
	messageOver bool // a tool call came after it
}

// request is a permission or a question that the agent waits on.
type request struct {
	id     json.RawMessage
	method string
	name   string     // its id in the state
	form   *wire.Form // nil unless Earshot may answer
}

// async is true for a question that holds nothing up.
func (r request) async() bool { return r.form != nil && r.form.Async }

func (s *session) busy() bool { return s.prompts > 0 || s.blocked() }

// blocked is true while the session takes no text at all.
func (s *session) blocked() bool {
	return s.loading > 0 || slices.ContainsFunc(s.open, func(r request) bool { return !r.async() })
}

// publish changes the session's state, and tells the tray and our own console.
func (s *session) publish(change func(*agents.State)) {
	was := s.state
	change(&s.state)
	if s.gone {
		return
	}
	s.t.out.Tray(link.Report{Session: new(s.state)})
	for _, event := range agents.Changes(was, s.state) {
		s.tellConsole(event)
	}
}

func (s *session) tellConsole(event agents.Event) {
	if s.t.out.EditorIsConsole {
		s.t.out.Editor(wire.Message{Method: wire.Event, Params: &wire.Params{Event: event}}.Line())
	}
}

// showInEditor adds a message to the editor's view of the conversation.
func (s *session) showInEditor(kind, text string) {
	update := wire.Update{Kind: kind, Content: wire.Content{Type: "text", Text: text}}
	s.t.out.Editor(wire.Message{Method: wire.SessionUpdate, Params: &wire.Params{SessionID: s.agentID, Update: update}}.Line())
}

// prompt sends a prompt, the editor's or ours, and follows it to its reply.
func (s *session) prompt(id json.RawMessage, line []byte) {
	s.prompts++
	s.cancelled = false
	t, key := s.t, wire.Key(id)
	t.awaited[key] = func(reply wire.Message) { s.promptReplied(reply, t.isOurs(key)) }
	t.out.Agent(line)
	if i := slices.Index(t.sessions, s); i >= 0 {
		t.sessions = append(slices.Delete(t.sessions, i, i+1), s)
	}
}

func (s *session) start() {
	if !s.state.Working() {
		s.publish((*agents.State).Begin)
	}
}

func (s *session) promptReplied(reply wire.Message, ours bool) {
	s.prompts--
	if ours {
		s.submitReplied(reply)
	}
	if s.prompts == 0 {
		s.end(s.ending(reply))
	}
	if ours {
		s.releaseHeld()
	}
}

// end closes the turn and its requests. An async question stays, unless the user has stopped the turn.
func (s *session) end(ending agents.Event) {
	s.turn = turn{}
	s.open = slices.DeleteFunc(s.open, func(r request) bool { return !r.async() || ending.Kind == agents.TurnInterrupted })
	if !s.state.Working() {
		return
	}
	s.publish(func(state *agents.State) {
		was := *state
		state.End(ending.Kind, ending.Text)
		for _, r := range s.open {
			asked, _ := was.Request(r.name)
			state.Ask(asked)
		}
	})
}

func (s *session) ending(reply wire.Message) agents.Event {
	switch reason := reply.Result.StopReason; {
	case s.cancelled || reason == wire.Cancelled:
		return agents.Event{Kind: agents.TurnInterrupted}
	case reply.Error != nil:
		return agents.Event{Kind: agents.TurnFailed, Text: bounded.Ends(reply.Error.Reason(), maxMessage)}
	case cmp.Or(reason, wire.EndTurn) != wire.EndTurn: // a refusal or a limit
		return agents.Event{Kind: agents.TurnFailed, Text: strings.ReplaceAll(reason, "_", " ")}
	default:
		return agents.Event{Kind: agents.TurnCompleted, Text: strings.TrimSpace(string(s.message))}
	}
}

func (s *session) update(u wire.Update) {
	if s.prompts == 0 || s.loading > 0 || u.FromSubagent() {
		return
	}
	// Only these show that a turn runs. Commands, modes, usage and an earlier tool's progress come at any time.
	switch u.Kind {
	case wire.UserChunk, wire.ThoughtChunk, wire.AgentChunk, wire.ToolCallStart, wire.Plan:
		s.acknowledge()
	}
	switch u.Kind {
	case wire.AgentChunk:
		if s.messageOver || u.MessageID != s.messageID {
			s.message, s.messageID, s.messageOver = nil, u.MessageID, false
		}
		s.message = append(s.message, u.Content.Text...)
		if len(s.message) > maxMessage {
			s.message = []byte(bounded.Ends(string(s.message), maxMessage/2)) // half, so that the next chunks need not copy it again
		}
	case wire.Plan:
		s.setPlan(u.Entries)
	case wire.ToolCallStart, wire.ToolCallUpdate:
		s.messageOver = s.messageOver || u.Kind == wire.ToolCallStart
		if u.RawInput.Todos != nil { // OpenCode's todowrite, in place of a plan
			s.setPlan(u.RawInput.Todos)
		}
	}
}

func (s *session) setPlan(entries []wire.Entry) {
	var steps []agents.Step
	for _, entry := range entries {
		switch status := agents.StepStatus(entry.Status); status {
		case agents.StepPending, agents.StepInProgress, agents.StepCompleted: // a cancelled to-do is no step
			steps = append(steps, agents.Step{Text: entry.Content, Status: status})
		}
	}
	if s.state.Working() && !slices.Equal(steps, s.state.Turn().Plan) {
		s.publish(func(state *agents.State) { state.SetPlan(steps) })
	}
}

func (s *session) ask(m wire.Message) {
	s.acknowledge()
	if m.ID == nil || len(s.open) == maxOpen {
		return
	}
	r := request{id: m.ID, method: m.Method, name: s.t.next()}
	if m.Method == wire.Elicit && s.t.writable {
		if form := wire.ParseForm(m.Params); !form.Approval {
			r.form = form
		}
	}
	asked := agents.Request{ID: r.name, Text: bounded.Ends(cmp.Or(m.Params.ToolCall.Title, m.Params.Message), maxMessage)}
	if r.form != nil {
		asked.Question = &r.form.Question
	}
	s.publish(func(state *agents.State) { state.Ask(asked) })
	s.open = append(s.open, r)
}

func (s *session) resolve(key string) {
	if i := slices.IndexFunc(s.open, func(r request) bool { return wire.Key(r.id) == key }); i >= 0 {
		s.publish(func(state *agents.State) { state.Resolve(s.open[i].name) })
		s.open = slices.Delete(s.open, i, i+1)
	}
}
