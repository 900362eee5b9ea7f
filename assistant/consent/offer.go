package consent

import "time"

const (
	// secondThoughts is how soon after stopping a send a "no" is still about that send.
	secondThoughts = 3 * time.Second
	// sameMoment allows for a key being noted just before the turn that it begins.
	sameMoment = 100 * time.Millisecond
)

type offer struct {
	Pending
	grant Grant
	// byModel is true for a question that a voice model raised, perhaps before the transcript that led to it.
	byModel bool
}

// Offer returns the undecided send or answer, unless the draft or the agent's question has changed under it.
func (m *Machine) Offer(f Facts) Pending {
	if m.outdated(f) {
		return Pending{}
	}
	o := m.offer.Pending
	if o.State != Idle && o.Request.Revision != f.Revision { // the words that it waits for have begun to arrive
		o.Request.Text = f.Text
	}
	return o
}

func (m *Machine) outdated(f Facts) bool {
	o := m.offer
	shown := o.State == Asking || o.State == Countdown
	questionGone := o.Request.Question != "" && o.Request.Question != f.Question
	return shown && o.Request.Revision != f.Revision || questionGone
}

// Asked reports whether a turn that began at the given time can reply to a question of ours.
func (m *Machine) Asked(started time.Time, f Facts) bool {
	o := m.Offer(f)
	return o.State == Asking && !started.Before(o.Since) && started.Before(o.Until)
}

// Refusable reports whether a turn that began at the given time has anything to refuse.
func (m *Machine) Refusable(started time.Time) bool {
	return m.offer.State != Idle || m.Delivery().State != Idle || m.justInterrupted(started)
}

// Cancellable is Refusable less a send that has left, which no refusal can call back.
func (m *Machine) Cancellable(started time.Time) bool {
	return m.offer.State != Idle || len(m.queue) > 0 || m.justInterrupted(started)
}

func (m *Machine) justInterrupted(started time.Time) bool {
	return started.Before(m.interrupted.Add(secondThoughts))
}

// InterruptedBy reports whether the turn that began at the given time is the speech that stopped a send.
func (m *Machine) InterruptedBy(started time.Time) bool {
	return started.Before(m.interrupted.Add(sameMoment))
}

// Ask raises a question of ours in place of any other offer.
func (m *Machine) Ask(r Request, byModel bool, f Facts) {
	m.offer = offer{Pending: Pending{Request: r}, byModel: byModel}
	m.enter(Asking, AskLapse, f)
}

// Authorise takes the user's consent in place of any other offer. The caller has checked that the request can go.
func (m *Machine) Authorise(r Request, g Grant, f Facts) Effect {
	if before := m.Offer(f); before.Request.FromDraft() == r.FromDraft() {
		g.confirms = m.Asked(g.Started, f) || (before.State == Countdown && m.offer.grant.confirms)
	}
	m.offer = offer{Pending: Pending{Request: r}, grant: g}
	if g.Late || m.cancelled.After(g.Ended) {
		return m.endOffer(Cancelled)
	}
	return m.proceed(f)
}

// Press is the talk key going down, a typed turn beginning or a call ending. A question of ours stays, for its yes.
func (m *Machine) Press(now time.Time) Effect {
	m.pressed = now
	if m.offer.State == Idle || m.offer.State == Asking {
		return Effect{}
	}
	return m.interrupt(now)
}

// Heard is a turn that neither replies to the offer nor refuses it.
func (m *Machine) Heard(started time.Time) Effect {
	m.interrupted = time.Time{}
	o := m.offer
	if o.State == AwaitingSpeech || (o.byModel && o.Since.After(started)) {
		return Effect{} // the offer was made for this very turn
	}
	return m.Void()
}

// Void ends the offer.
func (m *Machine) Void() Effect {
	switch m.offer.State {
	case Idle:
		return Effect{}
	case Asking:
		return m.endOffer(Withdrawn)
	}
	return m.endOffer(Cancelled)
}

// Displace ends an offer for a reason that the user may not have noticed, so a yes or no just after may be meant for it.
func (m *Machine) Displace(now time.Time) Effect {
	m.interrupted = now
	return m.Void()
}

// Missed says that the words of a turn were lost, so that a spoken send is asked about until the draft changes.
func (m *Machine) Missed(now time.Time) { m.missed = now }

// Revoke ends the offer, and also the consent in any speech up to the given time that has yet to be transcribed.
func (m *Machine) Revoke(at time.Time) Effect {
	if at.After(m.cancelled) {
		m.cancelled = at
	}
	m.interrupted = time.Time{}
	return m.Void()
}

// Answering reports whether an answer to the question is on its way.
func (m *Machine) Answering(question string) bool {
	return question != "" && (m.answering == question || m.delivery.request.Question == question)
}

// Answered says that an answer has arrived or failed.
func (m *Machine) Answered(question string) {
	if m.answering == question {
		m.answering = ""
	}
}

func (m *Machine) advanceOffer(f Facts) Effect {
	o := m.offer
	switch {
	case o.State == Idle:
	case m.outdated(f):
		return m.Void()
	case o.State == Asking:
		// The speech under way may be a yes that began in time.
		if !f.Now.Before(o.Until) && !f.Hearing {
			m.interrupted = f.Now
			return m.Void()
		}
	case f.Hearing && o.State != AwaitingSpeech:
		return m.interrupt(f.Now)
	case o.State != Countdown:
		return m.proceed(f)
	case !f.Now.Before(o.Until):
		return m.decide(f)
	}
	return Effect{}
}

// proceed waits for the user's words to reach the draft, and then weighs the consent.
func (m *Machine) proceed(f Facts) Effect {
	o := &m.offer
	send := o.Request.FromDraft()
	switch {
	case f.Hearing && !o.grant.ByHand:
		m.interrupted = f.Now
		return m.endOffer(NeedsQuestion)
	case f.Hearing && send:
		return m.wait(AwaitingSpeech, Lapse, f)
	case f.Drafting && send:
		return m.wait(AwaitingModel, ModelWait, f)
	}
	switch m.weigh(f) {
	case askFirst:
		return m.endOffer(NeedsQuestion)
	case countDown:
		if o.Request.Revision != f.Revision { // the model has drafted the turn's words
			o.Request = o.Request.Redrafted(f.Text, f.Revision)
		}
		m.enter(Countdown, CountdownTime, f)
		return Effect{}
	}
	return m.decide(f)
}

// wait enters a state or stays in it, and asks once that has taken too long.
func (m *Machine) wait(state State, limit time.Duration, f Facts) Effect {
	switch {
	case m.offer.State != state:
		m.enter(state, limit, f)
	case !f.Now.Before(m.offer.Until):
		return m.endOffer(NeedsQuestion)
	}
	return Effect{}
}

func (m *Machine) enter(state State, limit time.Duration, f Facts) {
	m.offer.State, m.offer.Since, m.offer.Until = state, f.Now, f.Now.Add(limit)
}

func (m *Machine) interrupt(now time.Time) Effect {
	m.interrupted = now
	return m.endOffer(Cancelled)
}

// decide is reached only with the user's consent to the request.
func (m *Machine) decide(f Facts) Effect {
	r := m.offer.Request
	switch {
	case r.PicksLabels():
		m.answering = r.Question
		return m.endOffer(Answer)
	case r.Command != "":
		return m.endOffer(RunCommand)
	case m.MustWait(r, f):
		m.enqueue(r.Text)
		return m.endOffer(Enqueue)
	}
	m.offer = offer{}
	return m.deliver(delivery{request: r}, f)
}

func (m *Machine) endOffer(action Action) Effect {
	effect := Effect{Action: action, Request: m.offer.Request}
	m.offer = offer{}
	return effect
}
