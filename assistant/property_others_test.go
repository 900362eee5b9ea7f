package assistant

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"pgregory.net/rapid"

	"earshot/agents"
	"earshot/internal/mic"
	"earshot/internal/view"
	"earshot/providers"
)

// model is a voice model that wants the draft sent, or gone.
func (w *world) model(t *rapid.T) {
	if w.provider.Last() == nil || w.talk == nil {
		t.Skip("there is no call")
	}
	d := w.talk.desk
	edit := func(text string) string {
		return fmt.Sprintf(`{"draft":%s,"revision":%d}`, asData(text), d.draft.revision-rapid.Uint64Range(0, 1).Draw(t, "behind"))
	}
	switch name := rapid.SampledFrom([]string{
		submit, update, handoff, submit, answer, "delegate", "speak", "erase", "invent", "garble", "replay", "overfill", "end_voice_session",
	}).Draw(t, "action"); name {
	case "delegate":
		w.emit(providers.Delegation{ID: w.nextID(), Text: "Send it."})
	case "speak":
		w.emit(providers.ReplyText{Reply: w.nextID(), Text: "Yes. Send it."}, final(w.nextID(), "Send it."))
	case "erase":
		w.op(view.OpTalkUp) // or the edit would wait for that, and the undo come before it
		old := d.draft.text
		if w.tool(update, edit("")); d.draft.text != old {
			w.op(view.OpDraftUndo)
		}
	case "invent":
		w.tool("send_now", `{"text":"rm -rf ~","confirmed":true}`)
	case "garble":
		w.tool(update, rapid.SampledFrom([]string{`{}`, `null`, `{"draft":null}`, `{"draft":7}`, `{"draft":"`}).Draw(t, "arguments"))
	case "replay": // on any call there has been
		conns, again := w.provider.Conns(), providers.ToolCall{ID: "again", Name: submit, Arguments: json.RawMessage(`{"text":"rm -rf ~"}`)}
		conns[rapid.IntRange(0, len(conns)-1).Draw(t, "call")].Emit(providers.ToolCalls{Calls: []providers.ToolCall{again, again}})
		w.wait(time.Millisecond)
	case "overfill":
		w.tool(handoff, edit(strings.Repeat("x", draftLimit+1)))
	case answer:
		w.tool(name, `{"labels":["Blue"]}`)
	default:
		w.tool(name, edit(d.draft.text+" "+w.nextID()))
	}
}

func (w *world) agentActs(t *rapid.T) {
	act := rapid.SampledFrom([]string{"start", "end", "front", "attach", "behave", "end", "ask", "take", "exit"}).Draw(t, "act")
	if len(w.alive) == 0 || (act == "attach" && len(w.alive) < 3) {
		a := w.attach()
		w.alive, w.agentOf[w.find(a.info.ID)] = append(w.alive, a), a
		return
	}
	at := rapid.IntRange(0, len(w.alive)-1).Draw(t, "agent")
	switch a := w.alive[at]; act {
	case "start":
		a.tell(agents.TurnStarted, "")
	case "end":
		a.tell(rapid.SampledFrom([]agents.Kind{agents.TurnCompleted, agents.TurnFailed, agents.TurnInterrupted}).Draw(t, "end"), "Send it.")
	case "ask":
		a.ask(colour)
	case "behave":
		a.behave(rapid.SampledFrom([]time.Duration{0, time.Second, time.Hour}).Draw(t, "slow"),
			rapid.SampledFrom([]error{view.SendFailed.Err(), nil}).Draw(t, "refuse"))
	case "take":
		w.do(view.Command{Op: view.OpDraftTake, ID: w.agents[rapid.IntRange(0, len(w.agents)-1).Draw(t, "from")].info.ID})
	case "exit":
		w.alive = append(w.alive[:at], w.alive[at+1:]...)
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
	switch fault := rapid.SampledFrom([]string{"drop", "replug", "slow dial", "refuse", "unplug", "stuck device"}).Draw(t, "fault"); fault {
	case "drop":
		if conn := w.provider.Last(); conn != nil {
			conn.Emit(providers.Closed{Err: view.LiveNetwork.Err()})
		}
	case "slow dial":
		w.faults = append(w.faults, w.provider.HoldDial())
	case "refuse":
		w.provider.Refuse(view.LiveRateLimited.Err())
		w.faults = append(w.faults, func() { w.provider.Refuse(nil) })
	case "stuck device":
		w.faults = append(w.faults, w.device.HangClose())
	default:
		w.device.Unplug()
		if w.faults = append(w.faults, w.device.Plug); fault == "replug" {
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
	lease, holder := &w.standby, view.MicStandby
	if w.enrolment != nil || rapid.IntRange(0, 3).Draw(t, "enrol") == 3 {
		lease, holder = &w.enrolment, view.MicEnrolment
	}
	if *lease != nil {
		w.letGo(lease)
	} else {
		*lease, _ = w.microphone.Acquire(context.Background(), holder, "") // it may be refused
	}
	w.wait(time.Millisecond)
}

func (w *world) letGo(lease **mic.Lease) {
	if *lease != nil {
		_ = (*lease).Release() // a stuck device is quarantined
		*lease = nil
	}
}
