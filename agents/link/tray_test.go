package link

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
	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

// program is the other end of a tray's stream, played line by line on a fake clock.
type program struct {
	t         *testing.T
	conn      net.Conn
	requests  chan Request
	sessions  []agents.Session
	terminals *Terminals
	seen      agents.State
	notices   []notices.Code
}

const greeting = `{"version":1,"program":"test","process":7}`

func withProgram(t *testing.T, firstLine string, test func(*testing.T, *program)) {
	synctest.Test(t, func(t *testing.T) {
		ours, theirs := net.Pipe()
		p := &program{t: t, conn: ours, requests: make(chan Request, 1), terminals: &Terminals{Changed: func() {}}}
		go Tray{
			Attach:    func(s agents.Session) { p.sessions = append(p.sessions, s) },
			Notify:    func(err error) { p.notices = append(p.notices, notices.CodeOf(err)) },
			Terminals: p.terminals,
		}.Serve(t.Context(), theirs)
		go func() {
			for lines := json.NewDecoder(ours); ; {
				var request Request
				if lines.Decode(&request) != nil {
					return
				}
				select {
				case p.requests <- request:
				case <-t.Context().Done():
				}
			}
		}()
		p.say("%s", firstLine)
		test(t, p)
	})
}

func (p *program) say(format string, args ...any) {
	_, err := fmt.Fprintf(p.conn, format+"\n", args...)
	must.Equal(p.t, err, nil)
	synctest.Wait()
}

// report sends a session's state, and checks the kinds of the events that it causes.
func (p *program) report(fields string, want ...agents.Kind) []agents.Event {
	p.t.Helper()
	p.say(`{"conversation":"a","session":{"info":{"id":"s"},%s}}`, fields)
	now := <-p.sessions[0].States()
	events := agents.Changes(p.seen, now)
	p.seen = now
	var kinds []agents.Kind
	for _, event := range events {
		kinds = append(kinds, event.Kind)
	}
	must.Equal(p.t, kinds, want)
	return events
}

func inBackground(work func() error) <-chan error {
	result := make(chan error, 1)
	go func() { result <- work() }()
	synctest.Wait()
	return result
}

func (p *program) submit() <-chan error {
	return inBackground(func() error { return p.sessions[0].Submit(p.t.Context(), "hello") })
}

// take tells the program's clock, and returns the request that follows.
func (p *program) take() Request {
	asked := <-p.requests
	must.Equal(p.t, asked.Op, Clock)
	p.say(`{"reply_to":%d,"clock":5000}`, asked.ID)
	return <-p.requests
}

const (
	finished = `"turns":[{"number":1,"ending":"turn_completed","text":"Old."}]`
	asking   = `"turns":[{"number":2}],"requests":[{"id":"per","text":"edit"},` +
		`{"id":"que","question":{"parts":[{"text":"Which?","options":["Red","Blue"]}]}}]`
)

func TestASessionFromItsFirstStateToItsEnd(t *testing.T) {
	withProgram(t, greeting, func(t *testing.T, p *program) {
		p.report(finished) // history is not news
		must.Equal(t, p.sessions[0].(agents.Placed).Processes(), []int{7})
		p.report(asking, agents.TurnStarted, agents.UserInputRequired, agents.UserInputRequired)
		p.report(asking)
		p.report(`"turns":[{"number":2,"ending":"exploded"}]`, agents.UserInputResolved, agents.UserInputResolved, agents.TurnInterrupted)
		_ = p.conn.Close()
		_, open := <-p.sessions[0].States()
		must.Equal(t, open, false)
		must.Code(t, <-p.submit(), notices.AgentGone)
	})
}

func TestOnlyAnOfferedLabelOfAQuestionLeaves(t *testing.T) {
	withProgram(t, greeting, func(t *testing.T, p *program) {
		p.report(asking, agents.TurnStarted, agents.UserInputRequired, agents.UserInputRequired)
		answer := func(id, label string) <-chan error {
			return inBackground(func() error { return p.sessions[0].Answer(t.Context(), id, [][]string{{label}}) })
		}
		must.Code(t, <-answer("per", "once"), notices.QuestionGone)
		must.Code(t, <-answer("que", "Green"), notices.AnswerInvalid)
		answered := answer("que", "Blue")
		must.Equal(t, p.take(), Request{ID: 2, Op: Answer, Deadline: 35_000, Session: "s", Conversation: "a", Question: "que", Labels: [][]string{{"Blue"}}})
		p.say(`{"reply_to":2}`)
		must.Code(t, <-answered, "")
	})
}

func TestAnApprovalInTheShapeOfAQuestion(t *testing.T) {
	withProgram(t, greeting, func(t *testing.T, p *program) {
		asked := p.report(`"requests":[{"id":"que","question":{"parts":[{"text":"Which?","options":["Red"]},`+
			`{"text":"Push?","header":"Permission","options":["Yes","No"]}]}}]`, agents.UserInputRequired)[0]
		must.Equal(t, asked, agents.Event{Kind: agents.UserInputRequired, Request: "que", Text: "Push?"})
		must.Code(t, p.sessions[0].Answer(t.Context(), "que", [][]string{{"Red"}, {"Yes"}}), notices.QuestionGone)
	})
}

func TestSubmitSaysOnlyWhatTheProgramKnows(t *testing.T) {
	for reply, want := range map[string]notices.Code{
		`{"reply_to":2}`: "",
		`{"reply_to":2,"error":{"code":"AGENT_BUSY"}}`: notices.AgentBusy,
		`{"reply_to":2,"error":{"code":"SENT"}}`:       notices.SendUnknown,
		`{"reply_to":2,"clock":"noon"}`:                notices.SendUnknown,
		`{"reply_to":1}`:                               notices.SendUnknown,
	} {
		withProgram(t, greeting, func(t *testing.T, p *program) {
			p.report(finished)
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			sent := inBackground(func() error { return p.sessions[0].Submit(ctx, "hello") })
			p.take()
			p.say("%s", reply)
			must.Code(t, <-sent, want)
		})
	}
}

func TestTheDeadlineIsWhatIsLeftOnTheProgramsOwnClock(t *testing.T) {
	withProgram(t, greeting, func(t *testing.T, p *program) {
		p.report(finished)
		p.submit()
		time.Sleep(agents.HandOverLimit - time.Second)
		must.Equal(t, p.take().Deadline, 6000)
	})
}

func TestAStalledProgramIsNotGivenThePrompt(t *testing.T) {
	withProgram(t, greeting, func(t *testing.T, p *program) {
		p.report(finished)
		sent := p.submit()
		time.Sleep(agents.HandOverLimit + time.Second)
		p.say(`{"reply_to":%d,"clock":5000}`, (<-p.requests).ID)
		must.Code(t, <-sent, notices.SendFailed)
		must.Equal(t, len(p.requests), 0)

		for range 2 * maxUnsent { // it reads no more
			sent = p.submit()
		}
		must.Code(t, <-sent, notices.SendFailed)
	})
}

func TestALateAcknowledgementSettlesItsOwnSend(t *testing.T) {
	withProgram(t, greeting, func(t *testing.T, p *program) {
		p.report(finished)
		first, request := p.submit(), p.take()
		time.Sleep(time.Hour)
		second, _ := p.submit(), p.take()
		p.say(`{"reply_to":%d}`, request.ID)
		must.Code(t, <-first, "")
		must.Equal(t, len(second), 0)
		for range maxPending { // sends that are never acknowledged do not stop later ones
			p.submit()
			p.take()
		}
		must.Code(t, <-second, notices.SendUnknown)
	})
}

func TestAnUnrecognisedAgentIsCopyOnly(t *testing.T) {
	for _, line := range []string{`{"session":{"info":{"id":"s"},"turns":"yes"}}`, `{"session":{"info":{"id":"s"}},"unrecognised":true}`} {
		withProgram(t, greeting, func(t *testing.T, p *program) {
			p.report(`"turns":[{"number":1}]`, agents.TurnStarted)
			p.say("%s", line)
			p.say("%s", line)
			must.Equal(t, (<-p.sessions[0].States()).Working(), false)
			p.report(`"turns":[{"number":1}]`)
			must.Equal(t, <-p.submit(), agents.ErrCopyOnly)
			must.Equal(t, p.notices, []notices.Code{notices.AgentUnrecognised})
		})
	}
}

func TestAnotherVersionIsToldOfOnceAndLeftAlone(t *testing.T) {
	for _, firstLine := range []string{`{"version":2,"program":"test"}`, `{"protocol":1}`, "Welcome!"} {
		withProgram(t, firstLine, func(t *testing.T, p *program) {
			time.Sleep(time.Hour)
			p.say(`{"session":{"info":{"id":"s"}}}`) // which fails if the tray has hung up
			must.Equal(t, p.notices, []notices.Code{notices.LinkOutdated})
			must.Equal(t, len(p.sessions)+len(p.requests), 0)
		})
	}
}

func TestWhatAProgramReportsIsBounded(t *testing.T) {
	withProgram(t, greeting, func(t *testing.T, p *program) {
		const line = `{"session":{"info":{"id":"s"}}}`
		p.say("%s", line+strings.Repeat(" ", maxMessage-len(line)))
		must.Equal(t, len(p.sessions), 0)
		p.say("%s", line+strings.Repeat(" ", maxMessage-len(line)-1))
		must.Equal(t, len(p.sessions), 1)

		p.say(`{"session":{"info":{"id":"s"},"turns":[%s{"number":1}],"requests":[%s{}]}}`, strings.Repeat(`{"number":1},`, 100), strings.Repeat("{},", 100))
		state := <-p.sessions[0].States()
		must.Equal(t, []int{len(state.Turns), len(state.Requests)}, []int{agents.KeptTurns, maxRequests})
		for i := range MaxSessions {
			p.say(`{"session":{"info":{"id":"%d"}}}`, i)
		}
		must.Equal(t, len(p.sessions), MaxSessions)
	})
}

func TestATerminalTakesKeysUntilItStalls(t *testing.T) {
	withProgram(t, greeting, func(t *testing.T, p *program) {
		p.say(`{"focus":%d}`, FocusIn)
		must.Equal(t, p.terminals.Focus(7), FocusIn)
		press := func() error { return p.terminals.Terminal(7).Press(t.Context(), "x") }
		pressed := inBackground(press)
		must.Equal(t, p.take(), Request{ID: 2, Op: Press, Deadline: 7000, Text: "x"})
		p.say(`{"reply_to":2}`)
		must.Equal(t, <-pressed, nil)

		must.Equal(t, press(), errNotCarriedOut)
		synctest.Wait()
		must.Equal(t, p.terminals.Terminal(7), nil)
	})
}

// FuzzServe checks that every session ends with its stream, in a state that keeps the rules, whatever is reported.
func FuzzServe(f *testing.F) {
	f.Add(`{"session":{` + asking + "}}\n" + `{"session":{"turns":[{"number":2,"ending":"x"}]}}` + "\n" + `{"reply_to":1,"error":"x"}` + "\n" + `{"focus":1}`)
	f.Fuzz(func(t *testing.T, lines string) {
		var sessions []agents.Session
		stream := struct {
			io.ReadCloser
			io.Writer
		}{io.NopCloser(strings.NewReader(greeting + "\n" + lines + "\n")), io.Discard}
		tray := Tray{Attach: func(s agents.Session) { sessions = append(sessions, s) }, Notify: func(error) {}, Terminals: &Terminals{Changed: func() {}}}
		tray.Serve(t.Context(), stream)
		must.Equal(t, tray.Terminals.Terminal(7), nil)
		for _, session := range sessions {
			for state := range session.States() {
				for _, turn := range state.Turns {
					must.Equal(t, turn.Ending == "" || turn.Ending.EndsTurn(), true)
				}
			}
		}
	})
}

func TestOnlyAStopOrACommandThatTheSessionOffersLeaves(t *testing.T) {
	withProgram(t, greeting, func(t *testing.T, p *program) {
		p.report(finished)
		session := p.sessions[0]
		must.Code(t, session.Stop(t.Context()), notices.AgentCannot)

		p.say(`{"conversation":"a","session":{"info":{"id":"s","stops":true},"commands":["compact"]}}`)
		stopped := inBackground(func() error { return session.Stop(t.Context()) })
		must.Equal(t, p.take(), Request{ID: 2, Op: "stop", Deadline: 35_000, Session: "s", Conversation: "a"})
		p.say(`{"reply_to":2,"error":{"code":"NOTHING_TO_STOP"}}`)
		must.Code(t, <-stopped, notices.NothingToStop)

		must.Code(t, session.Command(t.Context(), "permissions"), notices.AgentCannot)
		ran := inBackground(func() error { return session.Command(t.Context(), "compact") })
		must.Equal(t, p.take(), Request{ID: 4, Op: "command", Deadline: 35_000, Session: "s", Conversation: "a", Text: "compact"})
		p.say(`{"reply_to":4,"error":{"code":"AGENT_CANNOT"}}`)
		must.Code(t, <-ran, notices.AgentCannot)
	})
}
