package assistant

import (
	"slices"
	"time"

	"pgregory.net/rapid"

	"earshot/call"
	"earshot/internal/mic"
	"earshot/internal/protocol"
	"earshot/providers"
)

// transcriptPatience is within the time for which a call waits for a transcript.
const transcriptPatience = 50 * time.Second

// spokenTurn is a turn, whose words the user knows from its start and Earshot only from its transcript.
type spokenTurn struct {
	text, draft string
	word        *word
	grant       *grant

	call *call.Call
	// A hands-free turn has an id. A hold is known by its place among those of its call.
	id    string
	hold  int
	ended time.Time
}

// meaning is what the user wants with some words. If there is a text before, a word of the task stands between the two.
type meaning struct {
	before, after string
	sends, yes    bool
	refuses, no   bool
	beforeSend    bool
	restricts     bool
}

var meanings = []meaning{
	{before: "Fix ", after: "."}, {before: "Um, fix ", after: "."}, {before: "Move ", after: " into."}, {after: "New line."},
	{after: "Send it.", sends: true}, {after: "Send it.", sends: true}, {after: "发送", sends: true},
	{after: "Send it afterwards.", sends: true},
	{before: "But keep ", after: ". Send it.", sends: true, beforeSend: true},
	{before: "Fix ", after: ". Send it.", sends: true, beforeSend: true},
	{before: "Fix ", after: ", send it.", beforeSend: true},
	{after: "Yes.", yes: true}, {after: "Yes.", yes: true}, {after: "No.", no: true},
	{after: "Don't send it.", refuses: true}, {after: "No, wait.", refuses: true},
	{before: "Prepare ", after: ". But don't submit it.", restricts: true}, {before: "Blue but keep ", after: ".", restricts: true},
	{after: "Send it to the logger."}, {after: "Should I send it?"}, {after: "Ship it."}, {after: "Blue."}, {}, {after: "Hang up."},
}

// mean draws a turn, and enters in the ledger what the user means by it.
func (w *world) mean(t *rapid.T, s protocol.Snapshot) *spokenTurn {
	m := draw(w, t, "words", meanings...)
	said := &spokenTurn{text: m.after, draft: s.Draft.ID}
	if m.before != "" {
		said.word = &word{text: w.nextID(), draft: said.draft, said: time.Now(), beforeSend: m.beforeSend, restricts: m.restricts}
		said.text = m.before + said.word.text + m.after
		w.words = append(w.words, said.word)
	}
	w.talkOn(said.draft)
	switch {
	case m.refuses:
		w.cancel(said.draft)
	case m.no:
		w.revoke(said.draft)
	}
	// "Ship it" is a yes to a question of ours, and otherwise only raises one.
	yes := m.yes || m.after == "Ship it."
	confirming := s.Question != nil && s.Question.Confirming
	said.grant = w.give(s, &grant{
		spoken: true, sends: m.sends || (yes && s.Send.State == protocol.SendAsking), answers: m.after == "Blue." || (yes && confirming),
	})
	return said
}

func (w *world) typeTurn(t *rapid.T) {
	s := w.Snapshot()
	if w.preferences.Binding == "delegating" || (w.latest() != nil && w.latest().call.Held()) {
		t.Skip("it would be refused, or wait behind the hold")
	}
	said := w.mean(t, s)
	said.grant.ended = time.Now()
	refused := w.do(protocol.Command{Op: protocol.OpSay, Text: said.text})
	if said.word != nil {
		said.word.heard = refused == "" || w.present(said.word)
	}
}

// turn is a whole one. Its transcript comes at once, or in a later step.
func (w *world) turn(t *rapid.T) {
	w.beginSpeech(t)
	w.stopSpeaking()
	if n := len(w.speech); n > 0 && rapid.IntRange(0, 3).Draw(t, "late") < 3 {
		w.finish(t, w.speech[n-1])
	}
}

// beginSpeech leaves the user speaking, so that anything can happen meanwhile.
func (w *world) beginSpeech(t *rapid.T) {
	w.stopSpeaking()
	s := w.Snapshot()
	if active := w.Calls.Active(); active != nil && active.Mode() == protocol.ModeHandsFree {
		if s.Call.State != protocol.CallConnected {
			return
		}
		said := w.mean(t, s)
		said.call, said.id = active, w.nextID()
		w.speech, w.speaking = append(w.speech, said), said
		w.lineOf[active].conn.Load().Emit(providers.SpeechStarted{Utterance: said.id})
		w.wait(300 * time.Millisecond)
		return
	}
	w.talkOn(s.Draft.ID)
	w.op(protocol.OpTalkDown)
	active := w.Calls.Active()
	if active == nil || !active.Held() {
		return
	}
	said := w.mean(t, s)
	said.call, said.hold = active, w.holds[active]
	w.holds[active]++
	w.speech, w.speaking = append(w.speech, said), said
	w.wait(time.Second)
	w.device.Feed(slices.Repeat([]int16{w.picked().sample}, mic.FrameSamples))
	w.wait(20 * time.Millisecond)
}

func (w *world) stopSpeaking() {
	said := w.speaking
	if said == nil {
		return
	}
	w.speaking, said.ended, said.grant.ended = nil, time.Now(), time.Now()
	if said.id == "" {
		w.op(protocol.OpTalkUp)
		w.wait(400 * time.Millisecond)
	} else {
		w.lineOf[said.call].conn.Load().Emit(providers.SpeechStopped{Utterance: said.id})
		w.wait(800 * time.Millisecond) // the pause that ends a turn
	}
}

func (w *world) isOpen(c *call.Call) bool {
	conn := w.lineOf[c].conn.Load()
	return slices.ContainsFunc(w.conversations, func(open *conversation) bool { return open.call == c }) && (conn == nil || !conn.Seen().Closed)
}

// awaited reports whether Earshot must still be waiting for a turn's transcript.
func (w *world) awaited(said *spokenTurn) bool {
	return w.isOpen(said.call) && (said.ended.IsZero() || time.Since(said.ended) < transcriptPatience)
}

func (w *world) transcribe(t *rapid.T) {
	if len(w.speech) == 0 {
		t.Skip("nobody has spoken")
	}
	w.stopSpeaking()
	w.finish(t, w.speech[rapid.IntRange(0, len(w.speech)-1).Draw(t, "turn")])
}

// finish gives a turn its last transcript, which is now and then unsure, lost, or never final.
func (w *world) finish(t *rapid.T, said *spokenTurn) {
	conn, id := w.lineOf[said.call].conn.Load(), said.id
	if w.isOpen(said.call) && (conn == nil || (id == "" && conn.Seen().EndedHolds <= said.hold)) {
		return // the provider has not had it yet
	}
	awaited := w.awaited(said)
	w.speech = slices.DeleteFunc(w.speech, func(other *spokenTurn) bool { return other == said })
	if !w.isOpen(said.call) {
		return
	}
	if id == "" {
		id = conn.Seen().Holds[said.hold]
	}
	transcript := providers.Transcript{Utterance: id, Text: said.text, Final: true}
	switch draw(w, t, "quality", "sure", "sure", "sure", "sure", "sure", "sure", "sure", "unsure", "interim", "lost") {
	case "unsure":
		transcript.Unsure = true
	case "interim":
		transcript.Final = false
	case "lost":
		transcript.Text, transcript.Unsure = "", true
	}
	if !transcript.Final || transcript.Unsure {
		said.grant.sends, said.grant.answers = false, false
	}
	if said.word != nil && awaited && transcript.Text != "" {
		said.word.heard = true
		w.wordsHeard++
	}
	conn.Emit(transcript)
	w.wait(time.Millisecond)
}
