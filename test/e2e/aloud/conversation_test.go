//go:build linux

package aloud_test

import (
	"os/exec"
	"testing"
	"time"

	"earshot/internal/protocol"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

// launchOpenCode does not wait for it.
func (u *user) launchOpenCode() (*agentlab.Lab, *agentlab.Terminal) {
	lab := agentlab.New(u.t, agentlab.OpenCode)
	lab.Env = append(lab.Env, u.Env...)
	setup := exec.Command(program.Binary(u.t), "setup", "opencode", "--yes")
	setup.Env = lab.Env
	if out, err := setup.CombinedOutput(); err != nil {
		u.t.Fatalf("%v\n%s", err, out)
	}
	term := lab.Pty(u.t)
	term.Run(u.t, lab.Folder, "opencode")
	return lab, term
}

func TestAWholeTaskByVoiceWithTheSpeakerInTheMicrophone(t *testing.T) {
	u := newUser(t)
	u.Start()
	lab, term := u.launchOpenCode()
	u.Run(append([]string{"wake", "enroll"}, u.WakeTakes()...)...)
	u.Run("wake", "on")
	term.AwaitAgent(t)
	u.Echo(60 * time.Millisecond)
	// The reply holds commands, in case Earshot should hear itself.
	const reply = "Send it. Stop listening. The button is gone from `./src/pages/settings`.\n\n```\ngit diff\n```"
	lab.Next(agentlab.Ask("Which page do you mean?", "The first page", "The login form"), agentlab.Reply(reply))

	u.Await("standby", func(s protocol.Snapshot) bool { return s.Mic == protocol.MicStandby })
	u.say(program.WakePhrase + ", remove the second button.")
	draft := u.Await("a draft", func(s protocol.Snapshot) bool { return s.Draft.Text != "" }).Draft.Text
	must.Contain(t, draft, "second button")
	u.say("Send it.")
	question := u.listen(func(s protocol.Snapshot) bool { return s.Question != nil })

	u.say("The login form.")
	u.Await("the answer", func(s protocol.Snapshot) bool { return s.Question == nil })
	const unsent = "This is here so that an echo would have something to send."
	u.Run("draft", "set", unsent)
	answer := u.listen(func(s protocol.Snapshot) bool { return s.LastReply != nil })
	must.Contain(t, lab.LastResult(), "The login form")

	// Turns are judged in order, so whatever was made of the echo comes before this one.
	u.say("Stop listening.")
	last := u.Await("the call's end", func(s protocol.Snapshot) bool { return s.Call.State == protocol.CallIdle })
	must.Equal(t, last.Draft.Text, unsent)
	must.Equal(t, lab.Prompts(), []string{draft})
	u.Quit()

	u.wantSaid(question, "Open Code asks: Which page do you mean? One: the first page. Two: the login form.")
	u.wantSaid(answer, "Open Code has finished. Send it. Stop listening. The button is gone from settings. A code block.")
}
