package assistant

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"pgregory.net/rapid"

	"earshot/internal/testkit/fakeprovider"
	"earshot/internal/view"
)

const (
	// forbidden is the sample that the microphone hears while nothing may leave.
	forbidden = 12345
	// consentLife is the lapse, then the wait for the model's draft, then the countdown.
	consentLife = consentLapse + modelWait + countdown + time.Second
	// longestCall is the rig's limit, then a hold that may finish, then the wait for its words.
	longestCall = (30 + 5 + 2) * time.Minute
)

var taskWord = regexp.MustCompile(`id\d+`)

// ledger is what the test knows without asking the gate.
type ledger struct {
	accounts map[*desk]*account
	// kept are the words that must still be in a draft, or acknowledged.
	kept              []string
	breach            string
	audioChecked      map[*fakeprovider.Conn]int
	sends, samplesOut int
}

// account is the ledger's page for one desk.
type account struct {
	consents []*consent
	// allowed are the texts of the sends that used a consent.
	allowed  []string
	underWay bool
	// The last send: its revision, who it went to, and how many prompts they had acknowledged before it.
	revision uint64
	receiver *agent
	before   int
}

// consent is a command of the user's that no send has used.
type consent struct {
	at time.Time
	// forNextEdit is true if it asks the model to edit the draft first.
	forNextEdit bool
	// awaited is true if it was clicked or typed, and answered once the user has been told how it ended.
	awaited, answered bool
}

func (l *ledger) account(d *desk) *account {
	if l.accounts[d] == nil {
		l.accounts[d] = &account{}
	}
	return l.accounts[d]
}

func (l *ledger) consent(d *desk) *consent {
	c := &consent{at: time.Now()}
	l.account(d).consents = append(l.account(d).consents, c)
	return c
}

// editedByHand voids the consent to the old text, which the user may also have meant to remove.
func (l *ledger) editedByHand(d *desk, old string) {
	a, removed := l.account(d), taskWord.FindAllString(old, -1)
	l.kept = slices.DeleteFunc(l.kept, func(word string) bool { return slices.Contains(removed, word) })
	if d.draft.text != old {
		a.consents = slices.DeleteFunc(a.consents, func(c *consent) bool { return !c.forNextEdit })
	}
}

func (w *world) allDesks() []*desk { return append(slices.Clone(w.desks), w.focused) }

// audit runs on the loop after every task, so it sees each send begin.
func (w *world) audit() {
	for _, d := range w.allDesks() {
		a := w.account(d)
		a.consents = slices.DeleteFunc(a.consents, func(c *consent) bool { return time.Since(c.at) > consentLife })
		if d.send.underWay() && !a.underWay {
			w.sendBegan(d, a)
		}
		a.underWay = d.send.underWay()
		a.consents = slices.DeleteFunc(a.consents, func(c *consent) bool { return c.answered })
	}
}

func (w *world) sendBegan(d *desk, a *account) {
	switch {
	case len(a.consents) == 0 || d != w.focused || blank(d.send.text):
		w.breach = fmt.Sprintf("no send without consent: %q left", d.send.text)
		return
	case a.receiver != nil && a.revision == d.draft.revision && len(a.receiver.acknowledged()) > a.before:
		w.breach = fmt.Sprintf("at most one send per revision: %q left again", d.send.text)
	}
	// A command's consent is used up by its answer, which comes as its send ends.
	if a.allowed = append(a.allowed, d.send.text); !slices.ContainsFunc(a.consents, func(c *consent) bool { return c.awaited }) {
		a.consents = a.consents[1:]
	}
	if a.receiver = w.agentOf[d]; a.receiver != nil {
		a.revision, a.before = d.draft.revision, len(a.receiver.acknowledged())
	}
	w.sends++
}

func (w *world) check(t *rapid.T) {
	if w.breach != "" {
		t.Fatalf("%s", w.breach)
	}
	w.checkDeliveries(t)
	w.checkDrafts(t)
	w.checkMicrophone(t)
	s := w.Snapshot()
	if s.Call.State != view.CallIdle && time.Since(s.Call.Started) > longestCall {
		t.Fatalf("every call ends: one is %s after %s", s.Call.State, time.Since(s.Call.Started))
	}
	if s.Notice != nil && s.Notice.Code == view.Internal {
		t.Fatalf("the notice is %s", s.Notice.Code)
	}
}

func (w *world) checkDeliveries(t *rapid.T) {
	for d, receiver := range w.agentOf {
		allowed := w.account(d).allowed
		for _, prompt := range receiver.received() {
			at := slices.Index(allowed, prompt)
			if at < 0 {
				t.Fatalf("once, and only to its own session: %s got %q", receiver.info.ID, prompt)
			}
			allowed = allowed[at+1:]
		}
	}
	all := len(w.clipboard.received())
	for _, a := range w.agents {
		all += len(a.received())
	}
	if all > w.sends {
		t.Fatalf("no send without consent: %d prompts came of %d sends", all, w.sends)
	}
}

func (w *world) checkDrafts(t *rapid.T) {
	var held, acknowledged []string
	for _, d := range w.allDesks() {
		held = append(held, taskWord.FindAllString(d.draft.text+" "+d.send.parked(), -1)...)
	}
	for _, a := range append(slices.Clone(w.agents), w.clipboard) {
		acknowledged = append(acknowledged, a.acknowledged()...)
	}
	for _, word := range w.kept {
		if !slices.Contains(held, word) && !slices.Contains(taskWord.FindAllString(strings.Join(acknowledged, " "), -1), word) {
			t.Fatalf("the draft is never lost: %s is gone", word)
		}
	}
	w.kept = held
}

func (w *world) checkMicrophone(t *rapid.T) {
	connected := 0
	for _, conn := range w.provider.Conns() {
		seen := conn.Seen()
		fresh := seen.Audio[w.audioChecked[conn]:]
		if slices.Contains(fresh, forbidden) {
			t.Fatalf("no frame out while muted or between holds: one left")
		}
		if w.audioChecked[conn], w.samplesOut = len(seen.Audio), w.samplesOut+len(fresh); !seen.Closed {
			connected++
		}
	}
	if connected > 1 || (w.callHasMicrophone() && w.enrolment != nil && w.enrolment.Err() == nil) {
		t.Fatalf("one lease holder: %d calls are connected, and enrolment has %v", connected, w.enrolment != nil)
	}
}

func (w *world) callHasMicrophone() bool {
	return slices.Contains([]view.CallState{view.CallNegotiating, view.CallConnecting, view.CallConnected}, w.Snapshot().Call.State)
}

func (w *world) checkAllIsOver(t *rapid.T) {
	stillUp := slices.ContainsFunc(w.provider.Conns(), func(c *fakeprovider.Conn) bool { return !c.Seen().Closed })
	if state := w.Snapshot().Call.State; state != view.CallIdle || stillUp || w.device.IsOpen() {
		t.Fatalf("every call ends: it is %s, connected %v, microphone open %v", state, stillUp, w.device.IsOpen())
	}
}
