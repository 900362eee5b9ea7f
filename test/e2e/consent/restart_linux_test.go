package consent_test

import (
	"slices"
	"syscall"
	"testing"

	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/fakeagent"
	"earshot/test/testkit/must"
)

func TestDraftsAndFocusAreBackAfterARestartAndNothingLeaves(t *testing.T) {
	u := typing(t)
	agents := []*fakeagent.Agent{u.agent, u.AttachAgent(), u.AttachAgent()}
	sessions := u.Status().Sessions
	u.agent.Next(fakeagent.Say("Working."), fakeagent.Hold())
	u.say("Start.", "Send it.")
	u.AwaitSession(protocol.SessionWorking)
	u.say(task, "Send it.")
	u.awaitSend(protocol.SendQueued)
	u.Run("session", "focus", sessions[2].ID)
	u.say(restriction)
	u.Run("session", "focus", sessions[1].ID)

	terminate := func() {
		must.Equal(t, syscall.Kill(int(u.Process()), syscall.SIGTERM), nil)
		desktop.Await(t, "the exit", func() bool { return !u.Process().Alive() })
	}
	for _, end := range []func(){u.Quit, terminate, u.Kill} {
		end()
		u.Start()
		back := u.Await("all three sessions", func(s protocol.Snapshot) bool {
			return len(s.Sessions) == 3 && !slices.ContainsFunc(s.Sessions, func(each protocol.Session) bool { return each.Gone })
		})
		must.Equal(t, back.Session.ID, sessions[1].ID)
	}
	u.Run("session", "focus", sessions[0].ID)
	u.agent.Release()
	u.AwaitSession(protocol.SessionIdle)
	u.has(task, "Start.")
	u.Run("session", "focus", sessions[2].ID)
	u.say("Send it.")
	must.Equal(t, slices.Concat(agents[1].Prompts(), agents[2].Prompts()), []string{restriction})
}
