package codex

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"earshot/agents"
	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

var (
	approval = strings.Replace(notification("item/fileChange/requestApproval", 2, `"reason":"Write?"`), "{", `{"id":8,`, 1)
	question = strings.Replace(notification("item/tool/requestUserInput", 2,
		`"questions":[{"id":"q","question":"Which?","options":[{"label":"Red"},{"label":"Blue"}]}]`), "{", `{"id":9,`, 1)
	completed = `"turn":{"status":"completed","items":[{"type":"agentMessage","text":"All done."}]}`
)

func TestQuestionsAreAnsweredAndApprovalsNever(t *testing.T) {
	r := running(t)
	r.work()
	for _, request := range []string{approval, question, question} {
		r.receive([]byte(request))
	}
	events := r.want(agents.TurnStarted, agents.UserInputRequired, agents.UserInputRequired)
	answer := func(id, label string) <-chan error {
		return r.request(func(s agents.Session) error { return s.Answer(t.Context(), id, [][]string{{label}}) })
	}
	must.Code(t, <-answer(events[1].Request, "accept"), notices.QuestionGone)
	must.Code(t, <-answer(events[2].Request, " "), notices.AnswerInvalid)
	must.Code(t, <-r.offer(), notices.AgentBusy)

	answered := answer(events[2].Request, "Blue")
	must.Code(t, <-answer(events[2].Request, "Red"), notices.QuestionGone)
	r.tell("serverRequest/resolved", 2, `"requestId":9`)
	must.Code(t, <-answered, "")
	r.want(agents.UserInputResolved)
	responses, _ := json.Marshal(r.responses)
	must.Equal(t, string(responses), `[{"id":9,"result":{"answers":{"q":{"answers":["Blue"]}}}}]`)
}

func TestSubmitSaysOnlyWhatTheDaemonKnows(t *testing.T) {
	for reply, want := range map[string]notices.Code{
		`"result":{"turn":{"id":"t"}}`:           "",
		`"result":{}`:                            notices.SendUnknown,
		`"error":{"code":-32001,"message":"no"}`: notices.SendFailed,
	} {
		r := running(t)
		sent := r.prompt()
		r.reply("turn/start", reply)
		must.Code(t, <-sent, want)
	}
	r := running(t)
	sent := r.prompt()
	r.close()
	must.Code(t, <-sent, notices.SendUnknown)
}

func TestALateAcknowledgementSettlesItsOwnSend(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := running(t)
		first := r.prompt()
		time.Sleep(time.Hour)
		second := r.prompt()
		r.reply("turn/start", `"result":{"turn":{"id":"t"}}`)
		must.Code(t, <-first, "")
		synctest.Wait()
		must.Equal(t, len(second), 0)
		r.close()
		must.Code(t, <-second, notices.SendUnknown)
	})
}

func TestAStalledDaemonIsNotGivenThePrompt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := running(t)
		sent := r.offer()
		time.Sleep(agents.HandOverLimit + time.Second)
		r.reply("thread/loaded/list", `"result":{}`)
		must.Code(t, <-sent, notices.SendFailed)
		must.Equal(t, len(r.unanswered), 0)
	})
}

func TestAnApprovalInTheShapeOfAQuestion(t *testing.T) {
	r := running(t)
	r.work()
	r.receive([]byte(strings.NewReplacer(`"q"`, `"mcp_tool_call_approval_1"`, "Red", "Yes", "Blue", "No").Replace(question)))
	asked := r.want(agents.TurnStarted, agents.UserInputRequired)[1]
	must.Equal(t, asked, agents.Event{Request: asked.Request, Kind: agents.UserInputRequired, Text: "Which?"})
	must.Code(t, <-r.request(func(s agents.Session) error { return s.Answer(t.Context(), asked.Request, [][]string{{"Yes"}}) }), notices.QuestionGone)
	must.Equal(t, len(r.responses), 0)
}

func TestASubAgentsApprovalOutlastsItsParentsTurn(t *testing.T) {
	for ending, want := range map[string][]agents.Kind{"completed": nil, "interrupted": {agents.UserInputResolved, agents.TurnInterrupted, agents.UserInputRequired}} {
		r := running(t)
		r.work()
		r.started(3, "/a", `,"status":{"type":"active","activeFlags":["waitingOnApproval"]},"parentThreadId":"`+id(2)+`"`)
		asked := r.want(agents.TurnStarted, agents.UserInputRequired)
		r.status(2, "idle")
		r.tell("turn/completed", 2, `"turn":{"status":"`+ending+`"}`)
		asked = append(asked, r.want(want...)...)
		r.status(3, "active")
		must.Equal(t, r.want(agents.UserInputResolved)[0].Request, asked[len(asked)-1].Request)
	}
}

func TestATurnThatEndsBeforeWeSubscribe(t *testing.T) {
	for _, resumed := range []string{`"result":{"thread":{"status":{"type":"idle"}}}`, `"error":{"message":"no rollout"}`} {
		r := running(t)
		r.status(2, "active")
		r.status(2, "idle")
		r.reply("thread/resume", resumed)
		for _, timer := range r.timers {
			timer()
		}
		r.reply("thread/turns/list", `"result":{"data":[`+strings.TrimPrefix(completed, `"turn":`)+`]}`)
		r.tell("turn/completed", 2, completed)
		must.Equal(t, r.want(agents.TurnStarted, agents.TurnCompleted)[1].Text, "All done.")
	}
}

func TestWorkingNeverSticks(t *testing.T) {
	r := running(t)
	r.work()
	r.tell("turn/completed", 2, `"turn":{"id":"first","status":"completed"}`) // ahead of its status
	r.status(2, "idle")
	r.want(agents.TurnStarted, agents.TurnCompleted)

	r.work() // active, but not for a turn
	r.status(2, "idle")
	r.timers[0]()
	r.reply("thread/turns/list", `"result":{"data":[{"id":"first","status":"completed"}]}`)
	r.want(agents.TurnStarted, agents.TurnInterrupted)
}

func TestASubAgentHoldsDoneBackAndMayNeedApproval(t *testing.T) {
	r := running(t)
	r.work()
	r.status(3, "idle")
	r.status(2, "idle")
	r.tell("turn/completed", 2, completed)
	r.reply("thread/unsubscribe", `"result":{}`)
	r.reply("thread/read", `"result":{`+describe(3, "/a", `,"status":{"type":"active"},"parentThreadId":"`+id(2)+`"`)+`}`)
	r.want(agents.TurnStarted)
	r.tell("thread/status/changed", 3, `"status":{"type":"active","activeFlags":["waitingOnApproval"]}`)
	r.want(agents.UserInputRequired)
	r.tell("turn/completed", 3, strings.ReplaceAll(completed, "All", "Child"))
	r.status(3, "idle")
	must.Equal(t, r.want(agents.UserInputResolved, agents.TurnCompleted)[1].Text, "All done.")
}

// FuzzReceive checks that nothing the daemon says makes us respond, or gives two live sessions one id.
func FuzzReceive(f *testing.F) {
	f.Add(strings.Join([]string{
		notification("thread/status/changed", 2, `"status":{"type":"active"}`), `{"id":3,"result":{}}`, approval, question,
		notification("turn/plan/updated", 2, `"plan":[{"step":"a","status":"inProgress"}]`), notification("turn/completed", 2, completed),
		notification("thread/started", 3, describe(3, "/a", `,"parentThreadId":"`+id(3)+`","status":{"type":"active"}`)),
		notification("thread/started", 4, describe(4, "/a", "")), notification("thread/goal/cleared", 2, `"":0`), notification("thread/closed", 2, `"":0`),
	}, "\n"))
	f.Fuzz(func(t *testing.T, lines string) {
		r := running(t)
		for line := range strings.Lines(lines) {
			r.receive([]byte(line))
			ids := map[string]bool{}
			for _, thread := range r.threads {
				if thread.session != nil {
					must.Equal(t, ids[thread.session.Info().ID], false)
					ids[thread.session.Info().ID] = true
				}
			}
		}
		r.close()
		must.Equal(t, len(r.responses), 0)
	})
}

func TestAPromptThatIsNotUnderstoodMakesTheSessionCopyOnly(t *testing.T) {
	r := running(t)
	sent := r.prompt()
	r.reply("turn/start", `"error":{"code":-32600,"message":"Invalid request: missing field"}`)
	must.Equal(t, <-sent, agents.ErrCopyOnly)
	must.Equal(t, r.sessions[0].Info().CopyOnly, true)
	must.Equal(t, r.notices, []notices.Code{notices.AgentUnrecognised})
}

func TestThreadsAndOpenRequestsAreBounded(t *testing.T) {
	r := running(t)
	r.receive([]byte(notification("thread/status/changed", 2, `"status":{"type":"active"}`)))
	for i := range maxOpenRequests + 1 {
		r.receive([]byte(strings.Replace(approval, `"id":8`, `"id":`+strconv.Itoa(100+i), 1)))
	}
	must.Equal(t, len(r.thread(id(2)).open), maxOpenRequests)
	for i := range maxThreads {
		r.add(threadInfo{ID: id(3 + i)})
	}
	must.Equal(t, len(r.threads), maxThreads)
}
