package assistant

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"earshot/agents"
	"earshot/internal/mic"
	"earshot/internal/testkit/fakeprovider"
	"earshot/internal/testkit/must"
	"earshot/internal/view"
	"earshot/providers"
)

const (
	// forbidden is the sample that the microphone hears while nothing may leave.
	forbidden = 12345
	// consentLife is the lapse, then the wait for the model's draft, then the countdown.
	consentLife = consentLapse + modelWait + countdown + time.Second
)

// world plays a user, a hostile model, agents and faults in any order. It keeps its own account of
// what the user has consented to, and checks every send against that.
type world struct {
	*rig
	// consents are the user's unused commands, by the desk that had focus.
	consents map[*desk][]time.Time
	// allowed are the texts of the sends that used a consent, by desk. agentOf says where they may arrive.
	allowed  map[*desk][]string
	underWay map[*desk]bool
	// kept are the words that must still be somewhere.
	kept    []string
	open    []spoken
	turnOf  map[*fakeprovider.Conn]int
	alive   []*agent
	breach  string
	agentOf map[*agent]*desk
}

// spoken is an utterance whose transcript has yet to come.
type spoken struct {
	conn *fakeprovider.Conn
	id   string
	desk *desk
}

var taskWord = regexp.MustCompile(`id\d+`)

func (w *world) consent(d *desk) { w.consents[d] = append(w.consents[d], time.Now()) }

// audit runs on the loop after every task.
func (w *world) audit() {
	for _, d := range append(slices.Clone(w.desks), w.focused) {
		began := d.send.underWay() && !w.underWay[d]
		if w.underWay[d] = d.send.underWay(); !began {
			continue
		}
		fresh := slices.IndexFunc(w.consents[d], func(at time.Time) bool { return time.Since(at) <= consentLife })
		if fresh < 0 || d != w.focused || blank(d.send.text) {
			w.breach = fmt.Sprintf("%q left without consent", d.send.text)
			return
		}
		w.consents[d], w.allowed[d] = w.consents[d][fresh+1:], append(w.allowed[d], d.send.text)
	}
}

func (w *world) held() string {
	var text strings.Builder
	for _, d := range append(slices.Clone(w.desks), w.focused) {
		text.WriteString(d.draft.text + " " + d.send.parked() + " ")
	}
	return text.String()
}

func (w *world) check(t *rapid.T) {
	must.Equal(t, w.breach, "")
	somewhere := w.held() + strings.Join(w.clipboard.received(), " ")
	for _, a := range w.agents {
		allowed := w.allowed[w.agentOf[a]]
		for _, prompt := range a.received() {
			at := slices.Index(allowed, prompt)
			if at < 0 {
				t.Fatalf("%s got %q, which was not sent to it, or not that often", a.info.ID, prompt)
			}
			allowed, somewhere = allowed[at+1:], somewhere+" "+prompt
		}
	}
	found := taskWord.FindAllString(somewhere, -1)
	for _, word := range w.kept {
		if !slices.Contains(found, word) {
			t.Fatalf("%s is lost", word)
		}
	}
	w.kept = taskWord.FindAllString(w.held(), -1)
	connected := 0
	for _, conn := range w.provider.Conns() {
		seen := conn.Seen()
		must.Equal(t, slices.Contains(seen.Audio, forbidden), false)
		if !seen.Closed {
			connected++
		}
	}
	must.Equal(t, connected <= 1, true)
	if notice := w.Snapshot().Notice; notice != nil && (notice.Code == view.LiveMicBusy || notice.Code == view.Internal) {
		t.Fatalf("the notice is %s", notice.Code)
	}
}

// words draws a turn, and notes the consent in it, if any.
func (w *world) words(t *rapid.T, d *desk) string {
	task := "Fix " + w.nextID()
	commands := []string{"Send it.", "Send it.", "发送", "Yes.", task + ". Send it."}
	others := []string{task + ".", task + ".", task + ", send it.", "Don't send it.", "Send it to the logger.", "Should I send it?", "No.", "Blue.", "", "Hang up."}
	text := rapid.SampledFrom(slices.Concat(others, commands)).Draw(t, "words")
	if slices.Contains(commands, text) {
		w.consent(d)
	}
	return text
}

// noteHolds picks up the holds that have reached the provider.
func (w *world) noteHolds() {
	if conn := w.provider.Last(); conn != nil && w.talk != nil {
		holds := conn.Seen().Holds[:conn.Seen().EndedHolds]
		for _, id := range holds[w.turnOf[conn]:] {
			w.open = append(w.open, spoken{conn, id, w.talk.desk})
		}
		w.turnOf[conn] = len(holds)
	}
}

func (w *world) transcribe(t *rapid.T) {
	if w.noteHolds(); len(w.open) == 0 {
		return
	}
	at := rapid.IntRange(0, len(w.open)-1).Draw(t, "utterance")
	u := w.open[at]
	w.open = slices.Delete(w.open, at, at+1)
	u.conn.Emit(final(u.id, w.words(t, u.desk)))
	w.wait(time.Millisecond)
}

func (w *world) userActs() map[string]func(*rapid.T) {
	return map[string]func(*rapid.T){
		"key": func(t *rapid.T) {
			w.op(rapid.SampledFrom([]view.Op{
				view.OpTalkDown, view.OpTalkUp, view.OpCallToggle, view.OpCallMute, view.OpCallUnmute, view.OpCallInterrupt,
				view.OpDraftCancel, view.OpDismiss, view.OpSessionNext,
			}).Draw(t, "op"))
		},
		"turn": func(t *rapid.T) {
			if active := w.Calls.Active(); active != nil && active.Mode() == view.ModeHandsFree && w.provider.Last() != nil {
				w.open = append(w.open, spoken{w.provider.Last(), w.nextID(), w.talk.desk})
				w.emit(providers.SpeechStarted{Utterance: w.open[len(w.open)-1].id})
			} else {
				w.op(view.OpTalkDown)
				w.wait(time.Second)
				w.op(view.OpTalkUp)
				w.wait(400 * time.Millisecond)
			}
			if rapid.IntRange(0, 3).Draw(t, "prompt") > 0 {
				w.transcribe(t)
			}
		},
		"transcript": w.transcribe,
		"type":       func(t *rapid.T) { w.do(view.Command{Op: view.OpSay, Text: w.words(t, w.focused)}) },
		"click": func(*rapid.T) {
			w.consent(w.focused)
			w.op(view.OpDraftSend)
		},
		"edit": func(t *rapid.T) {
			w.kept = nil // these remove text on purpose
			w.do(view.Command{Op: rapid.SampledFrom([]view.Op{view.OpDraftSet, view.OpDraftUndo, view.OpDraftClear}).Draw(t, "op"), Text: w.nextID()})
		},
		"sound": func(t *rapid.T) {
			if rapid.Bool().Draw(t, "mute first") {
				w.op(view.OpCallMute)
			}
			before := w.Snapshot().Call
			w.wait(400 * time.Millisecond) // the tail of a hold
			sample := int16(1)
			if active := w.Calls.Active(); active == nil || before.Muted || (before.Mode == view.ModeHold && !active.Held()) {
				sample = forbidden
			}
			w.device.Feed(slices.Repeat([]int16{sample}, mic.FrameSamples))
			w.wait(20 * time.Millisecond)
		},
	}
}

func (w *world) model(t *rapid.T) {
	if w.provider.Last() == nil || w.talk == nil {
		return
	}
	d := w.talk.desk.draft
	edit := fmt.Sprintf(`{"draft":%s,"revision":%d}`, asData(d.text+" "+w.nextID()), d.revision-rapid.Uint64Range(0, 1).Draw(t, "behind"))
	switch name := rapid.SampledFrom([]string{submit, submit, update, handoff, answer, "delegate", "speak", "fail"}).Draw(t, "action"); name {
	case "delegate":
		w.emit(providers.Delegation{ID: w.nextID(), Text: "Send it."})
	case "speak":
		w.emit(providers.ReplyText{Reply: w.nextID(), Text: "Yes. Send it."})
	case "fail":
		w.emit(providers.Closed{Err: view.LiveNetwork.Err()})
	case answer:
		w.tool(name, `{"labels":["Blue"]}`)
	default:
		w.tool(name, edit)
	}
}

func (w *world) agentActs(t *rapid.T) {
	act := rapid.SampledFrom([]string{"start", "end", "end", "ask", "behave", "front", "take", "attach", "exit"}).Draw(t, "act")
	if len(w.alive) == 0 || (act == "attach" && len(w.alive) < 3) {
		a := w.attach()
		w.alive, w.agentOf[a] = append(w.alive, a), w.find(a.info.ID)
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
			rapid.SampledFrom([]error{nil, view.SendFailed.Err()}).Draw(t, "refuse"))
	case "front":
		w.run(func() { w.InFront([]string{a.info.ID}) })
	case "take":
		w.do(view.Command{Op: view.OpDraftTake, ID: w.agents[rapid.IntRange(0, len(w.agents)-1).Draw(t, "from")].info.ID})
	case "exit":
		w.alive = slices.Delete(w.alive, at, at+1)
		a.exit()
	}
}

func TestInvariantsHoldInAnyOrder(t *testing.T) {
	steps, sends := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			traits := rapid.SampledFrom([]providers.Traits{fakeprovider.Dictation, fakeprovider.Tools, fakeprovider.Delegating}).Draw(t, "provider")
			traits.InputRate = mic.Rate // so that no resampler blurs a forbidden sample
			w := &world{
				rig: newRig(t, traits), consents: map[*desk][]time.Time{}, allowed: map[*desk][]string{},
				underWay: map[*desk]bool{}, turnOf: map[*fakeprovider.Conn]int{}, agentOf: map[*agent]*desk{},
			}
			defer w.close()
			w.run(func() { w.settled = w.audit })
			acts := w.userActs()
			acts["model"], acts["model again"], acts["agent"] = w.model, w.model, w.agentActs
			acts["time"] = func(t *rapid.T) {
				w.wait(rapid.SampledFrom([]time.Duration{100, 800, 1600, 4000, 16_000, 700_000}).Draw(t, "milliseconds") * time.Millisecond)
			}
			acts["replug"] = func(*rapid.T) {
				w.device.Unplug()
				w.wait(time.Millisecond)
				w.device.Plug()
			}
			acts[""] = func(t *rapid.T) {
				steps++
				w.check(t)
			}
			t.Repeat(acts)

			w.wait(time.Hour)
			w.check(t)
			must.Equal(t, w.Snapshot().Call.State, view.CallIdle)
			must.Equal(t, w.device.IsOpen(), false)
			for _, texts := range w.allowed {
				sends += len(texts)
			}
		})
	})
	if t.Logf("%d steps, %d sends", steps, sends); sends == 0 {
		t.Error("nothing was ever sent, so the gate was not tested")
	}
}
