package link

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"earshot/internal/notices"
)

// ModState is what a mod reports. A mod runs inside an agent whose session the tray knows from hooks,
// so it adds a way to write to that session, and no session of its own.
type ModState struct {
	// Submits is false while the agent takes no prompt or command from the mod.
	Submits bool `json:"submits"`
}

// Mods are those that are connected, by their agent's process. It is safe for concurrent use.
type Mods struct {
	// Changed is called when a mod comes, goes or reports.
	Changed func()

	byProcess sync.Map // int → *Mod
}

// Mod is a mod as the tray last saw it.
type Mod struct {
	ModState
	peer *peer
}

// Find returns the mod that runs in this process, or nil.
func (m *Mods) Find(process int) *Mod {
	value, _ := m.byProcess.Load(process)
	mod, _ := value.(*Mod)
	return mod
}

func (m *Mods) put(p *peer, state ModState) {
	if m != nil {
		m.byProcess.Store(p.process, &Mod{state, p})
		m.Changed()
	}
}

func (m *Mods) remove(p *peer) {
	if m == nil {
		return
	}
	// The mod may have dialled again already.
	if known := m.Find(p.process); known != nil && known.peer == p && m.byProcess.CompareAndDelete(p.process, known) {
		m.Changed()
	}
}

// Ask hands a request over within limit or never, and then waits for the reply for as long as ctx and the mod live.
// notices.SendUnknown means that it may have been carried out; every other error, that it was not.
func (m *Mod) Ask(ctx context.Context, op Op, text string, limit time.Duration) error {
	var decided atomic.Bool // by the first of handing over and giving up
	deadline, replies := time.Now().Add(limit), make(chan Report, 1)
	late := func() bool { return ctx.Err() != nil || time.Now().After(deadline) || decided.Swap(true) }
	request := call{Request: Request{Op: op, Text: text}, deadline: deadline, late: late, settle: func(reply Report) { replies <- reply }}
	expired := time.After(limit)
	for calls := m.peer.calls; ; {
		select {
		case calls <- request:
			calls = nil
			continue
		case reply := <-replies:
			return reply.err()
		case <-expired:
			if decided.Swap(true) {
				continue
			}
			return notices.SendFailed.Err()
		case <-ctx.Done():
		case <-m.peer.gone:
		}
		switch {
		case len(replies) > 0:
			return (<-replies).err()
		case decided.Swap(true):
			return notices.SendUnknown.Err()
		default:
			return notices.SendFailed.Err()
		}
	}
}
