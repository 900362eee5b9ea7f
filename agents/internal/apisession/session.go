// Package apisession is what the sessions that are reached through an agent's own interface have in common.
package apisession

import (
	"slices"
	"strconv"
	"sync"

	"earshot/agents"
	"earshot/agents/internal/eventqueue"
	"earshot/agents/internal/identity"
	"earshot/internal/notices"
)

// Session hands its requests to the goroutine that talks to the agent, which reports back through Emit.
type Session struct {
	requests chan<- Request
	queue    *eventqueue.Queue
	gone     chan struct{}
	notify   func(error)

	mu     sync.Mutex
	info   agents.Info
	pids   []int
	serial int
}

// New returns a live session. requests is unbuffered, so that one that was not taken has certainly not left.
func New(id, agent, folder string, requests chan<- Request, notify func(error)) *Session {
	info := agents.Info{ID: id, Agent: agent, Folder: folder, Branch: identity.Branch(folder)}
	return &Session{requests: requests, queue: eventqueue.New(), gone: make(chan struct{}), notify: notify, info: info}
}

// Info implements agents.Session.
func (s *Session) Info() agents.Info {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.info
}

// Events implements agents.Session.
func (s *Session) Events() <-chan agents.Event { return s.queue.Events() }

// Processes implements agents.Placed.
func (s *Session) Processes() []int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.pids)
}

// Place says which processes may be showing the session.
func (s *Session) Place(pids ...int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pids = pids
}

// Emit reports an event. One without an id gets a new one.
func (s *Session) Emit(event agents.Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.serial++
	if event.ID == "" {
		event.ID = "#" + strconv.Itoa(s.serial)
	}
	s.queue.Push(event)
}

// Move sets the folder, and reads its branch again.
func (s *Session) Move(folder string) {
	branch := identity.Branch(folder)
	s.update(func(info *agents.Info) { info.Folder, info.Branch = folder, branch })
}

// Degrade makes the session copy-only, because the agent's interface is not the one that we know.
func (s *Session) Degrade() {
	if s.update(func(info *agents.Info) { info.CopyOnly = true }) {
		s.notify(notices.AgentUnrecognised.Errorf("%s", s.Info().Agent))
	}
}

func (s *Session) update(change func(*agents.Info)) (changed bool) {
	s.mu.Lock()
	before := s.info
	change(&s.info)
	changed = s.info != before
	s.mu.Unlock()
	if changed {
		s.Emit(agents.Event{Kind: agents.InfoChanged})
	}
	return changed
}

// Close ends the session. Call it once.
func (s *Session) Close() {
	close(s.gone)
	s.queue.Close()
}
