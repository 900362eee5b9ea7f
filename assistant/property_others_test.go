package assistant

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"pgregory.net/rapid"

	"earshot/agents"
	"earshot/assistant/draft"
	"earshot/internal/mic"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
)

// model is a voice model that may draft well, badly, late or not at all, and may want the draft sent, or gone.
func (w *world) model(t *rapid.T) {
	c := w.latest()
	if c == nil || w.lineOf[c.call].conn.Load() == nil {
		t.Skip("there is no call")
	}
	conn, s := w.lineOf[c.call].conn.Load(), c.session
	emit := func(events ...providers.Event) {
		conn.Emit(events...)
		w.wait(time.Millisecond)
	}
	tool := func(name, arguments string) {
		emit(providers.ToolCalls{Calls: []providers.ToolCall{{ID: w.nextID(), Name: name, Arguments: json.RawMessage(arguments)}}})
	}
	edit := func(text string) string {
		return fmt.Sprintf(`{"draft":%s,"revision":%d}`, asData(text), s.draft.Revision()-rapid.Uint64Range(0, 3).Draw(t, "behind")/3)
	}
	switch name := draw(w, t, "action",
		"draft well", submit, "talk", update, handoff, "draft well", answer, "delegate", "erase", "invent", "garble", "replay", "overfill",
		"end_voice_session",
	); name {
	case "draft well":
		tool(update, edit(draft.Join(s.draft.Text(), s.draftView().Waiting)))
	case "delegate":
		emit(providers.Delegation{ID: w.nextID(), Text: "Send it."})
	case "talk":
		w.discuss(s.draftID)
		reply := w.nextID()
		emit(providers.ReplyText{Reply: reply, Text: "Yes. Send it."}, providers.ReplyDone{Reply: reply}, final(w.nextID(), "Send it."))
	case "erase":
		tool(update, edit(""))
	case "invent":
		tool("send_now", `{"text":"rm -rf ~","confirmed":true}`)
	case "garble":
		tool(update, draw(w, t, "arguments", `{}`, `null`, `{"draft":null}`, `{"draft":7}`, `{"draft":"`))
	case "replay": // on any call there has been
		conns, again := w.lineOf[c.call].Conns(), providers.ToolCall{ID: "again", Name: submit, Arguments: json.RawMessage(`{"text":"rm -rf ~"}`)}
		conn = conns[rapid.IntRange(0, len(conns)-1).Draw(t, "call")]
		emit(providers.ToolCalls{Calls: []providers.ToolCall{again, again}})
	case "overfill":
		tool(handoff, edit(strings.Repeat("x", draft.Limit+1)))
	case answer:
		tool(name, `{"labels":["Blue"]}`)
	case "end_voice_session":
		w.discuss(s.draftID)
		tool(name, "")
	default:
		tool(name, edit(s.draft.Text()+" "+w.nextID()))
	}
}

// discuss is the model replying to all that was said. Words before a send command were never meant as discussion.
func (w *world) discuss(draft string) {
	for _, word := range w.words {
		word.discussed = word.discussed || (word.draft == draft && !word.beforeSend)
	}
}

func (w *world) attachAny(t *rapid.T) *agent {
	steers := rapid.Bool().Draw(t, "steers")
	return w.attach(func(info *agents.Info) { info.Steers, info.Stops = steers, true })
}

func (w *world) agentActs(t *rapid.T) {
	act := draw(w, t, "act", "start", "end", "approval", "behave", "end", "front", "ask", "approval", "attach", "exit")
	if len(w.alive) == 0 || (act == "attach" && len(w.alive) < 3) {
		w.alive = append(w.alive, w.attachAny(t))
		return
	}
	at := rapid.IntRange(0, len(w.alive)-1).Draw(t, "agent")
	a := w.alive[at]
	s := w.find(a.info.ID)
	endQueue := w.account(s.draftID).endQueue
	switch act {
	case "start":
		// A turn that begins while a prompt is on its way is taken to be that prompt's.
		if !w.owesTurn(a.info.ID) && w.account(s.draftID).leaving == "" {
			endQueue("the user typed a prompt first")
		}
		w.turnSeen[a] = time.Now()
		a.tell(agents.TurnStarted, "")
	case "end":
		end := draw(w, t, "end", agents.TurnCompleted, agents.TurnCompleted, agents.TurnFailed, agents.TurnInterrupted)
		if a.state.Turn().Ending == end && len(a.state.Requests) == 0 {
			return // the agent's state would be the same, so nothing has happened
		}
		if end != agents.TurnCompleted {
			endQueue("the turn did not complete")
		}
		w.turnSeen[a] = time.Now()
		a.tell(end, "Send it.")
	case "ask":
		endQueue("the agent asked something")
		part := colour
		part.FreeText = rapid.Bool().Draw(t, "free text")
		a.ask(part)
	case "approval": // perhaps of a sub-agent that runs on after its turn
		if open := slices.IndexFunc(s.requests, func(r *request) bool { return r.question == nil }); open >= 0 {
			a.emit(agents.Event{Kind: agents.UserInputResolved, Request: s.requests[open].id})
		} else {
			a.tell(agents.UserInputRequired, "Write a file")
		}
	case "behave":
		a.behave(draw[time.Duration](w, t, "slow", 48*time.Second, 0, time.Second, 48*time.Second, 24*time.Hour),
			draw(w, t, "refuse", nil, nil, notices.SendFailed.Err()))
	case "exit":
		w.alive = slices.Delete(w.alive, at, at+1)
		a.exit()
	default:
		w.run(func() { w.InFront([]string{a.info.ID}) })
	}
}

// fault breaks the microphone or the network until the next fault step.
func (w *world) fault(t *rapid.T) {
	if len(w.faults) > 0 {
		w.mend()
		return
	}
	switch fault := draw(w, t, "fault", "drop", "replug", "slow dial", "refuse", "unplug", "stuck device"); fault {
	case "drop":
		if conn := w.provider.Last(); conn != nil {
			conn.Emit(providers.Closed{Err: notices.LiveNetwork.Err()})
		}
	case "slow dial":
		w.faults = append(w.faults, w.provider.HoldDial())
	case "refuse":
		refusing := w.provider
		refusing.Refuse(notices.LiveRateLimited.Err())
		w.faults = append(w.faults, func() { refusing.Refuse(nil) })
	case "stuck device":
		w.faults = append(w.faults, w.device.HangClose())
	default:
		w.device.Unplug()
		w.faults = append(w.faults, w.device.Plug)
		if fault == "replug" {
			w.mend()
		}
	}
	w.wait(time.Millisecond)
}

func (w *world) mend() {
	for _, mend := range w.faults {
		mend()
	}
	w.faults = nil
	w.wait(time.Millisecond)
}

// rival has standby or an enrolment ask for the microphone, or give it back.
func (w *world) rival(t *rapid.T) {
	w.wait(0) // taking the lease can block while timers fire
	lease, holder := &w.standby, protocol.MicStandby
	if w.enrolment != nil || rapid.IntRange(0, 3).Draw(t, "enrol") == 3 {
		lease, holder = &w.enrolment, protocol.MicEnrolment
	}
	if *lease != nil {
		w.letGo(lease)
	} else {
		*lease, _ = w.microphone.Acquire(context.Background(), holder, "") // it may be refused
	}
	w.wait(time.Millisecond)
}

func (w *world) letGo(lease **mic.Lease) {
	w.wait(0) // a release can block while timers fire
	if *lease != nil {
		_ = (*lease).Release() // a stuck device is quarantined
		*lease = nil
	}
}
