// Package tracker follows the conversation between an editor and an agent, and adds the tray's requests to it.
// It decides what goes where and never waits for any of the three.
package tracker

import (
	"cmp"
	"crypto/rand"
	"slices"
	"sync"

	"earshot/agents"
	"earshot/agents/acp/internal/wire"
	"earshot/agents/link"
)

const (
	maxSessions = link.MaxSessions // editors seldom close theirs, so the one longest unused makes way
	maxAwaited  = 1024             // requests whose replies we look out for
)

// Outputs take what the tracker decides, in order. They must not block.
type Outputs struct {
	Editor, Agent func(line []byte)
	Tray          func(link.Report)
	// EditorIsConsole means that the editor is our own, and follows turns by their events.
	EditorIsConsole bool
}

// Tracker is safe for concurrent use.
type Tracker struct {
	mu        sync.Mutex
	out       Outputs
	nonce     string // keeps our ids apart from the editor's and from other proxies'
	serial    int
	agentName string
	writable  bool // the agent speaks the version that we know
	steers    bool // the agent has wire.Steer
	// early is a list of commands that came before the reply which opens its session.
	early     wire.Params
	sessions  []*session                    // least recently prompted first
	awaited   map[string]func(wire.Message) // requests sent to the agent, and what their replies mean
	withdrawn map[string]bool               // questions that we answered, whose reply from the editor is dropped
}

// New returns a tracker. agentName is used unless the agent names itself.
func New(agentName string, out Outputs) *Tracker {
	return &Tracker{
		out: out, nonce: rand.Text(), agentName: agentName,
		awaited: map[string]func(wire.Message){}, withdrawn: map[string]bool{},
	}
}

// FromEditor takes one line from the editor.
func (t *Tracker) FromEditor(line []byte) {
	m := wire.Parse(line)
	t.mu.Lock()
	defer t.mu.Unlock()
	s := t.byAgentID(m.Params.SessionID)
	switch m.Method {
	case "":
		key := wire.Key(m.ID)
		if t.withdrawn[key] {
			delete(t.withdrawn, key)
			return
		}
		t.resolve(key)
	case wire.Initialize:
		t.await(m, t.initialized)
	case wire.NewSession, wire.ForkSession:
		t.await(m, func(reply wire.Message) { t.open(reply, reply.Result.SessionID, m.Params.Folder) })
	case wire.LoadSession, wire.ResumeSession:
		t.load(m, s)
	case wire.CloseSession, wire.DeleteSession:
		if s != nil {
			s.cancel()
			t.await(m, func(reply wire.Message) {
				if reply.Error == nil {
					t.remove(s)
				}
			})
		}
	case wire.Prompt:
		if s != nil && m.ID != nil {
			s.notePrompt(m.Params.Prompt)
			s.editorPrompt(heldPrompt{m.ID, line})
			return
		}
	case wire.Cancel:
		if s != nil {
			s.cancel()
		}
	case wire.CancelRequest:
		for _, s := range t.sessions {
			s.dropHeld(func(p heldPrompt) bool { return wire.Key(p.id) == wire.Key(m.Params.RequestID) })
		}
	}
	t.out.Agent(line)
}

// FromAgent takes one line from the agent.
func (t *Tracker) FromAgent(line []byte) {
	m := wire.Parse(line)
	t.mu.Lock()
	defer t.mu.Unlock()
	key := wire.Key(m.ID)
	if m.Method == "" {
		if !t.isOurs(key) {
			t.out.Editor(line)
		}
		if replied := t.awaited[key]; replied != nil {
			delete(t.awaited, key)
			replied(m)
		}
		return
	}
	t.out.Editor(line)
	delete(t.withdrawn, key) // the agent may use an id again
	s := t.byAgentID(m.Params.SessionID)
	switch {
	case m.Method == wire.CancelRequest:
		t.resolve(wire.Key(m.Params.RequestID))
	case s == nil && m.Params.Update.Kind == wire.CommandList:
		t.early = *m.Params
	case s == nil: // a sub-agent's session, or one that is still loading
	case m.Method == wire.SessionUpdate:
		s.describe(m.Params.Update)
		s.update(m.Params.Update)
	case m.Method == wire.Permission, m.Method == wire.Elicit:
		s.ask(m)
	}
}

// End reports every session as gone, and refuses requests for them from then on.
func (t *Tracker) End() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for len(t.sessions) > 0 {
		t.remove(t.sessions[0])
	}
}

func (t *Tracker) await(request wire.Message, replied func(wire.Message)) {
	if request.ID != nil && len(t.awaited) < maxAwaited {
		t.awaited[wire.Key(request.ID)] = replied
	}
}

func (t *Tracker) initialized(reply wire.Message) {
	t.writable = reply.Result.ProtocolVersion == wire.Version
	t.steers = t.writable && reply.Result.Meta.Steering.Supported
	t.agentName = cmp.Or(reply.Result.AgentInfo.Title, reply.Result.AgentInfo.Name, t.agentName)
}

// load mutes a known session while the agent replays its history. An unknown one is mute anyway.
func (t *Tracker) load(request wire.Message, known *session) {
	if known != nil {
		known.loading++
	}
	id, folder := request.Params.SessionID, request.Params.Folder
	t.await(request, func(reply wire.Message) {
		if known != nil {
			known.loading--
		}
		t.open(reply, id, folder)
	})
}

func (t *Tracker) open(reply wire.Message, agentID, folder string) {
	if reply.Error != nil || agentID == "" || t.byAgentID(agentID) != nil {
		return
	}
	if len(t.sessions) == maxSessions {
		t.remove(t.sessions[max(0, slices.IndexFunc(t.sessions, func(s *session) bool { return !s.busy() }))])
	}
	s := &session{t: t, agentID: agentID}
	t.sessions = append(t.sessions, s)
	s.publish(func(state *agents.State) {
		state.Info = agents.Info{ID: t.nonce + "-" + t.next(), Agent: t.agentName, Folder: folder, CopyOnly: !t.writable}
		state.Info.Steers, state.Info.Stops = t.steers, t.writable
	})
	if t.early.SessionID == agentID {
		s.describe(t.early.Update)
	}
}

func (t *Tracker) remove(s *session) {
	s.gone = true
	t.sessions = slices.DeleteFunc(t.sessions, func(other *session) bool { return other == s })
	t.out.Tray(link.Report{Session: &agents.State{Info: s.state.Info}, Gone: true})
}

func (t *Tracker) resolve(key string) {
	for _, s := range t.sessions {
		s.resolve(key)
	}
}

func (t *Tracker) byAgentID(id string) *session {
	return t.find(func(s *session) bool { return s.agentID == id })
}

func (t *Tracker) find(match func(*session) bool) *session {
	if i := slices.IndexFunc(t.sessions, match); i >= 0 {
		return t.sessions[i]
	}
	return nil
}
