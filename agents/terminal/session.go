package terminal

import (
	"cmp"
	"context"
	"io"
	"strconv"
	"sync"
	"time"

	"earshot/agents"
	"earshot/agents/internal/feed"
	"earshot/agents/internal/identity"
	"earshot/agents/internal/proc"
	"earshot/agents/internal/screen"
	"earshot/agents/internal/tmux"
	"earshot/agents/link"
	"earshot/internal/loop"
)

// settle lets a hook that is on its way arrive before the journal is believed.
const settle = 400 * time.Millisecond

// session is one agent process. Its conversation may be cleared or replaced, and it stays the same session.
type session struct {
	*feed.Feed
	hub      *Hub
	agent    Agent
	process  proc.Process
	pane     screen.Terminal // nil outside tmux
	keyboard bool            // the agent takes prompts from its terminal
	alive    context.Context
	end      context.CancelFunc
	typing   sync.Mutex // held while a prompt is entered, and through an answer

	mu       sync.Mutex
	journal  string
	turns    turnState
	review   loop.Timer
	receipts []*receipt // oldest first
	// escapedAt is when we last pressed Escape, and stoppedPrompt what the agent may then have put back in its composer.
	escapedAt     time.Time
	stoppedPrompt string
}

func newSession(ctx context.Context, hub *Hub, agent Agent, process proc.Process, first Report) *session {
	s := &session{hub: hub, agent: agent, process: process, journal: agent.Journal(process, first.Transcript)}
	s.alive, s.end = context.WithCancel(ctx)
	leader, _ := proc.Find(process.Session)
	server, _ := proc.Find(leader.Parent)
	if pane, ok := tmux.PaneOf(leader, server); ok {
		s.pane = pane
	}
	s.keyboard = readsKeyboard(agent, process)
	folder := cmp.Or(first.Folder, process.Folder())
	info := agents.Info{
		ID:    identity.ID(strconv.Itoa(process.PID), strconv.FormatUint(process.Start, 10)),
		Agent: agent.Name(), Folder: folder, Branch: identity.Branch(folder), Headless: headless(agent, process),
	}
	s.Feed = feed.New(info)
	s.setInfoLocked(info)
	s.turns = turnState{name: info.ID, update: s.Update}
	hub.watch(s.journal)
	return s
}

func (s *session) Processes() []int { return []int{s.process.PID} }

// terminal is the one that the agent itself reads, or nil if we cannot reach it.
func (s *session) terminal() screen.Terminal {
	if !s.keyboard {
		return nil
	}
	if wrapped := s.hub.Wrappers.Terminal(s.process.Session); wrapped != nil {
		return wrapped
	}
	return s.pane
}

func (s *session) mod() *link.Mod { return s.hub.Mods.Find(s.process.PID) }

// onHook takes a hook's message, and reports whether it keeps the hook waiting.
func (s *session) onHook(m message, hook io.WriteCloser) (kept bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.alive.Err() != nil {
		return false
	}
	if !m.SubAgent {
		if m.Transcript != "" {
			s.journal = s.agent.Journal(s.process, m.Transcript)
		}
		s.hub.watch(s.journal)
		info := s.Info()
		if m.What == Opened || m.What == Cleared {
			info.Folder = cmp.Or(m.Folder, info.Folder)
		}
		info.Branch = identity.Branch(info.Folder)
		s.setInfoLocked(info)
	}
	var status Status
	switch m.What {
	case Prompted:
		s.stoppedPrompt = ""
		if !s.turns.repeats(m.Text) {
			s.acknowledgeLocked(m.Text)
		}
	case Stopped:
		status = s.agent.Status(s.journal, blank)
	case Asked:
		status = s.agent.Status(s.journal, blank)
		if _, byKeys := s.agent.(KeyAnswerer); m.Question != nil && !m.Waits && !byKeys {
			m.Question = &agents.Question{} // to be answered in the agent
		}
	}
	kept = s.turns.onHook(m, status, hook)
	s.reviewLocked(settle)
	return kept
}

func blank() screen.Screen { return screen.Screen{} }

// setInfoLocked publishes info, with the session's title and with what its mod and its terminal now allow.
func (s *session) setInfoLocked(info agents.Info) {
	mod, typable := s.mod(), s.terminal() != nil
	// Typing never steers: a dialog could open under the Enter.
	info.Steers = mod != nil && mod.Submits
	info.Stops = mod != nil || typable
	info.CopyOnly = !info.Steers && !typable
	if titled, ok := s.agent.(Titled); ok {
		info.Title = titled.Title(s.journal)
	}
	var commands []string
	if !info.CopyOnly {
		commands = s.agent.SlashCommands()
	}
	if was := s.State(); info != was.Info || len(commands) != len(was.Commands) {
		s.Update(func(state *agents.State) { state.Info, state.Commands = info, commands })
	}
}

func (s *session) reconnect() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.Info().CopyOnly && s.terminal() != nil {
		go s.restore() // the screen may show what the journal does not
	}
	s.setInfoLocked(s.Info())
}

func (s *session) journalChanged(path string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if path == s.journal {
		s.setInfoLocked(s.Info())
		s.reviewLocked(settle)
	}
}

// reviewLocked has the agent's status read after a delay. Between turns there is nothing to correct.
func (s *session) reviewLocked(delay time.Duration) {
	if s.review.Pending() || !s.turns.active() || s.alive.Err() != nil {
		return
	}
	s.review.Set(loop.Locked{Locker: &s.mu}, delay, func() { go s.readStatus(s.turns.review) }) // which must not hold the lock while it reads
}

// restore finds out what a session is doing before its first hook.
func (s *session) restore() { s.readStatus(s.turns.restore) }

// readStatus passes the agent's status to use, which returns the delay until the next review, or 0 for none.
func (s *session) readStatus(use func(Status, time.Time) (again time.Duration)) {
	s.mu.Lock()
	journal, heard := s.journal, s.turns.lastHook
	// Looking starts a process, and the screen only adds to the journal where dialogs are concerned.
	looks := len(s.turns.open) > 0 || heard.IsZero()
	s.mu.Unlock()
	status := s.agent.Status(journal, func() (seen screen.Screen) {
		if terminal := s.terminal(); terminal != nil && looks {
			seen, _ = terminal.Look(s.alive)
		}
		return seen
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.turns.lastHook.Equal(heard) {
		return // a hook has overtaken it, and asked for a review of its own
	}
	if again := use(status, time.Now()); again > 0 {
		s.reviewLocked(again)
	}
}

func (s *session) close() {
	s.end()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Close()
	s.turns.resolve(anyRequest)
}
