package codex

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"earshot/agents"
	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

func asking(id, title, options string) string {
	return fmt.Sprintf(`"item":{"type":"agentMessage","id":%q,"text":"?","questions":[{"title":%q,"options":[%s]}]}`, id, title, options)
}

func userSays(text string) string {
	quoted, _ := json.Marshal(text)
	return `"item":{"type":"userMessage","content":[{"text":` + string(quoted) + `}]}`
}

func replyTo(id string) string {
	return userSays(asyncQuestion{agents.Request{ID: id, Question: &agents.Question{Parts: make([]agents.Part, 1)}}}.reply([][]string{{"Red"}}))
}

func (r *rig) finishTurn(fields string) {
	r.status(2, "idle")
	r.tell("turn/completed", 2, fields)
}

func (r *rig) wantAsked(want ...string) {
	r.t.Helper()
	var ids []string
	for _, asked := range r.thread(id(2)).session.State().Requests {
		ids = append(ids, asked.ID)
	}
	must.Equal(r.t, ids, want)
}

func TestAsyncQuestionsShowOneAtATimeUntilTheUserSpeaks(t *testing.T) {
	r := running(t)
	r.work()
	for _, id := range []string{"a", "b", "c"} {
		r.tell("item/completed", 2, asking(id, "Which?", `"Red","Blue"`))
	}
	r.wantAsked("a")
	r.tell("item/completed", 2, replyTo("a")) // in the terminal
	r.wantAsked("b")
	r.reply("thread/items/list", `"result":{"data":[{`+asking("a", "Which?", "")+`}]}`) // from before that answer
	r.finishTurn(completed)
	r.wantAsked("b")

	answered := r.request(func(s agents.Session) error { return s.Answer(t.Context(), "b", [][]string{{"Green"}}) })
	r.reply("thread/loaded/list", `"result":{}`)
	r.reply("turn/start", `"result":{"turn":{"id":"t"}}`)
	must.Code(t, <-answered, "")
	r.work()
	r.wantAsked("c")
	r.tell("item/completed", 2, userSays("something else"))
	r.wantAsked()
}

func TestAnAsyncQuestionFromBeforeWeListened(t *testing.T) {
	r := running(t)
	r.work()
	newestFirst := []any{replyTo("answered"), asking("answered", "Which?", ""), asking("open", "Which?", ""), userSays("go"), asking("old", "Which?", "")}
	r.reply("thread/items/list", fmt.Sprintf(`"result":{"data":[{%s},{%s},{%s},{%s},{%s}]}`, newestFirst...))
	must.Equal(t, len(r.thread(id(2)).async), 1)
	r.wantAsked("open")
	r.finishTurn(`"turn":{"status":"interrupted"}`)
	r.wantAsked()
}

func TestAnAsyncQuestionThatAsksForApprovalIsNeverAnswered(t *testing.T) {
	r := running(t)
	r.work()
	r.tell("item/completed", 2, asking("a", "Push to main?", `"Allow","Deny"`))
	must.Equal(t, r.want(agents.TurnStarted, agents.UserInputRequired)[1].Question, nil)
	must.Code(t, <-r.request(func(s agents.Session) error { return s.Answer(t.Context(), "a", [][]string{{"Allow"}}) }), notices.QuestionGone)
	must.Code(t, <-r.offer(), notices.AgentBusy)
	r.finishTurn(completed)
	must.Equal(t, r.want(agents.UserInputResolved, agents.TurnCompleted)[1].Text, "All done.\n\nPush to main?")
}

func TestATurnThatCannotBeSteeredIsBusy(t *testing.T) {
	r := running(t)
	r.work()
	sent := r.prompt()
	r.reply("turn/start", `"error":{"code":-32603,"message":"failed to submit turn input: ActiveTurnNotSteerable { turn_kind: Compact }"}`)
	must.Code(t, <-sent, notices.AgentBusy)
}

func TestAStalledDaemonIsNotToldToStop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := running(t)
		r.work()
		stopped := r.request(func(s agents.Session) error { return s.Stop(t.Context()) })
		time.Sleep(agents.HandOverLimit + time.Second)
		r.reply("thread/loaded/list", `"result":{}`)
		must.Code(t, <-stopped, notices.SendFailed)
		must.Equal(t, slices.ContainsFunc(r.unanswered, func(m outgoing) bool { return m.Method == "turn/interrupt" }), false)
	})
}

func TestAStopThatOnlyReachesASubAgentStillInterrupts(t *testing.T) {
	r := running(t)
	r.work()
	r.started(3, "/a", `,"status":{"type":"active"},"parentThreadId":"`+id(2)+`"`)
	stopped := r.request(func(s agents.Session) error { return s.Stop(t.Context()) })
	r.reply("thread/loaded/list", `"result":{}`)
	r.finishTurn(completed)
	r.reply("turn/interrupt", `"result":{}`)
	r.reply("turn/interrupt", `"result":{}`)
	must.Code(t, <-stopped, "")
	r.want(agents.TurnStarted, agents.TurnInterrupted)
}
