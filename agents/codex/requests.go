package codex

import (
	"slices"

	"earshot/agents/internal/apisession"
	"earshot/internal/notices"
)

// perform does what a session has been asked.
func (d *daemon) perform(r apisession.Request) {
	d.findTerminals() // its terminal may have died this very moment
	d.review()
	i := slices.IndexFunc(d.threads, func(t *thread) bool { return t.session == r.Session })
	switch {
	case i < 0:
		r.Settle(notices.AgentGone.Err())
	case r.Op == apisession.Answer:
		d.answer(d.threads[i], r)
	default:
		d.submit(d.threads[i], r)
	}
}

// submit first checks that the daemon answers. A stalled one would read the prompt when it woke, however late.
func (d *daemon) submit(t *thread, r apisession.Request) {
	if t.working {
		r.Settle(notices.AgentBusy.Err()) // the daemon would steer the running turn with it
		return
	}
	ask(d, "thread/loaded/list", call{Limit: 1}, func(struct{}, *failure) {
		switch {
		case t.session != r.Session:
			r.Settle(notices.AgentGone.Err())
		case r.Late():
			r.Settle(notices.SendFailed.Err())
		case t.working:
			r.Settle(notices.AgentBusy.Err())
		default:
			d.startTurn(t, r)
		}
	})
}

func (d *daemon) startTurn(t *thread, r apisession.Request) {
	t.expected, t.attempts = true, 0
	d.subscribe(t)
	ask(d, "turn/start", call{ThreadID: t.ID, Input: []input{{"text", r.Text}}}, func(result struct{ Turn turn }, failed *failure) {
		accepted := failed == nil && result.Turn.ID != ""
		if accepted && t.expected && t.subscription == retrying {
			t.subscription = none // a thread's first turn has just made it possible
		}
		t.expected = t.expected && accepted
		switch {
		case accepted:
			r.Settle(nil)
		case failed == nil:
			r.Settle(notices.SendUnknown.Err())
		case failed.unrecognised():
			r.Settle(notices.AgentUnrecognised.Err())
		default:
			r.Settle(notices.SendFailed.Err())
		}
	})
}

func (d *daemon) answer(t *thread, r apisession.Request) {
	open := t.open[r.Question]
	if open == nil || open.answered != nil {
		r.Settle(notices.QuestionGone.Err())
		return
	}
	if err := open.question.Check(r.Labels); err != nil {
		r.Settle(err)
		return
	}
	result := answers{map[string]labels{}}
	for i, part := range open.parts {
		result.Answers[part] = labels{r.Labels[i]}
	}
	open.answered = r.Settle
	d.send(outgoing{ID: open.id, Result: &result})
}
