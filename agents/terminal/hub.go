package terminal

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"maps"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"earshot/agents"
	"earshot/agents/internal/proc"
	"earshot/agents/link"
	"earshot/internal/notices"
	"earshot/internal/platform/paths"
)

const (
	maxSessions = 256
	messageWait = time.Second
	acceptPause = 100 * time.Millisecond // after running out of descriptors
)

// Config is what a Hub works with.
type Config struct {
	Agents   []Agent
	Wrappers *link.Terminals
	Mods     *link.Mods
	// Attach is called for every new session, and must not block.
	Attach func(agents.Session)
}

// Hub is the tray's end of the hooks. It has one session for each agent process.
type Hub struct {
	Config
	folder   string
	journals *fsnotify.Watcher

	mu       sync.Mutex
	sessions map[int]*session
}

// NewHub returns a hub with no sessions.
func NewHub(config Config) *Hub { return &Hub{Config: config, sessions: map[int]*session{}} }

// Start finds the sessions that are already open, and follows them and new ones until ctx ends.
// Only the one running tray may call it, as it takes the socket over.
func (h *Hub) Start(ctx context.Context) error {
	folder, err := paths.MakeHooks()
	if err != nil {
		return notices.ControlUnusable.Errorf("%v", err)
	}
	listener, err := listenForHooks(folder)
	if err != nil {
		return notices.ControlUnusable.Errorf("%v", err)
	}
	journals, err := fsnotify.NewWatcher()
	if err != nil {
		_ = listener.Close()
		return notices.ControlUnusable.Errorf("%v", err)
	}
	context.AfterFunc(ctx, func() { _, _ = listener.Close(), journals.Close() })

	h.folder, h.journals = folder, journals
	go h.followJournals()
	marks := readMarks(folder)
	// Newest first: the first session to appear takes focus.
	slices.SortFunc(marks, func(a, b message) int { return cmp.Compare(b.Start, a.Start) })
	for _, mark := range marks {
		if s := h.session(ctx, mark); s != nil {
			go s.restore()
		}
	}
	go h.accept(ctx, listener)
	return nil
}

// accept takes one hook at a time, which keeps them in order.
func (h *Hub) accept(ctx context.Context, listener net.Listener) {
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			time.Sleep(acceptPause)
			continue
		}
		var m message
		var s *session
		_ = conn.SetReadDeadline(time.Now().Add(messageWait))
		if json.NewDecoder(io.LimitReader(conn, maxMessage)).Decode(&m) == nil {
			s = h.session(ctx, m)
		}
		if s == nil || !s.onHook(m, conn) {
			_ = conn.Close()
		}
	}
}

// session finds or opens the session of the process that m names, if that still lives.
func (h *Hub) session(ctx context.Context, m message) *session {
	h.mu.Lock()
	defer h.mu.Unlock()
	if s := h.sessions[m.PID]; s != nil && s.process.Start == m.Start {
		return s
	}
	process, alive := proc.Process{PID: m.PID, Start: m.Start}.Again()
	if !alive {
		_ = os.Remove(markOf(h.folder, m.PID, m.Start))
		return nil
	}
	i := slices.IndexFunc(h.Agents, func(a Agent) bool { return a.Name() == m.Agent })
	if i < 0 {
		return nil
	}
	if len(h.sessions) >= maxSessions {
		slog.Warn("a terminal session is not followed", "limit", maxSessions)
		return nil
	}
	s := newSession(ctx, h, h.Agents[i], process, m.Report)
	h.sessions[m.PID] = s
	h.Attach(s)
	go func() {
		process.Wait(ctx)
		h.forget(s)
	}()
	return s
}

func (h *Hub) forget(s *session) {
	s.close()
	if _, alive := s.process.Again(); !alive {
		_ = os.Remove(markOf(h.folder, s.process.PID, s.process.Start))
	}
	h.mu.Lock()
	if h.sessions[s.process.PID] == s {
		delete(h.sessions, s.process.PID)
	}
	h.mu.Unlock()
	h.unwatch()
}

func (h *Hub) all() []*session {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.sessions))
}

// LinksChanged is called when a mod or an `earshot run` has come or gone, which decides who can be written to.
func (h *Hub) LinksChanged() {
	for _, s := range h.all() {
		s.reconnect()
	}
}

// watch follows a journal through its folder, since the file may be replaced or not be there yet.
func (h *Hub) watch(journal string) {
	if filepath.IsAbs(journal) {
		_ = h.journals.Add(filepath.Dir(journal)) // the next hook tries again
	}
}

// unwatch lets go of the folders in which no session keeps its journal. Gemini CLI has one for each project.
// A session that takes one up at this very moment does so again with its next hook.
func (h *Hub) unwatch() {
	watched, needed := h.journals.WatchList(), map[string]bool{}
	for _, s := range h.all() {
		s.mu.Lock()
		needed[filepath.Dir(s.journal)] = true
		s.mu.Unlock()
	}
	for _, folder := range watched {
		if !needed[folder] {
			_ = h.journals.Remove(folder)
		}
	}
}

func (h *Hub) followJournals() {
	for {
		select {
		case event, open := <-h.journals.Events:
			if !open {
				return
			}
			for _, s := range h.all() {
				s.journalChanged(event.Name)
			}
		case err, open := <-h.journals.Errors:
			if !open {
				return
			}
			slog.Warn("a change in an agent's state may have been missed", "error", err)
		}
	}
}
