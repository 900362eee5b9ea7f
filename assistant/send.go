package assistant

import (
	"time"

	"earshot/internal/loop"
	"earshot/internal/view"
)

// send is a desk's one send, from "send this?" to the agent's acknowledgement. The zero value is none.
type send struct {
	state        view.SendState
	text         string
	since, until time.Time
	outcome      *outcome
	// words are the dictated command, in case the user was only pausing in mid-sentence.
	words string
	// outside is true if text has left the draft to wait for a busy agent.
	outside bool
	abort   func()
	timer   loop.Timer
}

func (s *send) underWay() bool { return s.state == view.SendQueued || s.state == view.SendDelivering }

func (s *send) parked() string {
	if s.outside {
		return s.text
	}
	return ""
}

func (s *send) reset() (was send) {
	s.timer.Stop()
	was, *s = *s, send{}
	return was
}

// offered is the text that a send would carry: the draft, less a trailing phrase while "send this?" shows it so.
func (d *desk) offered() string {
	if d.send.state == view.SendAsking || d.send.state == view.SendCountdown {
		return d.send.text
	}
	return d.draft.text
}

// sendable says why text cannot go to a desk's session now.
func (a *Assistant) sendable(d *desk, text string) error {
	switch {
	case d.send.underWay():
		return view.SendPending.Err()
	case blank(text):
		return view.DraftEmpty.Err()
	case d.gone:
		return view.AgentGone.Err()
	case d != a.focused:
		return view.SendCancelled.Err()
	case a.focus.ambiguous:
		return view.SessionAmbiguous.Err()
	}
	return nil
}

// authorise carries out the gate's verdict on the user's words.
func (a *Assistant) authorise(d *desk, c command, result *outcome) {
	text := d.offered()
	if err := a.sendable(d, text); err != nil {
		a.conclude(result, err)
		return
	}
	switch weigh(c, d.draft, time.Now()) {
	case verdictRefuse:
		a.cancelConsent(d)
		a.conclude(result, view.SendCancelled.Err())
	case verdictAsk:
		a.ask(d, text, result)
	case verdictCountdown:
		a.await(d, view.SendCountdown, text, countdown, func() { a.dispatch(d, d.send.reset().text, result) })
		d.send.outcome = result
	case verdictSend:
		a.dispatch(d, text, result)
	}
}

// sendByHand is the Send button, the send key and `draft send`. seen is the revision on screen, if known.
func (a *Assistant) sendByHand(d *desk, seen uint64, result *outcome) {
	if seen != 0 && seen != d.draft.revision {
		a.conclude(result, view.DraftChanged.Err())
		return
	}
	if talk := a.talk; talk != nil && talk.desk == d && talk.transcribing() {
		// Sending now would leave out the words just spoken; sending later would include words not yet seen.
		revision := d.draft.revision
		talk.afterTurn(consentLapse, func(*heardTurn) {
			if d.draft.revision == revision && !talk.transcribing() {
				a.dispatch(d, d.offered(), result)
			} else {
				a.ask(d, d.offered(), result)
			}
		})
		return
	}
	a.dispatch(d, d.offered(), result)
}

// ask raises "send this?" over exactly what would go.
func (a *Assistant) ask(d *desk, text string, result *outcome) {
	if err := a.sendable(d, text); err != nil {
		a.conclude(result, err)
		return
	}
	a.await(d, view.SendAsking, text, askLapse, func() { a.cancelConsent(d) })
	a.conclude(result, view.SendConfirm.Err())
}

func (a *Assistant) await(d *desk, state view.SendState, text string, wait time.Duration, elapsed func()) {
	a.cancelConsent(d)
	now := time.Now()
	d.send = send{state: state, text: text, since: now, until: now.Add(wait)}
	d.send.timer.Set(a.Loop, wait, elapsed)
	a.dismissed = false
}

// cancelConsent voids a countdown and any question of ours.
func (a *Assistant) cancelConsent(d *desk) {
	a.cancelCountdown(d)
	if d.send.state == view.SendAsking {
		d.send.reset()
		a.Retract(view.SendConfirm)
	}
	a.stopConfirming(d)
}

func (a *Assistant) cancelCountdown(d *desk) {
	if d.send.state == view.SendCountdown {
		a.conclude(d.send.reset().outcome, view.SendCancelled.Err())
	}
}

// cancelSend also takes back a send that waits for the model's draft or for a busy agent.
func (a *Assistant) cancelSend(d *desk) {
	a.cancelConsent(d)
	if a.talk != nil && a.talk.desk == d {
		a.talk.dropConsent()
	}
	if d.send.state == view.SendQueued {
		a.giveBack(d)
		a.Notify(view.SendCancelled.Err())
	}
}

// Retract takes down a notice that is no longer true.
func (a *Assistant) Retract(codes ...view.Code) {
	for _, code := range codes {
		if a.notice != nil && a.notice.Code == code {
			a.notice = nil
		}
	}
}
