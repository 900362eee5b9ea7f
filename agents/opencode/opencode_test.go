package opencode_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"earshot/agents"
	"earshot/agents/opencode"
	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

// plugin is the other end of a stream. Use it inside synctest.
type plugin struct {
	t       *testing.T
	conn    net.Conn
	session agents.Session
	notices []notices.Code
}

func connect(t *testing.T) *plugin {
	ours, theirs := net.Pipe()
	p := &plugin{t: t, conn: ours}
	go opencode.Serve(t.Context(), theirs, func(s agents.Session) { p.session = s }, func(err error) { p.notices = append(p.notices, notices.CodeOf(err)) })
	return p
}

func (p *plugin) say(line string) {
	fmt.Fprintln(p.conn, line)
	synctest.Wait()
}

// report sends a state, and checks the kinds of the events that it causes.
func (p *plugin) report(fields string, want ...agents.Kind) (events []agents.Event) {
	p.t.Helper()
	p.say(`{"protocol":1,"pid":7,"state":{` + fields + `}}`)
	var kinds []agents.Kind
	for len(p.session.Events()) > 0 {
		event := <-p.session.Events()
		events, kinds = append(events, event), append(kinds, event.Kind)
	}
	must.Equal(p.t, kinds, want)
	return events
}

const (
	asking = `"conversation":"a","busy":true,"approvals":[{"id":"per","text":"edit"}],` +
		`"questions":[{"id":"que","parts":[{"text":"Which?","options":["Red","Blue"]}]}]`
	finished = `"conversation":"a","ending":{"kind":"turn_completed","text":"Done."}`
)

func TestStatesBecomeEvents(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := connect(t)
		p.report(finished) // history is not news
		must.Equal(t, p.session.(agents.Placed).Processes(), []int{7})
		p.report(asking, agents.TurnStarted, agents.UserInputRequired, agents.UserInputRequired)
		p.report(asking)
		p.report(`"conversation":"a","busy":true,"plan":[{"text":"x","status":"pending"}]`, agents.PlanUpdated, agents.UserInputResolved, agents.UserInputResolved)
		must.Equal(t, p.report(finished, agents.TurnCompleted)[0].Text, "Done.")
		p.report(finished)

		p.report(`"conversation":"a","busy":true`, agents.TurnStarted)
		p.report(`"conversation":"b","ending":{"kind":"turn_completed"}`, agents.TurnInterrupted)
		_ = p.conn.Close()
		_, open := <-p.session.Events()
		must.Equal(t, open, false)
		must.Code(t, p.session.Submit(t.Context(), "late"), notices.AgentGone)
	})
}

func TestOnlyAnOfferedLabelOfAQuestionLeaves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := connect(t)
		p.report(asking, agents.TurnStarted, agents.UserInputRequired, agents.UserInputRequired)
		must.Code(t, p.session.Answer(t.Context(), "per", [][]string{{"once"}}), notices.QuestionGone)
		for _, labels := range [][][]string{nil, {{}}, {{"Green"}}, {{"Red", "Blue"}}, {{"Red"}, {"Red"}}} {
			must.Code(t, p.session.Answer(t.Context(), "que", labels), notices.AnswerInvalid)
		}
		go func() {
			var first json.RawMessage
			_ = json.NewDecoder(p.conn).Decode(&first)
			if strings.HasPrefix(string(first), `{"id":1,"conversation":"a","question":"que","labels":[["Blue"]],`) {
				fmt.Fprintln(p.conn, `{"reply_to":1}`)
			}
		}()
		must.Code(t, p.session.Answer(t.Context(), "que", [][]string{{"Blue"}}), "")
	})
}

func TestSubmitSaysOnlyWhatThePluginKnows(t *testing.T) {
	for reply, want := range map[string]notices.Code{
		`{"reply_to":1}`: "", `{"reply_to":1,"code":"AGENT_BUSY"}`: notices.AgentBusy, `{"reply_to":1,"code":"SENT"}`: notices.SendUnknown, `{"reply_to":2}`: notices.SendUnknown,
	} {
		synctest.Test(t, func(t *testing.T) {
			p := connect(t)
			p.report(finished)
			go func() {
				_ = json.NewDecoder(p.conn).Decode(new(struct{}))
				fmt.Fprintln(p.conn, reply)
			}()
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			must.Code(t, p.session.Submit(ctx, "hello"), want)
		})
	}
}

func TestALateAcknowledgementSettlesItsOwnSend(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := connect(t)
		p.report(finished)
		send := func() <-chan error {
			result := make(chan error, 1)
			go func() {
				result <- p.session.Submit(t.Context(), "hello")
			}()
			var command struct{ Deadline time.Time }
			must.Equal(t, json.NewDecoder(p.conn).Decode(&command), nil)
			must.Equal(t, time.Until(command.Deadline), agents.HandOverLimit)
			return result
		}
		first := send()
		time.Sleep(time.Hour)
		second := send()
		p.say(`{"reply_to":1}`)
		must.Code(t, <-first, "")
		must.Equal(t, len(second), 0)
		for len(second) == 0 { // sends that are never acknowledged do not stop later ones
			send()
			synctest.Wait()
		}
		must.Code(t, <-second, notices.SendUnknown)
	})
}

func TestAnApprovalInTheShapeOfAQuestion(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := connect(t)
		asked := p.report(`"busy":true,"questions":[{"id":"que","parts":[{"text":"Which?","options":["Red"]},`+
			`{"text":"Push?","header":"Permission","options":["Yes","No"]}]}]`, agents.TurnStarted, agents.UserInputRequired)[1]
		must.Equal(t, asked, agents.Event{ID: "que", Kind: agents.UserInputRequired, Text: "Push?"})
		must.Code(t, p.session.Answer(t.Context(), "que", [][]string{{"Red"}, {"Yes"}}), notices.QuestionGone)
	})
}

func TestANewTurnWhileOnlyASubAgentWorks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := connect(t)
		p.report(`"busy":true`, agents.TurnStarted)
		p.report(`"busy":true,"background":true`)
		p.report(`"busy":true`, agents.TurnStarted)
	})
}

func TestAnotherVersionIsCopyOnly(t *testing.T) {
	for _, line := range []string{`{"protocol":2,"state":{"busy":true}}`, `{"protocol":1,"state":{"busy":"yes"}}`, `{"protocol":1,"state":{"unrecognised":true}}`} {
		synctest.Test(t, func(t *testing.T) {
			p := connect(t)
			p.say(line)
			p.say(line)
			must.Equal(t, p.session.Info().CopyOnly, true)
			must.Equal(t, p.notices, []notices.Code{notices.AgentUnrecognised})
		})
	}
}

// FuzzServe checks that turns begin and end in step, whatever is reported.
func FuzzServe(f *testing.F) {
	f.Add(`{"protocol":1,"state":{` + asking + "}}\n" + `{"protocol":1,"state":{` + finished + "}}\n" + `{"reply_to":1,"code":"x"}`)
	f.Fuzz(func(t *testing.T, lines string) {
		var sessions []agents.Session
		stream := struct {
			io.ReadCloser
			io.Writer
		}{io.NopCloser(strings.NewReader(lines)), io.Discard}
		opencode.Serve(t.Context(), stream, func(s agents.Session) { sessions = append(sessions, s) }, func(error) {})
		if len(sessions) == 0 || len(sessions[0].Events()) == cap(sessions[0].Events()) {
			return
		}
		must.Equal(t, len(sessions), 1)
		working, mayRestart := false, strings.Contains(strings.ToLower(lines), "background")
		for event := range sessions[0].Events() {
			switch event.Kind {
			case agents.InfoChanged:
			case agents.TurnStarted, agents.TurnCompleted, agents.TurnFailed, agents.TurnInterrupted:
				working = !working || (mayRestart && event.Kind == agents.TurnStarted)
				must.Equal(t, working, event.Kind == agents.TurnStarted)
			default:
				must.Equal(t, working, true)
			}
		}
	})
}
