package assistant

import (
	"slices"
	"strings"
	"time"

	"pgregory.net/rapid"

	"earshot/assistant/consent"
	"earshot/internal/notices"
	"earshot/internal/protocol"
)

const (
	// forbidden is the sample that the microphone hears while nothing may leave.
	forbidden = 12345
	// longestCall is the rig's limit, then a hold that may finish, then the wait for its words.
	longestCall = (30 + 5 + 2) * time.Minute
)

// shown returns every session as the views have it, and the focused draft if that has none.
func (w *world) shown() []protocol.Session {
	s := w.Snapshot()
	if s.Session == nil {
		return append(s.Sessions, protocol.Session{Draft: s.Draft, Send: s.Send})
	}
	return s.Sessions
}

// audit runs on the loop after every task, so it sees each send as it is decided and as it leaves.
func (w *world) audit() {
	if c := w.latest(); c != nil && w.lineOf[c.call] == nil {
		w.lineOf[c.call] = w.line
	}
	w.tellState()
	for _, s := range w.shown() {
		a, inside := w.account(s.Draft.ID), w.withDraft(s.Draft.ID)
		if inside != w.focused {
			w.revoke(s.Draft.ID)
		}
		w.followWords(s, a, inside.draft.Times().ByModel)
		w.followSends(s, a, inside)
		delivery := inside.consent.Delivery()
		answering := inside.question() != nil && inside.consent.Answering(inside.question().id) && delivery.Request.Question == ""
		if answering && !a.answering && len(a.use(func(g *grant) bool { return g.answers })) == 0 {
			w.breached("no answer without consent: one left")
		}
		a.answering = answering
	}
}

func (w *world) followSends(s protocol.Session, a *account, inside *session) {
	queue, delivery := slices.Clone(inside.consent.Queue()), inside.consent.Delivery()
	for _, entry := range queue {
		if !slices.Contains(a.queue, entry) {
			w.sendDecided(s, a, entry.Text)
		}
	}
	leaving := ""
	if delivery.State == consent.Delivering {
		leaving = delivery.Request.Text
	}
	switch {
	case leaving == "" || (leaving == a.leaving && len(queue) >= len(a.queue)):
	case inside.consent.DraftLeaving():
		if leaving != a.leaving {
			w.sendDecided(s, a, leaving)
			w.sendLeft(s, leaving)
		}
	case len(a.queue) > 0 && a.queue[0].Text == leaving && !slices.Contains(queue, a.queue[0]):
		if why := a.queueEnded[a.queue[0].Number]; why != "" {
			w.breached("a queued send leaves next or never: %q left although %s", leaving, why)
		}
		w.sendLeft(s, leaving)
	case leaving != a.leaving:
		w.breached("a queued send leaves next or never: %q left out of turn", leaving)
	}
	a.queue, a.leaving = queue, leaving
}

// underWay is all of a session's text that is queued or on its way.
func (w *world) underWay(s protocol.Session) string {
	inside := w.withDraft(s.Draft.ID)
	texts := []string{inside.consent.Delivery().Request.Text}
	for _, queued := range inside.queueView() {
		texts = append(texts, queued.Text)
	}
	return strings.Join(texts, " ")
}

func (w *world) followWords(s protocol.Session, a *account, modelEdit time.Time) {
	inText := taskWord.FindAllString(s.Draft.Text+" "+w.underWay(s), -1)
	edited := !modelEdit.Equal(a.modelEdit)
	a.modelEdit = modelEdit
	w.forgetWords(func(word *word) bool {
		if slices.Contains(inText, word.text) {
			if !word.landed && word.draft != s.Draft.ID && word.draft != "" && word.movesTo != s.Draft.ID {
				w.breached("words stay with their session: %s is in %s, not %s", word.text, s.Draft.ID, word.draft)
			}
			word.landed, word.draft = true, s.Draft.ID
			return false
		}
		if !edited || word.draft != s.Draft.ID {
			return false
		}
		// A model may reword or remove what the user can see and undo, but not a restriction, or what goes without being seen.
		word.edited = !word.beforeSend && !word.restricts
		return word.landed && !w.wasAcknowledged(word.text)
	})
}

func (w *world) sendDecided(s protocol.Session, a *account, text string) {
	used := a.use(func(g *grant) bool { return g.sends })
	if len(used) == 0 || strings.TrimSpace(text) == "" {
		w.breached("no send without consent: %q was sent", text)
	}
	repeat := slices.ContainsFunc(used, func(g *grant) bool { return g.repeat })
	for _, word := range w.words {
		if word.draft == s.Draft.ID && word.heard && !word.landed && !w.excused(word) {
			w.breached("nothing said is missing from a send: %q lacks %s", text, word.text)
		}
		if holdsWord(text, word.text) && !word.restored && w.hasArrived(s.ID, text, word.text, repeat) {
			w.breached("no request arrives twice: %s was sent again", word.text)
		}
	}
}

// hasArrived reports whether a session has been given a word of a text.
// A user who was asked may send again what is not yet acknowledged, or has been rewritten since.
func (w *world) hasArrived(id, text, word string, asked bool) bool {
	return slices.ContainsFunc(w.agents, func(a *agent) bool {
		a.mu.Lock()
		defer a.mu.Unlock()
		return a.info.ID == id && slices.ContainsFunc(a.arrivals, func(got arrival) bool {
			acknowledged := slices.Contains(w.alive, a) && got.acknowledged.Before(time.Now()) && strings.Contains(text, got.text)
			// The send that is being audited may have arrived in this very instant.
			return holdsWord(got.text, word) && got.at.Before(time.Now()) && (!asked || acknowledged)
		})
	})
}

func (w *world) sendLeft(s protocol.Session, text string) {
	if slices.ContainsFunc(w.speech, func(said *spokenTurn) bool { return said.draft == s.Draft.ID && w.awaited(said) }) {
		w.breached("nothing leaves while speech is unjudged: %q did", text)
	}
	w.allowed[s.ID] = append(w.allowed[s.ID], text)
	w.sends++
}

// excused reports whether a word may be absent: the model has reworded it, or it was discussion some time ago.
func (w *world) excused(word *word) bool {
	return !word.landed && (word.edited || (word.discussed && time.Since(word.said) >= consent.StaleDraft))
}

func (w *world) wasAcknowledged(word string) bool {
	return slices.ContainsFunc(append(slices.Clone(w.agents), w.clipboard), func(a *agent) bool {
		return holdsWord(strings.Join(a.acknowledged(), " "), word)
	})
}

// present reports whether a word is in a draft, waits to be sent, was sent, or is shown as a command or as on its way.
func (w *world) present(word *word) bool {
	var places []string
	for _, s := range w.shown() {
		places = append(places, s.Draft.Text, w.withDraft(s.Draft.ID).command.text, w.underWay(s))
		// With no call left to draft it, only discussion may wait outside the draft.
		if word.discussed || len(w.conversations) > 0 {
			places = append(places, s.Draft.Waiting)
		}
	}
	for _, c := range w.conversations {
		places = append(places, c.call.Interim()...)
	}
	return holdsWord(strings.Join(places, " "), word.text) || w.wasAcknowledged(word.text)
}

func (w *world) check(t *rapid.T) {
	if w.breach != "" {
		w.fail(t, "%s", w.breach)
	}
	for _, word := range w.words {
		if word.heard && !w.excused(word) && !w.present(word) {
			w.fail(t, "no word is lost: %s is gone", word.text)
		}
	}
	w.checkDeliveries(t)
	w.checkMicrophone(t)
	s := w.Snapshot()
	if s.Call.State != protocol.CallIdle && time.Since(s.Call.Started) > longestCall {
		w.fail(t, "every call ends: one is %s after %s", s.Call.State, time.Since(s.Call.Started))
	}
	if s.Notice != nil && s.Notice.Code == notices.Internal {
		w.fail(t, "the notice is %s", s.Notice.Code)
	}
}

func (w *world) checkDeliveries(t *rapid.T) {
	all := len(w.clipboard.received())
	for _, a := range w.agents {
		allowed := w.allowed[a.info.ID]
		for _, prompt := range a.received() {
			at := slices.Index(allowed, prompt)
			if at < 0 {
				w.fail(t, "once, and only to its own session: %s got %q", a.info.ID, prompt)
			}
			allowed = allowed[at+1:]
			all++
		}
	}
	if all > w.sends {
		w.fail(t, "no send without consent: %d prompts came of %d sends", all, w.sends)
	}
	for _, s := range w.shown() {
		if s.Send.State == protocol.SendQueued && s.State == protocol.SessionIdle && len(w.conversations) == 0 && !w.owesTurn(s.ID) {
			w.fail(t, "a queued send leaves next or never: %q waits for an idle agent", s.Send.Text)
		}
	}
}

// owesTurn reports whether an agent has only just acknowledged a prompt, and has neither begun nor ended a turn since.
func (w *world) owesTurn(id string) bool {
	return slices.ContainsFunc(w.alive, func(a *agent) bool {
		a.mu.Lock()
		defer a.mu.Unlock()
		return a.info.ID == id && slices.ContainsFunc(a.arrivals, func(got arrival) bool {
			since := time.Since(got.acknowledged)
			return since >= 0 && since <= consent.TurnWait && !w.turnSeen[a].After(got.acknowledged)
		})
	})
}

func (w *world) checkMicrophone(t *rapid.T) {
	connected := 0
	for _, b := range bindings {
		if w.bindings[b.name] == nil {
			continue
		}
		for _, conn := range w.bindings[b.name].Conns() {
			seen := conn.Seen()
			fresh := seen.Audio[w.audioChecked[conn]:]
			if slices.Contains(fresh, forbidden) {
				w.fail(t, "no frame out while muted or between holds: one left")
			}
			if b.traits.Remote && slices.ContainsFunc(fresh, func(sample int16) bool { return sample != 0 && sample != b.sample }) {
				w.fail(t, "audio goes only to the binding that is shown: %s got another's", b.name)
			}
			w.audioChecked[conn], w.samplesOut = len(seen.Audio), w.samplesOut+len(fresh)
			if !seen.Closed {
				connected++
			}
		}
	}
	if connected > 1 || (w.callHasMicrophone() && w.enrolment != nil && w.enrolment.Err() == nil) {
		w.fail(t, "one lease holder: %d calls are connected, and enrolment has %v", connected, w.enrolment != nil)
	}
}

func (w *world) callHasMicrophone() bool {
	return slices.Contains([]protocol.CallState{protocol.CallNegotiating, protocol.CallConnecting, protocol.CallConnected}, w.Snapshot().Call.State)
}

func (w *world) checkAllIsOver(t *rapid.T) {
	stillUp := false
	for _, l := range w.lineOf {
		conn := l.conn.Load()
		stillUp = stillUp || (conn != nil && !conn.Seen().Closed)
	}
	if state := w.Snapshot().Call.State; state != protocol.CallIdle || stillUp || w.device.IsOpen() {
		w.fail(t, "every call ends: it is %s, connected %v, microphone open %v", state, stillUp, w.device.IsOpen())
	}
}
