package assistant

import (
	"testing"

	"earshot/agents"
	"earshot/call"
	"earshot/internal/loop"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
	"earshot/test/testkit/scaling"
)

// unlooped is enough for the commands that finish at once.
func unlooped() *Assistant {
	l := loop.New()
	return New(Config{Loop: l, Calls: call.NewManager(l, nil, nil), Preferences: func() Preferences { return Preferences{Dictation: true} }})
}

func BenchmarkDraftScaling(b *testing.B) {
	do := func(a *Assistant, op protocol.Op, text string) {
		a.Do(protocol.Command{Op: op, Text: text}, func(_ protocol.Reply, err error) { must.Code(b, err, "") })
	}
	scaling.Texts(b, "set, append and undo", 2_000, func(text string) func() {
		return func() {
			a := unlooped()
			do(a, protocol.OpDraftSet, text)
			do(a, protocol.OpSay, "And fix the test.")
			do(a, protocol.OpDraftUndo, "")
		}
	})
	scaling.Compare(b, "sessions in a snapshot", 25, func(sessions int) func() {
		a := unlooped()
		for range sessions {
			s := a.newSession()
			s.info = agents.Info{ID: "id", Agent: "Claude", Folder: "/project"}
			a.sessions = append(a.sessions, s)
		}
		return func() {
			a.Settle()
			must.Equal(b, len(a.Snapshot().Sessions), sessions)
		}
	})
}
