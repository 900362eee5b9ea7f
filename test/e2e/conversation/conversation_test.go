//go:build linux

// Package conversation_test talks with a text model through the real binary, its recogniser and its voice.
package conversation_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/chatmodel"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/talker"
)

func TestMain(m *testing.M) { desktop.Main(m, "keyring") }

func talkingTo(t testing.TB, endpoint string) (*talker.User, *program.Tape) {
	u, devices := talker.Apart(t)
	u.Env = append(u.Env, "EARSHOT_MODELS="+desktop.ModelsWithVoice(t))
	u.Start()
	u.Run("binding", "add", "mine", "--provider", "local", "--chat-endpoint", endpoint, "--chat-model", "model")
	u.Run("binding", "use", "mine")
	return u, devices.TapeSpeaker()
}

func awaitSound(t testing.TB, speaker *program.Tape, from int) (first int) {
	t.Helper()
	desktop.Await(t, "the voice", func() bool {
		first, _ = speaker.Sound(from)
		return first >= 0
	})
	return first
}

func TestAModelDraftsAndSpeaksAndItsLossCostsNoWord(t *testing.T) {
	model := chatmodel.Start(t)
	u, speaker := talkingTo(t, model.URL)
	agent := u.AttachAgent()

	u.Say("Remove the second button.")
	asked := model.Next()
	talker.SameWords(t, asked.Last(), "remove the second button")
	asked.CallTool("update_working_draft", `{"draft":"Remove the second button."}`)
	model.Next().CallTool("submit_to_agent", `{}`)
	u.AwaitNotice(notices.SendConfirm)
	model.Next().Reply("Shall I send it?")
	awaitSound(t, speaker, 0)
	must.Equal(t, len(agent.Prompts()), 0)

	u.Run("say", "send it")
	desktop.Await(t, "the prompt", func() bool { return len(agent.Prompts()) > 0 })
	must.Equal(t, agent.Prompts(), []string{"Remove the second button."})

	model.Stop()
	u.Say("Open the settings window.")
	drafted := u.Await("the words", func(s protocol.Snapshot) bool { return s.Draft.Text != "" })
	talker.SameWords(t, drafted.Draft.Text, "open the settings window")
	u.Say("Send it.")
	desktop.Await(t, "the second prompt", func() bool { return len(agent.Prompts()) > 1 })
	must.Equal(t, agent.Prompts()[1], drafted.Draft.Text)
	must.Equal(t, strings.Contains(u.Log(), "button"), false)
}

func TestWordsDoNotWaitForASlowModelAndAFarOneNeedsLive(t *testing.T) {
	t.Parallel()
	u, speaker := talkingTo(t, chatmodel.Start(t).URL)
	u.Run("say", "Fix the test.")
	u.AwaitNotice(notices.ChatSlow)
	u.AwaitDraft("Fix the test.")
	u.Run("say", "Read the draft.")
	awaitSound(t, speaker, 0)

	u.Run("call", "end")
	u.Run("binding", "edit", "mine", "--chat-endpoint", "https://models.invalid/v1")
	_, refused := u.Try("say", "Hello.")
	must.Equal(t, refused, notices.LiveOff)
}

func TestABindingTestAndTheDoctorAskTheModel(t *testing.T) {
	t.Parallel()
	model := chatmodel.Start(t)
	u, _ := talkingTo(t, model.URL)
	var answering sync.WaitGroup
	answering.Go(func() { model.Next().Reply("OK.") })
	must.Contain(t, u.Run("binding", "test", "mine"), "mine works")
	answering.Wait()

	model.Stop()
	_, refused := u.Try("binding", "test", "mine")
	must.Equal(t, refused, notices.ChatTestFailed)
	report, _ := u.Command("doctor").Output()
	must.Contain(t, string(report), "CHAT_TEST_FAILED: The text model gave no answer. (Is its server running?)")
}

// BenchmarkFirstTokenToSound gives the model's tokens at 50 a second, and times the first until sound leaves the speaker.
func BenchmarkFirstTokenToSound(b *testing.B) {
	model := chatmodel.Start(b)
	u, speaker := talkingTo(b, model.URL)
	replies := []string{
		"I have put that into the draft. Shall I send it?", "Done. Anything else?", "That needs the project's files, so the agent should look at it.",
		"Which of the two tests do you mean?",
	}
	var times program.Timings
	for turn := range 21 {
		u.Run("say", "What do you think?")
		asked, quiet, began := model.Next(), speaker.Len(), time.Now()
		for _, token := range strings.SplitAfter(replies[turn%len(replies)], " ") {
			asked.Send(chatmodel.Text(token))
			time.Sleep(20 * time.Millisecond)
		}
		asked.Send(chatmodel.Finish("stop"), chatmodel.Done)
		times = append(times, speaker.Arrival(awaitSound(b, speaker, quiet)).Sub(began))
		desktop.Await(b, "the end of the reply", func() bool {
			_, last := speaker.Sound(quiet)
			return time.Since(speaker.Arrival(last)) > time.Second
		})
	}
	times[1:].Require(b, "first-token-to-sound", 700*time.Millisecond) // the first turn loads the voice
}
