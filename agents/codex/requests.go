package codex

import (
	"maps"
	"slices"
	"strings"

	"earshot/agents"
	"earshot/agents/internal/apisession"
	"earshot/internal/notices"
)

// commands are the slash commands that the daemon runs. The others, such as /new, are the terminal's own.
var commands = map[string]struct {
	method string
	target reviewTarget
}{
	"compact": {method: "thread/compact/start"},
	"review":  {"review/start", reviewTarget{Type: "uncommittedChanges"}},
}

func commandNames() []string { return slices.Sorted(maps.Keys(commands)) }

// perform first checks that the daemon answers. A stalled one would act on the request when it woke, however late.
func (d *daemon) perform(r apisession.Request) {
	d.findTerminals() // its terminal may have died this very moment
	d.review()
	i := slices.IndexFunc(d.threads, func(t *thread) bool { return t.session == r.Session })
	if i < 0 {
		r.Settle(notices.AgentGone.Err())
		return
	}
	t := d.threads[i]
	if r.Op == apisession.Answer && t.open[r.Question] != nil { // its id keeps a late answer from doing harm
		d.answer(t.open[r.Question], r)
		return
	}
	if err := t.refusal(r); err != nil {
		r.Settle(err)
		return
	}
	ask(d, "thread/loaded/list", call{Limit: 1}, func(struct{}, *failure) {
		switch err := t.refusal(r); {
		case err != nil:
			r.Settle(err)
		case r.Op == apisession.Submit:
			d.sendInput(t, r, r.Text, slices.Clone(t.async))
		case r.Op == apisession.Answer:
			d.sendInput(t, r, t.async[0].reply(r.Labels), []asyncQuestion{t.async[0]})
		case r.Op == apisession.Stop:
			d.stop(t, r)
		default:
			d.runCommand(t, r)
		}
	})
}

// refusal says why the thread cannot take the request now, if it cannot.
func (t *thread) refusal(r apisession.Request) error {
	if t.session != r.Session {
		return notices.AgentGone.Err()
	}
	state := t.session.State()
	running := state.Working() || t.expected
	switch {
	case r.Late():
		return notices.SendFailed.Err()
	case r.Op == apisession.Submit && t.awaitsUser(), r.Op == apisession.Command && running:
		return notices.AgentBusy.Err()
	case r.Op == apisession.Stop && !running:
		return notices.NothingToStop.Err()
	case r.Op == apisession.Answer && (len(t.async) == 0 || t.async[0].ID != r.Question):
		return notices.QuestionGone.Err()
	case r.Op == apisession.Answer:
		return t.async[0].Question.Check(r.Labels)
	default:
		return nil
	}
}

// sendInput gives the model a user's message, which closes the questions that it settles.
// turn/start also steers a running turn, and unlike turn/steer it cannot miss one that is just ending.
func (d *daemon) sendInput(t *thread, r apisession.Request, text string, settles []asyncQuestion) {
	d.expectTurn(t)
	ask(d, "turn/start", call{ThreadID: t.ID, Input: []input{{"text", text}}}, func(result struct{ Turn turn }, failed *failure) {
		accepted := failed == nil && result.Turn.ID != ""
		if accepted && t.expected && t.subscription == retrying {
			t.subscription = none // a thread's first turn has just made it possible
		}
		// Input that joined a turn which has ended since then begins no other.
		t.expected = t.expected && accepted && result.Turn.ID != t.lastTurn
		switch {
		case accepted:
			t.closeAsync(settles...)
			r.Settle(nil)
		case failed == nil:
			r.Settle(notices.SendUnknown.Err())
		case failed.unrecognised():
			r.Settle(notices.AgentUnrecognised.Err())
		case strings.Contains(failed.Message, "NotSteerable"): // a compaction or a review
			r.Settle(notices.AgentBusy.Err())
		default:
			r.Settle(notices.SendFailed.Err())
		}
	})
}

// expectTurn subscribes ahead of a call that starts a turn, so that none of the turn is missed.
func (d *daemon) expectTurn(t *thread) {
	t.expected, t.attempts = !t.working, 0
	d.subscribe(t)
}

func (d *daemon) runCommand(t *thread, r apisession.Request) {
	d.expectTurn(t)
	command := commands[r.Text]
	ask(d, command.method, call{ThreadID: t.ID, Target: command.target}, func(_ struct{}, failed *failure) {
		t.expected = t.expected && failed == nil
		r.Settle(failed.asCannot())
	})
}

// stop interrupts the turn and the sub-agents, which would otherwise work on.
func (d *daemon) stop(t *thread, r apisession.Request) {
	children := d.activeDescendants(t)
	t.cutShort = len(children) > 0
	for _, target := range append(children, t) {
		// An empty turn id stands for whichever turn runs, or is about to.
		ask(d, "turn/interrupt", call{ThreadID: target.ID, TurnID: new("")}, func(_ struct{}, failed *failure) {
			if target != t {
				return
			}
			if failed == nil {
				t.expected = false
			}
			r.Settle(failed.asCannot())
		})
	}
	if t.done != nil { // only its sub-agents held the turn open, so the daemon will report no other end
		t.done = nil
		t.finish(agents.TurnInterrupted, "")
	}
}

func (d *daemon) answer(open *request, r apisession.Request) {
	if open.answered != nil {
		r.Settle(notices.QuestionGone.Err())
		return
	}
	if err := open.question.Check(r.Labels); err != nil {
		r.Settle(err)
		return
	}
	result := answers{map[string]labels{}}
	for i, id := range open.parts {
		picked := r.Labels[i]
		if text, own := open.question.Parts[i].OwnWords(picked); own {
			picked = []string{notePrefix + text}
		}
		result.Answers[id] = labels{picked}
	}
	open.answered = r.Settle
	d.send(outgoing{ID: open.id, Result: &result})
}
