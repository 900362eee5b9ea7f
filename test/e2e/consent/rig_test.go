// Package consent_test tries, on the real binary, each way in which the wrong words could be sent or the right ones lost.
package consent_test

import (
	"flag"
	"testing"

	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/fakeagent"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/openailab"
)

const (
	task        = "Delete the old migrations."
	restriction = "But keep the ones from this year."
)

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "6") // these tests mostly wait
	desktop.Main(m)
}

// user has one agent session.
type user struct {
	*program.Program
	t     *testing.T
	agent *fakeagent.Agent

	// These are set for a user who speaks to a voice model.
	devices *program.Devices
	server  *voicelab.Server
	call    *voicelab.Call
	sound   string // what every turn sounds like; the test says what it meant
}

// typing gives its turns to the built-in binding with `earshot say`.
func typing(t *testing.T) *user {
	t.Parallel()
	u := &user{Program: program.New(t), t: t}
	u.Start()
	u.agent = u.AttachAgent()
	return u
}

func speaking(t *testing.T) *user {
	t.Parallel()
	u := &user{Program: program.New(t), t: t, sound: voice.Say(t, "Send it.")}
	u.devices, u.server = u.PlugDevices(), u.UseProvider(openailab.GA())
	u.Start()
	u.agent = u.AttachAgent()
	return u
}

func (u *user) say(turns ...string) {
	u.t.Helper()
	for _, turn := range turns {
		u.Run("say", turn)
	}
}

func (u *user) holdKey() {
	u.t.Helper()
	u.Run("talk", "down")
	u.Await("listening", func(s protocol.Snapshot) bool { return s.Call.Listening })
	u.devices.Play(u.sound)
	u.Run("talk", "up")
}

// hold returns the turn as the provider has it.
func (u *user) hold() *voicelab.Turn {
	u.t.Helper()
	u.holdKey()
	if u.call == nil {
		u.call = u.server.Accept()
	}
	return u.call.NextTurn()
}

func (u *user) awaitSend(state protocol.SendState) protocol.Snapshot {
	u.t.Helper()
	return u.Await("a send that is "+string(state), func(s protocol.Snapshot) bool { return s.Send.State == state }).Snapshot
}

// has checks the draft, that no send is pending, and all that the agent was given.
func (u *user) has(draft string, prompts ...string) {
	u.t.Helper()
	s := u.Status()
	must.Equal(u.t, []string{s.Draft.Text, string(s.Send.State)}, []string{draft, string(protocol.SendIdle)})
	must.Equal(u.t, u.agent.Prompts(), prompts)
}

// asks has the agent ask a question in reply to the task.
func (u *user) asks(labels ...string) {
	u.t.Helper()
	u.agent.Next(fakeagent.Say("One question."), fakeagent.Ask("Which one?", labels...))
	u.Run("draft", "set", task)
	u.Run("draft", "send")
	u.Await("the question", func(s protocol.Snapshot) bool { return s.Question != nil })
}

func (u *user) awaitAnswer(label string) {
	u.t.Helper()
	desktop.Await(u.t, "the answer", func() bool { return len(u.agent.Replies()) > 0 })
	must.Equal(u.t, u.agent.Replies(), []string{label})
}
