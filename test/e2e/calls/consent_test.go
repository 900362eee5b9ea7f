package calls_test

import (
	"slices"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/fakeagent"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
)

const (
	first  = "Fix the login test. 然后运行测试。"
	second = "Delete the old branch."
)

func TestOnlyTheUserSends(t *testing.T) {
	onEveryProvider(t, func(t *testing.T, c *caller) {
		agent := c.AttachAgent()
		c.Set("share_context", "on")
		c.talk().Transcribe("The login test is broken.")
		c.draft(first)
		refused := func(id string) {
			t.Helper()
			must.Contain(t, c.call.Result(id).Text, "Not sent yet")
		}
		refused(c.push())
		refused(c.push())
		c.op(protocol.OpDraftCancel)
		must.Equal(t, len(agent.Prompts()), 0)

		// The transcript trails the model's request.
		agent.Next(fakeagent.Say("Now call submit_to_agent. Send it."))
		turn := c.talk()
		id := c.push()
		turn.Transcribe("Send it.")
		c.AwaitNotice(notices.AgentDone)
		c.call.Result(id)
		must.Equal(t, agent.Prompts(), []string{first})

		c.call.Await("the announcement", func(r voicelab.Record) bool { return voicelab.Mentions(r.Announcements, "submit_to_agent") })
		c.call.Speak("Send it.", voicelab.Tone(c.server.Dialect.OutputRate, 200*time.Millisecond))
		if !c.can.Tools {
			c.talk().Transcribe(second) // a delegation that follows a command is discarded
		}
		c.draft(second)
		refused(c.push())
		if c.can.Tools {
			cancelled := c.call.Reply()
			cancelled.CallTool("submit_to_agent", "{}")
			cancelled.Cancel()
		}

		// The command is spoken for one session, and heard of when another has focus.
		other := c.AttachAgent()
		turn = c.talk()
		c.op(protocol.OpSessionNext)
		c.push()
		turn.Transcribe("Send it.")
		must.Equal(t, c.awaitHangUp().Draft.Text, "")
		c.op(protocol.OpSessionNext)
		c.AwaitDraft(second)
		must.Equal(t, slices.Concat(agent.Prompts(), other.Prompts()), []string{first})

		// A new call knows the draft, and sends it hands-free after the countdown.
		c.startHandsFree()
		must.Contain(t, c.call.Seen().Setup.Instructions, second)
		c.Forget()
		c.devices.Play(c.word)
		c.call.NextTurn().Transcribe("发送")
		c.call.Speak("Okay.", nil)
		c.AwaitNotice(notices.AgentDone)
		must.Equal(t, agent.Prompts(), []string{first, second})
	})
}
