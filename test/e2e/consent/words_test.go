package consent_test

import (
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
)

func TestWhatSoundsLikeACommandReachesTheAgent(t *testing.T) {
	u := typing(t)
	var sent []string
	for _, request := range []string{"Prepare the pull request. But don't submit it.", "不要提交", "Fill in the form. Submit.", "No, undo that."} {
		u.Forget()
		u.say(request)
		must.Equal(t, u.Status().Draft.Text, request)
		u.say("Send it.")
		u.AwaitNotice(notices.AgentDone)
		sent = append(sent, request)
		u.has("", sent...)
	}
}

func TestARequestAndItsCommandInOneBreathGoAfterTheCountdown(t *testing.T) {
	u := typing(t)
	for _, request := range []string{"Add a test.", "Yes, go ahead."} {
		u.Forget()
		u.say(request + " Send it.")
		u.AwaitNotice(notices.AgentDone)
		must.Equal(t, u.History()[1].Send, protocol.Send{
			State: protocol.SendCountdown, Text: request, Since: u.History()[1].Send.Since, Until: u.History()[1].Send.Until,
		})
	}
	u.has("", "Add a test.", "Yes, go ahead.")
}

func TestGoAheadAsksAndAClosingRemarkStaysOut(t *testing.T) {
	u := typing(t)
	u.say(task, "Ship it.")
	must.Equal(t, u.awaitSend(protocol.SendAsking).Send.Text, task)
	u.say("That's everything. Send it.")
	u.has("", task)
	must.Equal(t, u.Status().Transcript.Command, "That's everything. Send it.")
}

func TestYesAnswersAYesOrNoQuestion(t *testing.T) {
	u := typing(t)
	u.asks("Yes", "No")
	u.say("Yes.")
	u.awaitAnswer("Yes")
	u.has("", task)
}

func TestAConditionOnAnAnswerIsKept(t *testing.T) {
	const said = "SQLite but keep the existing data"
	u := typing(t)
	u.asks("SQLite", "Postgres")
	u.say(said, "yes")
	u.awaitAnswer("SQLite")
	u.has(said, task)
}

func TestASendPhraseCannotBeAWordThatPeopleSayAnyway(t *testing.T) {
	u := typing(t)
	for _, phrases := range []string{"Okay, go ahead", "wait", "off it goes; yes"} {
		_, code := u.Try("config", "set", "send_phrases", phrases)
		must.Equal(t, code, notices.SettingInvalid)
	}
	u.Set("send_phrases", "off it goes")
	u.say(task, "Off it goes.")
	u.has("", task)
}

func TestAFullDraftKeepsEveryTurn(t *testing.T) {
	u := typing(t)
	u.Run("draft", "set", strings.Repeat("x", 24_000))
	for _, turn := range []string{"First thought.", "Second thought."} {
		_, code := u.Try("say", turn)
		must.Equal(t, code, notices.DraftTooLong)
	}
	u.Run("draft", "set", task)
	u.has(task + " First thought. Second thought.")
}
