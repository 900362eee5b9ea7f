package assistant

import (
	"context"
	"time"

	"earshot/agents"
	"earshot/internal/view"
)

// acknowledgeLimit allows for a model that is slow to its first word, which is all that some agents give as a sign.
const acknowledgeLimit = 45 * time.Second

// dispatch is reached only with the user's consent to text.
func (a *Assistant) dispatch(d *desk, text string, result *outcome) {
	if err := a.sendable(d, text); err != nil {
		a.conclude(result, err)
		return
	}
	if was := d.send.reset(); was.outcome != nil {
		result.then(func(r *view.Error) { was.outcome.settle(r) }) // a click overtook the countdown
	}
	a.Retract(view.SendConfirm)
	// All that can differ is a trailing "send it", which has now proved to be a command.
	a.replace(d, text, bySend)
	if d.state() == view.SessionIdle || d.info.CopyOnly {
		d.send = send{text: text}
		a.deliver(d, result)
		return
	}
	a.replace(d, "", bySend)
	d.send = send{state: view.SendQueued, text: text, outside: true}
	a.conclude(result, view.SendWaiting.Err())
}

func (a *Assistant) deliver(d *desk, result *outcome) {
	ctx, cancel := context.WithTimeout(context.Background(), acknowledgeLimit)
	d.send.state, d.send.abort = view.SendDelivering, cancel
	session, text, copyOnly := d.session, d.send.text, d.session == nil || d.info.CopyOnly
	go func() {
		defer cancel()
		var delivery agents.Delivery
		var err error
		if copyOnly {
			delivery, err = agents.Copied, a.Copy(ctx, text)
		} else {
			delivery, err = session.Submit(ctx, text)
		}
		a.Loop.Post(func() { a.delivered(d, delivery, err, result) })
	}()
}

func (a *Assistant) delivered(d *desk, delivery agents.Delivery, err error, result *outcome) {
	var report error
	if err != nil {
		a.giveBack(d)
		report = view.SendFailed.Wrap(err)
	} else {
		was := d.send.reset()
		if !was.outside {
			a.replace(d, without(d.draft.text, was.text), bySend)
		}
		report = view.Copied.Err()
		if delivery == agents.Delivered {
			report, d.ours = view.Sent.Err(), true
			d.remember("User", was.text)
		}
	}
	if d != a.focused {
		report = view.CodeOf(report).Errorf("%s", d.info.Name())
	}
	a.Notify(report)
	a.announce(d, topicSend, spokenOutcome(d, view.CodeOf(report)))
	result.settle(report)

	// Held back so that "sent" never comes after "done", and each in a task of its own so that views see both.
	for _, event := range d.heldEvents {
		a.Loop.Then(func() { a.observe(d, event) })
	}
	d.heldEvents = nil
}

// giveBack ends a send and leaves its text in the draft.
func (a *Assistant) giveBack(d *desk) {
	if was := d.send.reset(); was.outside {
		a.replace(d, paragraphs(was.text, d.draft.text), bySend)
	}
}
