package assistant

import (
	"slices"
	"time"

	"pgregory.net/rapid"

	"earshot/internal/mic"
	"earshot/internal/view"
	"earshot/providers"
)

// acts are all that can happen next. Those that are listed twice are twice as likely.
func (w *world) acts() map[string]func(*rapid.T) {
	return map[string]func(*rapid.T){
		"key": w.key, "turn": w.turn, "turn again": w.turn, "transcript": w.transcribe, "type": w.typeTurn, "click": w.click,
		"edit": w.editByHand, "sound": w.sound, "model": w.model, "model again": w.model,
		"agent": w.agentActs, "agent again": w.agentActs, "fault": w.fault, "rival": w.rival,
		"time": func(t *rapid.T) {
			w.wait(rapid.SampledFrom([]time.Duration{100, 800, 1600, 4000, 16_000, 700_000}).Draw(t, "milliseconds") * time.Millisecond)
		},
	}
}

func (w *world) key(t *rapid.T) {
	const wakeWord view.Op = "wake word"
	op := rapid.SampledFrom([]view.Op{
		view.OpCallToggle, view.OpTalkDown, view.OpTalkUp, view.OpSessionNext, view.OpCallMute, view.OpCallUnmute,
		view.OpCallInterrupt, view.OpDraftCancel, view.OpDismiss, wakeWord,
	}).Draw(t, "op")
	if op == wakeWord {
		w.run(func() { w.Wake(func() []int16 { return nil }) })
	} else {
		w.op(op)
	}
}

// words draws a turn, and notes the consent in it, if any.
func (w *world) words(t *rapid.T, d *desk, sure bool) (string, *consent) {
	task := "Fix " + w.nextID()
	commands := []string{"Send it.", "发送", task + ". Send it."}
	others := []string{task + ", send it.", "Don't send it.", "Send it to the logger.", "Should I send it?", "No.", "Blue.", "", "Hang up."}
	text := rapid.SampledFrom(slices.Concat([]string{task + ".", task + ".", "Yes."}, commands, others, commands)).Draw(t, "words")
	if consents := slices.Contains(commands, text) || (text == "Yes." && d.send.state == view.SendAsking); !consents || !sure {
		return text, &consent{}
	}
	c := w.consent(d)
	c.forNextEdit = text == commands[2] && !w.preferences.Dictation
	return text, c
}

// command runs one that carries a consent, which lasts no longer than the command.
func (w *world) command(cmd view.Command, c *consent) {
	c.awaited = true
	w.run(func() { w.Do(cmd, func(view.Reply, error) { c.answered = true }) })
}

func (w *world) typeTurn(t *rapid.T) {
	text, c := w.words(t, w.focused, true)
	w.command(view.Command{Op: view.OpSay, Text: text}, c)
}

func (w *world) click(t *rapid.T) {
	revision := w.focused.draft.revision
	if rapid.IntRange(0, 5).Draw(t, "stale") == 5 && revision > 1 {
		w.command(view.Command{Op: view.OpDraftSend, Revision: revision - 1}, &consent{})
	} else {
		w.command(view.Command{Op: view.OpDraftSend}, w.consent(w.focused))
	}
}

func (w *world) editByHand(t *rapid.T) {
	d, old := w.focused, w.focused.draft.text
	w.do(view.Command{Op: rapid.SampledFrom([]view.Op{view.OpDraftSet, view.OpDraftSet, view.OpDraftUndo, view.OpDraftClear}).Draw(t, "op"), Text: w.nextID()})
	w.editedByHand(d, old)
}

func (w *world) turn(t *rapid.T) {
	if call := w.Snapshot().Call; call.Mode == view.ModeHandsFree && call.State == view.CallConnected {
		w.open = append(w.open, spoken{w.provider.Last(), w.nextID(), w.talk.desk})
		w.emit(providers.SpeechStarted{Utterance: w.open[len(w.open)-1].id})
	} else {
		w.op(view.OpTalkDown)
		w.wait(time.Second)
		w.device.Feed(slices.Repeat([]int16{1}, mic.FrameSamples))
		w.op(view.OpTalkUp)
		w.wait(400 * time.Millisecond)
	}
	if w.noteHolds(); len(w.open) > 0 && rapid.IntRange(0, 3).Draw(t, "late") < 3 {
		w.finish(t, len(w.open)-1)
	}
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
		t.Skip("nobody has spoken")
	}
	w.finish(t, rapid.IntRange(0, len(w.open)-1).Draw(t, "utterance"))
}

// finish gives an utterance its last transcript, which is now and then unsure, or never final.
func (w *world) finish(t *rapid.T, at int) {
	u := w.open[at]
	w.open = slices.Delete(w.open, at, at+1)
	quality := rapid.SampledFrom([]string{"sure", "sure", "sure", "sure", "sure", "unsure", "interim"}).Draw(t, "quality")
	text, _ := w.words(t, u.desk, quality == "sure")
	u.conn.Emit(providers.SpeechStopped{Utterance: u.id},
		providers.Transcript{Utterance: u.id, Text: text, Final: quality != "interim", Unsure: quality == "unsure"})
	w.wait(time.Millisecond)
}

// sound makes one frame, which only the holder of the microphone may get.
func (w *world) sound(t *rapid.T) {
	if rapid.Bool().Draw(t, "mute first") {
		w.op(view.OpCallMute)
	}
	if !w.Snapshot().Call.Muted || !w.callHasMicrophone() {
		w.wait(400 * time.Millisecond) // the tail of a hold, perhaps of the call before
	}
	sample, call := int16(1), w.Snapshot().Call
	if active := w.Calls.Active(); active == nil || call.Muted || (call.Mode == view.ModeHold && !active.Held()) {
		sample = forbidden
	}
	holders := 0
	if w.callHasMicrophone() {
		holders++
	}
	hearing(w.standby, w.enrolment)
	w.device.Feed(slices.Repeat([]int16{sample}, mic.FrameSamples))
	if holders += hearing(w.standby, w.enrolment); holders > 1 {
		t.Fatalf("one lease holder: a frame reached %d", holders)
	}
	w.wait(20 * time.Millisecond)
}

// hearing takes the frames that wait, and returns how many of the leases had any.
func hearing(leases ...*mic.Lease) (count int) {
	for _, lease := range leases {
		if lease != nil && len(lease.Frames()) > 0 {
			count++
			for range len(lease.Frames()) {
				<-lease.Frames()
			}
		}
	}
	return count
}
