package program

import (
	"earshot/internal/protocol"
	"earshot/test/testkit/fakeagent"
)

// AttachAgent opens a session with a scripted agent through `earshot acp`, and waits until the tray lists it.
func (p *Program) AttachAgent() *fakeagent.Agent {
	p.t.Helper()
	alive := func(s protocol.Snapshot) (count int) {
		for _, session := range s.Sessions {
			if !session.Gone {
				count++
			}
		}
		return count
	}
	path, before := fakeagent.Build(p.t), alive(p.Status())
	fakeagent.NewEditor(p.t, p.Command("acp", "--", path), p.t.TempDir())
	p.Await("the new session", func(s protocol.Snapshot) bool { return alive(s) > before })
	return fakeagent.Of(path)
}
