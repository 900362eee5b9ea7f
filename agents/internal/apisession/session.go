// Package apisession is the session of an agent that takes requests: from Codex's daemon, or over the link.
package apisession

import (
	"slices"
	"strings"
	"sync"

	"earshot/agents"
	"earshot/agents/internal/feed"
	"earshot/agents/internal/identity"
	"earshot/internal/bounded"
	"earshot/internal/notices"
)

// Session hands its requests to the goroutine that talks to the agent, which reports back through Update.
type Session struct {
	*feed.Feed
	requests chan<- Request
	gone     chan struct{}
	notify   func(error)

	mu   sync.Mutex
	pids []int
}

// New returns a live session. requests is unbuffered, so that one that was not taken has certainly not left.
func New(id, agent, folder string, requests chan<- Request, notify func(error)) *Session {
	info := agents.Info{ID: id, Agent: agent, Folder: folder, Branch: identity.Branch(folder)}
	return &Session{Feed: feed.New(info), requests: requests, gone: make(chan struct{}), notify: notify}
}

// Title makes a session's name one short line.
func Title(name string) string {
	const maxTitle = 80 // characters
	return bounded.Opening(strings.Join(strings.Fields(name), " "), maxTitle)
}

// Repeats reports whether a name is empty or only a prompt's opening, which agents use until they have a real one.
func Repeats(name, prompt string) bool {
	return strings.HasPrefix(Title(prompt), strings.TrimRight(Title(name), ".… "))
}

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

// Degrade makes the session copy-only, because the agent's interface is not the one that we know.
func (s *Session) Degrade() {
	if s.Info().CopyOnly {
		return
	}
	s.Update(func(state *agents.State) {
		state.Info.CopyOnly, state.Info.Steers, state.Info.Stops, state.Commands = true, false, false, nil
	})
	s.notify(notices.AgentUnrecognised.Errorf("%s", s.Info().Agent))
}

// Close ends the session. Call it once.
func (s *Session) Close() {
	close(s.gone)
	s.Feed.Close()
}
