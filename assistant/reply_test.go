package assistant

import (
	"strings"
	"testing"
	"time"

	"earshot/agents"
	"earshot/assistant/consent"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
)

var database = agents.Part{Text: "Which database?", Options: []string{"Postgres", "SQLite"}, Descriptions: []string{"", "Wipes the data"}, FreeText: true}

func TestOwnWordsGoAsTheAnswer(t *testing.T) {
	for name, c := range map[string]struct {
		parts []agents.Part
		turns []string
		want  [][]string
	}{
		"a condition":      {[]agents.Part{database}, []string{"SQLite but keep the data.", "Yes."}, [][]string{{"SQLite but keep the data."}}},
		"no option":        {[]agents.Part{database}, []string{"Use MySQL.", "Send it."}, [][]string{{"Use MySQL."}}},
		"only a label":     {[]agents.Part{colour}, []string{"Blue. Send it.", "Yes."}, [][]string{{"Blue"}}},
		"the part left":    {[]agents.Part{colour, database}, []string{"Red.", "Use MySQL. Send it."}, [][]string{{"Red"}, {"Use MySQL."}}},
		"an open question": {[]agents.Part{{Text: "Name?", FreeText: true}}, []string{"Call it Orca.", "Send it."}, [][]string{{"Call it Orca."}}},
	} {
		t.Run(name, func(t *testing.T) {
			working(t, fakeprovider.Dictation, func(r *rig, a *agent) {
				a.ask(c.parts...)
				for _, turn := range c.turns {
					must.Equal(t, len(a.answers), 0)
					r.hold(turn)
				}
				r.wait(consent.CountdownTime)
				must.Equal(t, a.answers, [][][]string{c.want})
				r.want("", protocol.SendIdle, notices.Answered)
				a.got()
			})
		})
	}
}

func TestAnOlderDraftIsNotTakenForTheAnswerUnasked(t *testing.T) {
	working(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.hold(task)
		a.ask(database)
		must.Equal(t, r.Snapshot().Question.Parts[0].Descriptions, database.Descriptions)
		r.hold("Send it.")
		r.want(task, protocol.SendAsking, notices.SendConfirm)
		must.Equal(t, r.Snapshot().Send.As, protocol.AsAnswer)
		r.hold("Send it afterwards.")
		r.wantQueue(task)
		must.Equal(t, len(a.answers), 0)
	})
}

func TestAnAnswerIsNotSentAsAPromptOnceItsQuestionHasGone(t *testing.T) {
	working(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.ask(database)
		r.hold("Use MySQL. Send it.")
		a.tell(agents.TurnCompleted, "")
		r.wait(time.Minute)
		must.Equal(t, r.Snapshot().Draft.Text, "Use MySQL.")
		a.got()
	})
}

func TestASendNeverWaitsBehindAQuestion(t *testing.T) {
	working(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.ask(agents.Part{Text: "Go on?", Options: []string{"Yes", "No"}})
		r.hold(task + " Send it.")
		r.want(task, protocol.SendIdle, notices.AnswerFirst)
		r.hold("No.") // perhaps to the countdown that the user expected
		must.Equal(t, len(a.answers), 0)
	})
}

func TestAFollowUpDoesNotWaitForAQuestionThatHasOutlivedItsTurn(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.ask(database)
		r.set(task)
		r.do(protocol.Command{Op: protocol.OpDraftSend, Afterwards: true})
		a.got(task)
	})
}

func TestAReplyThatEndsInAQuestionShowsAsOne(t *testing.T) {
	long := strings.Repeat("I moved a helper. ", 40)
	for reply, want := range map[string]string{
		long + "Shall I **delete** `old.go`?":                      "Shall I delete old.go?",
		"Which do you want?\n\n1. Keep it.\n2. Drop it.\n":         "Which do you want?",
		"Done. Want tests too? Let me know.":                       "Want tests too?",
		"改好了。要我提交吗？":                                               "要我提交吗？",
		"Why did it fail? The lock was stale. I have fixed it.":    "",
		"See https://example.com/?q=1 now.":                        "",
		"Fixed:\n```js\nconst a = b ? c : d; // why?\n```":         "",
		"Should it retry?\n\nNo: the caller does. All tests pass.": "",
	} {
		must.Equal(t, closingQuestion(reply), want)
	}
	working(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		must.Equal(t, r.op(protocol.OpReplyShow), notices.ReplyNone)
		a.tell(agents.TurnCompleted, long+"Two tests still fail.")
		must.Contain(t, r.Snapshot().Notice.Text, "Two tests still fail.")
		a.tell(agents.TurnCompleted, long+"Shall I go on?")
		must.Equal(t, r.Snapshot().Notice.Text, "The agent has a question. Shall I go on?")
		r.hold("Yes, go ahead. Send it.")
		r.wait(consent.CountdownTime)
		a.got("Yes, go ahead.")
	})
}
