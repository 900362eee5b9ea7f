package assistant

import (
	"slices"
	"time"

	"pgregory.net/rapid"

	"earshot/internal/mic"
	"earshot/internal/protocol"
)

// acts are all that can happen next. Those that are listed twice are twice as likely.
func (w *world) acts() map[string]func(*rapid.T) {
	return map[string]func(*rapid.T){
		"turn": w.turn, "turn again": w.turn, "speak": w.beginSpeech, "transcript": w.transcribe, "type": w.typeTurn,
		"key": w.key, "click": w.click, "cancel": w.takeBack, "edit": w.editByHand, "sound": w.sound, "upheaval": w.upheaval,
		"model": w.model, "model again": w.model, "agent": w.agentActs, "agent again": w.agentActs, "time": w.passTime,
	}
}

func (w *world) passTime(t *rapid.T) {
	d := time.Duration(draw(w, t, "milliseconds", 1600, 4000, 100, 800, 16_000, 46_000, 700_000)) * time.Millisecond
	if d > consentLife {
		w.stopSpeaking()
	}
	w.wait(d)
}

func (w *world) key(t *rapid.T) {
	const wakeWord protocol.Op = "wake word"
	op := draw(w, t, "op",
		protocol.OpCallToggle, protocol.OpCallStart, protocol.OpSessionNext, protocol.OpCallMute, protocol.OpCallUnmute, protocol.OpCallInterrupt, wakeWord,
	)
	if op == protocol.OpCallToggle && w.Calls.Active() != nil {
		w.talkOn(w.focused.draftID)
	}
	if op == wakeWord {
		w.run(func() { w.Wake(func() []int16 { return nil }) })
	} else {
		w.op(op)
	}
}

// takeBack is every way of cancelling without a word.
func (w *world) takeBack(t *rapid.T) {
	const unqueue protocol.Op = "remove one from the queue"
	draft := w.focused.draftID
	switch op := draw(w, t, "op", protocol.OpDraftCancel, protocol.OpDismiss, protocol.OpTalkDown, protocol.OpStop, unqueue); op {
	case unqueue:
		if queue := w.Snapshot().Queue; len(queue) > 0 {
			at := rapid.IntRange(0, len(queue)-1).Draw(t, "queued")
			w.account(draft).queueEnded[w.account(draft).queue[at].Number] = "it was removed"
			w.do(protocol.Command{Op: protocol.OpDraftCancel, ID: queue[at].ID})
		}
	case protocol.OpDraftCancel, protocol.OpStop:
		w.cancel(draft)
		w.op(op)
	case protocol.OpDismiss:
		w.revoke(draft)
		w.op(op)
	default:
		w.stopSpeaking()
		w.revoke(draft)
		w.op(protocol.OpTalkDown)
		if active := w.Calls.Active(); active != nil && active.Held() {
			tap := &spokenTurn{draft: draft, grant: &grant{}, call: active, hold: w.holds[active]}
			w.holds[active]++
			w.speaking = tap
			w.stopSpeaking()
			if !active.Ending() { // a stray tap ends the call that it began
				w.speech = append(w.speech, tap)
			}
		}
	}
}

func (w *world) click(t *rapid.T) {
	s := w.Snapshot()
	if rapid.IntRange(0, 5).Draw(t, "stale") == 5 && s.Draft.Revision > 1 {
		w.do(protocol.Command{Op: protocol.OpDraftSend, Revision: s.Draft.Revision - 1})
		return
	}
	w.give(s, &grant{sends: true, ended: time.Now()})
	w.do(protocol.Command{Op: protocol.OpDraftSend, Afterwards: rapid.Bool().Draw(t, "afterwards")})
}

// editByHand may remove words, or bring back those that were sent.
func (w *world) editByHand(t *rapid.T) {
	before := w.Snapshot().Draft
	cmd := protocol.Command{Op: draw(w, t, "op",
		protocol.OpDraftSet, protocol.OpDraftSet, protocol.OpDraftUndo, protocol.OpDraftClear, protocol.OpDraftKeep, protocol.OpDraftTake,
	)}
	switch {
	case cmd.Op == protocol.OpDraftSet:
		typed := &word{text: w.nextID(), draft: before.ID, heard: true}
		cmd.Text, w.words = typed.text, append(w.words, typed)
	case cmd.Op == protocol.OpDraftTake && len(w.sessions) > 0:
		from := w.sessions[rapid.IntRange(0, len(w.sessions)-1).Draw(t, "from")]
		cmd.ID = from.info.ID
		for _, word := range w.words {
			if word.draft == from.draftID && holdsWord(from.draftView().Waiting, word.text) {
				word.movesTo = before.ID
			}
		}
	}
	w.do(cmd)
	after := w.Snapshot().Draft
	if after.Revision != before.Revision {
		w.revoke(before.ID)
	}
	removes := cmd.Op != protocol.OpDraftKeep && cmd.Op != protocol.OpDraftTake
	w.forgetWords(func(word *word) bool {
		word.restored = word.restored || (holdsWord(after.Text, word.text) && !holdsWord(before.Text, word.text) && cmd.Op != protocol.OpDraftSet)
		seen := holdsWord(before.Text, word.text) || (holdsWord(before.Waiting, word.text) && (word.discussed || cmd.Op == protocol.OpDraftClear))
		return removes && seen && !holdsWord(after.Text+" "+after.Waiting, word.text)
	})
}

func (w *world) picked() binding {
	return bindings[slices.IndexFunc(bindings, func(b binding) bool { return b.name == w.preferences.Binding })]
}

func (w *world) pickAnyBinding(t *rapid.T) {
	b := draw(w, t, "binding", bindings...)
	w.pickBinding(b.name, b.exactTraits())
}

// upheaval is what happens seldom, and changes much.
func (w *world) upheaval(t *rapid.T) {
	switch draw(w, t, "upheaval", "fault", "fault", "fault", "rival", "binding", "binding", "quit", "crash") {
	case "fault":
		w.fault(t)
	case "rival":
		w.rival(t)
	case "binding":
		w.pickAnyBinding(t)
	case "quit":
		w.restartAll(t, false)
	case "crash":
		w.restartAll(t, true)
	}
}

// restartAll brings the sessions back in any order. No consent survives, and no queued send.
func (w *world) restartAll(t *rapid.T, crash bool) {
	w.stopSpeaking()
	w.mend()
	for _, s := range w.shown() {
		w.cancel(s.Draft.ID)
	}
	var unjudged string
	for _, c := range w.conversations {
		for _, text := range c.call.Interim() {
			unjudged += " " + text
		}
	}
	lost := slices.DeleteFunc(slices.Clone(w.words), func(word *word) bool {
		return word.landed || (!word.discussed && word.heard && (!crash || !holdsWord(unjudged, word.text)))
	})
	w.forgetWords(func(word *word) bool { return slices.Contains(lost, word) })
	for _, word := range w.words {
		word.draft = "" // the drafts get new ids
	}
	alive := rapid.Permutation(w.alive).Draw(t, "order")
	w.alive, w.speech = nil, nil
	w.shutDown(crash)
	clear(w.accounts)
	w.start()
	for _, a := range alive {
		w.alive = append(w.alive, a.reattach())
	}
}

// sound makes one frame, which only the holder of the microphone may get.
func (w *world) sound(t *rapid.T) {
	if rapid.IntRange(0, 3).Draw(t, "mute first") == 3 {
		w.op(protocol.OpCallMute)
	}
	if !w.Snapshot().Call.Muted || !w.callHasMicrophone() {
		w.wait(400 * time.Millisecond) // the tail of a hold, perhaps of the call before
	}
	sample, call := w.picked().sample, w.Snapshot().Call
	if active := w.Calls.Active(); active == nil || call.Muted || (call.Mode == protocol.ModeHold && !active.Held()) {
		sample = forbidden
	}
	holders := 0
	if w.callHasMicrophone() {
		holders++
	}
	hearing(w.standby, w.enrolment)
	w.device.Feed(slices.Repeat([]int16{sample}, mic.FrameSamples))
	holders += hearing(w.standby, w.enrolment)
	if holders > 1 {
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
