package tracker

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"earshot/agents"
	"earshot/agents/link"
	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

// bench is a tracker with one session, "s", and a record of its outputs.
type bench struct {
	*Tracker
	toAgent  []string
	live     map[string]*agents.State
	eventsOf map[string][]agents.Event
	session  string
	events   []agents.Event
	reply    notices.Code
}

func newBench() *bench {
	b := &bench{live: map[string]*agents.State{}, eventsOf: map[string][]agents.Event{}}
	b.Tracker = New("agent", Outputs{
		Editor: func([]byte) {},
		Agent:  func(line []byte) { b.toAgent = append(b.toAgent, string(line)) },
		Tray: func(r link.Report) {
			id := r.Session.Info.ID
			was, known := b.live[id]
			if !known {
				b.session = id
			}
			if r.Gone {
				delete(b.live, id)
				return
			}
			b.live[id] = r.Session
			events := agents.Changes(*cmp.Or(was, &agents.State{}), *r.Session)
			b.events, b.eventsOf[id] = append(b.events, events...), append(b.eventsOf[id], events...)
		},
	})
	b.editor(`{"id":0,"method":"initialize"}`)
	b.agent(`{"id":0,"result":{"protocolVersion":1}}`)
	b.open("s")
	return b
}

func (b *bench) editor(format string, args ...any) { b.FromEditor(fmt.Appendf(nil, format, args...)) }
func (b *bench) agent(format string, args ...any)  { b.FromAgent(fmt.Appendf(nil, format, args...)) }

// fromTray makes a request of the newest session.
func (b *bench) fromTray(request link.Request) {
	request.Session = b.session
	b.FromTray(request, func(reply link.Report) {
		if reply.Error != nil {
			b.reply = reply.Error.Code
		}
	})
}

func (b *bench) open(id string) {
	b.editor(`{"id":"a/b","method":"session/new"}`)
	b.agent(`{"id":"a\/b","result":{"sessionId":%q}}`, id)
}

func (b *bench) prompt(id int) {
	b.editor(`{"id":%d,"method":"session/prompt","params":{"sessionId":"s"}}`, id)
}

func (b *bench) say(session, text string) {
	b.agent(`{"method":"session/update","params":{"sessionId":%q,"update":{"sessionUpdate":"agent_message_chunk","content":{"text":%q}}}}`, session, text)
}

func (b *bench) ask(extra string) (questionID string) {
	b.agent(`{"id":7,"method":"elicitation/create","params":{"sessionId":"s","requestedSchema":{"properties":{"q":{"enum":["Yes"]}}}%s}}`, extra)
	return b.events[len(b.events)-1].Request
}

func (b *bench) answer(questionID string) {
	b.fromTray(link.Request{Op: link.Answer, Question: questionID, Labels: [][]string{{"Yes"}}})
}

func (b *bench) want(t *testing.T, story string) {
	t.Helper()
	var got []string
	for _, event := range b.events {
		got = append(got, strings.TrimSuffix(string(event.Kind)+":"+event.Text, ":"))
	}
	if strings.Join(got, " ") != story {
		t.Errorf("got %q, want %q", got, story)
	}
}

func TestLoadReplaysNothing(t *testing.T) {
	for id, wantLive := range map[string]int{"s": 1, "earlier": 2} {
		b := newBench()
		b.editor(`{"id":1,"method":"session/load","params":{"sessionId":%q}}`, id)
		b.say(id, "history")
		b.agent(`{"method":"session/update","params":{"sessionId":%q,"update":{"sessionUpdate":"plan","entries":[{"status":"pending"}]}}}`, id)
		if id == "s" {
			b.fromTray(link.Request{Op: link.Submit, Text: "x"})
			if b.reply != notices.AgentBusy {
				t.Errorf("a send during the load gave %q", b.reply)
			}
		}
		b.agent(`{"id":1,"result":null}`)
		b.want(t, "")
		if len(b.live) != wantLive {
			t.Errorf("loading %s left %d sessions", id, len(b.live))
		}
	}
}

func TestOverlappingPromptsAreOneTurnWithoutItsSubagents(t *testing.T) {
	b := newBench()
	b.prompt(1)
	b.prompt(2)
	b.agent(`{"id":1,"result":{"stopReason":"cancelled"}}`)
	b.say("s", "mine")
	b.say("child", "not mine")
	b.agent(`{"id":2,"result":{"stopReason":"end_turn"}}`)
	b.prompt(3)
	b.agent(`{"id":3,"result":{"stopReason":"max_tokens"}}`)
	b.want(t, "turn_started turn_completed:mine turn_started turn_failed:max tokens")
}

func TestAnUnknownOpIsNotCarriedOut(t *testing.T) {
	b := newBench()
	before := len(b.toAgent)
	b.fromTray(link.Request{Op: link.Paste, Text: "hello"})
	must.Equal(t, b.reply, notices.AgentCannot)
	must.Equal(t, len(b.toAgent), before)
}

func TestAPermissionBetweenTurnsIsOpenedAndClosed(t *testing.T) {
	b := newBench()
	b.agent(`{"id":8,"method":"session/request_permission","params":{"sessionId":"s"}}`)
	b.editor(`{"id":8,"result":{}}`)
	b.want(t, "user_input_required user_input_resolved")
}

func TestEditorsLateReplyIsDropped(t *testing.T) {
	b := newBench()
	b.answer(b.ask(""))
	sent := len(b.toAgent)
	b.editor(`{"id":7,"result":{"action":"decline"}}`)
	if len(b.toAgent) != sent || !strings.Contains(b.toAgent[sent-1], `"id":7,"result":{"action":"accept","content":{"q":"Yes"}}`) {
		t.Errorf("the agent got %q", b.toAgent)
	}
}

func TestQuestionsThatAreNotOursToAnswer(t *testing.T) {
	for name, c := range map[string]struct{ extra, fromEditor, fromAgent string }{
		"an approval in the shape of a form": {extra: `,"_meta":{"codex_approval_kind":"mcp_tool_call"}`},
		"answered in the editor":             {fromEditor: `{"id":7,"result":{"action":"decline"}}`},
		"taken back":                         {fromAgent: `{"method":"$/cancel_request","params":{"requestId":7}}`},
		"outlived its turn":                  {fromAgent: `{"id":1,"result":{"stopReason":"cancelled"}}`},
	} {
		b := newBench()
		b.prompt(1)
		id := b.ask(c.extra)
		b.editor("%s", c.fromEditor)
		b.agent("%s", c.fromAgent)
		sent := len(b.toAgent)
		b.answer(id)
		if b.reply != notices.QuestionGone || len(b.toAgent) != sent {
			t.Errorf("%s: got %q, and the agent %q", name, b.reply, b.toAgent[sent:])
		}
	}
}

func TestLongMessageKeepsBothEnds(t *testing.T) {
	b := newBench()
	b.prompt(1)
	b.say("s", "Start")
	for range 100 {
		b.say("s", strings.Repeat("好", 1000))
	}
	b.say("s", "End?")
	b.agent(`{"id":1,"result":{"stopReason":"end_turn"}}`)
	text := b.events[1].Text
	if len(text) > maxMessage || !utf8.ValidString(text) || !strings.HasPrefix(text, "Start") || !strings.HasSuffix(text, "End?") {
		t.Errorf("kept %d bytes", len(text))
	}
}

func TestIdleSessionsMakeWay(t *testing.T) {
	b := newBench()
	working := b.session
	b.prompt(1)
	for i := range 2 * maxSessions {
		b.open(fmt.Sprint(i))
	}
	if len(b.live) != maxSessions || b.live[working] == nil || b.live[b.session] == nil {
		t.Errorf("%d sessions live; the working one: %v", len(b.live), b.live[working])
	}
}

func TestWhatATurnHoldsIsBounded(t *testing.T) {
	b := newBench()
	b.fromTray(link.Request{Op: link.Submit, Text: "Ours."})
	sent := len(b.toAgent)
	for i := range maxHeld {
		b.prompt(100 + i)
	}
	must.Equal(t, len(b.toAgent), sent)
	b.prompt(99)
	must.Equal(t, len(b.toAgent), sent+maxHeld+1)

	for i := range maxAwaited + 1 { // the editor never replies to any that is withdrawn
		b.agent(`{"id":%d,"method":"elicitation/create","params":{"sessionId":"s","requestedSchema":{"properties":{"q":{"enum":["Yes"]}}}}}`, i)
		b.answer(b.events[len(b.events)-1].Request)
	}
	must.Equal(t, len(b.withdrawn), 1)
	for range maxOpen + 1 {
		b.ask("")
	}
	must.Equal(t, len(b.sessions[0].open), maxOpen)
}
