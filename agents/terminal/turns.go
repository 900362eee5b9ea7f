package terminal

import (
	"cmp"
	"io"
	"reflect"
	"slices"
	"strconv"
	"time"

	"earshot/agents"
	"earshot/internal/bounded"
)

const (
	maxOpen  = 32 // unanswered questions and approvals
	maxTasks = 256
	// lookAgain is how often to poll a dialog that sends no hook when it closes.
	lookAgain = time.Second
	// hookGrace is how long an agent's status may contradict its hooks before the status is believed.
	hookGrace = 5 * time.Second
	// startGrace is how long it may take to note that a turn has begun. Gemini CLI first asks a model which model to use.
	startGrace = 30 * time.Second
)

// turnState derives a session's turns and requests from hooks and statuses. It reads no clock, and its only I/O is to release hooks.
type turnState struct {
	name   string // keeps its requests' ids apart from other sessions'
	update func(func(*agents.State))
	serial int

	lastHook    time.Time
	running     bool
	startedAt   time.Time
	prompt      string       // the running turn's latest
	background  bool         // the agent has stopped, and its background work has not
	stopMessage string       // its last message before that stop
	ended       agents.Event // how the last turn ended
	open        []*request
	tasks       []Task
}

// request is a question or an approval that the agent waits on.
type request struct {
	agents.Request
	tool   string
	at     time.Time
	hook   io.WriteCloser // nil unless a hook waits for the answer
	shown  bool           // the agent has been seen waiting for it
	closed chan struct{}
}

func anyRequest(*request) bool { return true }

func (r *request) release() {
	if r.hook != nil {
		_ = r.hook.Close()
	}
	r.hook = nil
}

func (t *turnState) active() bool { return t.running || len(t.open) > 0 }

// repeats reports whether a prompt hook has run twice for one prompt, as when it is in two settings files.
func (t *turnState) repeats(prompt string) bool {
	return t.running && !t.background && prompt == t.prompt
}

// onHook takes a hook's message, and reports whether it keeps the hook. status is read only for a stop or a dialog.
func (t *turnState) onHook(m message, status Status, hook io.WriteCloser) (kept bool) {
	t.lastHook = m.At
	// A tool or a dialog shows that a turn runs: another hook may have refused the stop, or the tray missed the prompt.
	// A hook from a cancelled tool must not start a turn.
	if !m.SubAgent && (m.What == Asked || (m.What == ToolDone && t.ended.Kind != agents.TurnInterrupted)) {
		t.start(m.At)
	}
	switch m.What {
	case Cleared:
		t.tasks = nil
		if t.running {
			t.finish(agents.Event{Kind: agents.TurnInterrupted})
		}
	case Prompted:
		if t.ended.Kind != "" && !slices.ContainsFunc(t.tasks, func(task Task) bool { return task.Status != agents.StepCompleted }) {
			t.tasks = nil
		}
		// Background work kept the last turn open, and the user has begun another.
		if t.background && !m.Automatic {
			t.running = false
		}
		t.start(m.At)
		t.prompt = m.Text
	case Asked:
		// A sub-agent has outlived its turn. The agent takes no prompt from us while it works on.
		if !t.running && (status.Activity == Busy || status.Activity == Waiting) {
			t.start(m.At)
			t.background, t.stopMessage = true, ""
		}
		return t.ask(m, hook)
	case ToolDone:
		t.resolve(func(r *request) bool { return r.tool == m.Tool })
		if t.running && !m.SubAgent {
			t.plan(m.Plan, m.Task)
		}
	case Stopped:
		if m.Background {
			t.start(m.At)
			t.background, t.stopMessage = true, bounded.Ends(m.Text, maxText)
		} else {
			t.finish(agents.Event{Kind: cmp.Or(status.Ending.Kind, agents.TurnCompleted), Text: bounded.Ends(cmp.Or(status.Ending.Text, m.Text), maxText)})
		}
	case Failed:
		t.finish(agents.Event{Kind: agents.TurnFailed, Text: m.Text})
	}
	return false
}

func (t *turnState) start(at time.Time) {
	t.background = false
	if !t.running {
		t.running, t.startedAt, t.prompt, t.ended = true, at, "", agents.Event{}
		t.update((*agents.State).Begin)
	}
}

func (t *turnState) finish(event agents.Event) {
	if event.Kind == agents.TurnInterrupted {
		event.Text = ""
	}
	cutsRequestShort := len(t.open) > 0 && event.Kind != agents.TurnCompleted
	if t.ended.Kind != event.Kind || t.ended.Text != event.Text || cutsRequestShort {
		t.running, t.background, t.ended = false, false, event
		// The ending goes first, or a queued send could leave in the moment before a failure is known.
		t.update(func(s *agents.State) { s.End(event.Kind, event.Text) })
		t.resolve(anyRequest)
	}
}

func (t *turnState) ask(m message, hook io.WriteCloser) (kept bool) {
	repeats := func(r *request) bool {
		return r.tool == m.Tool && r.Text == m.Text && reflect.DeepEqual(r.Question, m.Question)
	}
	if slices.ContainsFunc(t.open, repeats) {
		return false
	}
	t.resolve(func(r *request) bool { return m.Alone || r.tool == "" })
	if len(t.open) == maxOpen {
		return false
	}
	t.serial++
	asked := agents.Request{ID: t.name + "-" + strconv.Itoa(t.serial), Text: m.Text, Question: m.Question}
	t.update(func(s *agents.State) { s.Ask(asked) })
	r := &request{Request: asked, tool: m.Tool, at: m.At, closed: make(chan struct{})}
	if m.Waits {
		r.hook = hook
	}
	t.open = append(t.open, r)
	return m.Waits
}

func (t *turnState) resolve(over func(*request) bool) {
	t.open = slices.DeleteFunc(t.open, func(r *request) bool {
		if !over(r) {
			return false
		}
		r.release()
		close(r.closed)
		t.update(func(s *agents.State) { s.Resolve(r.ID) })
		return true
	})
}

func (t *turnState) plan(whole []agents.Step, change *Task) {
	tasks := slices.Clone(t.tasks)
	if whole != nil {
		tasks = nil
		for _, step := range whole[:min(len(whole), maxTasks)] {
			tasks = append(tasks, Task{Step: step})
		}
	}
	if change != nil {
		switch i := slices.IndexFunc(tasks, func(task Task) bool { return task.ID == change.ID }); {
		case i >= 0 && change.Deleted:
			tasks = slices.Delete(tasks, i, i+1)
		case i >= 0:
			tasks[i].Step = agents.Step{Text: cmp.Or(change.Text, tasks[i].Text), Status: cmp.Or(change.Status, tasks[i].Status)}
		case change.Text != "" && !change.Deleted && len(tasks) < maxTasks:
			tasks = append(tasks, Task{ID: change.ID, Step: agents.Step{Text: change.Text, Status: cmp.Or(change.Status, agents.StepPending)}})
		}
	}
	if slices.Equal(tasks, t.tasks) {
		return
	}
	t.tasks = tasks
	var steps []agents.Step
	for _, task := range tasks {
		steps = append(steps, task.Step)
	}
	t.update(func(s *agents.State) { s.SetPlan(steps) })
}

// review corrects what the hooks have said by the agent's status. It returns the delay until the next review, or 0 for none.
func (t *turnState) review(status Status, now time.Time) (again time.Duration) {
	switch status.Activity {
	case Idle:
		return t.sawIdle(status, now)
	case Waiting:
		again = t.sawWaiting(status, now)
	case Busy:
		// A hook comes before its dialog, so an agent that still looks busy may not have drawn it yet.
		t.resolve(func(r *request) bool { return r.shown || status.Since.After(r.at) })
		for _, r := range t.open {
			if now.Sub(r.at) > hookGrace {
				r.release() // this agent shows no dialog until its hook has ended
			} else {
				again = lookAgain
			}
		}
	}
	if status.Since.IsZero() && status.Activity != Unknown && len(t.open) > 0 {
		return lookAgain
	}
	return again
}

func (t *turnState) sawIdle(status Status, now time.Time) (again time.Duration) {
	// A status is stamped to the millisecond, and may be the one from before the turn.
	if now.Sub(status.Since) < settle || (status.Since.Before(t.startedAt.Truncate(time.Millisecond)) && now.Sub(t.lastHook) < startGrace) {
		return settle
	}
	switch {
	case !t.running:
		t.resolve(anyRequest)
	case t.background:
		t.finish(agents.Event{Kind: agents.TurnPaused, Text: t.stopMessage})
	default:
		t.finish(agents.Event{Kind: cmp.Or(status.Ending.Kind, agents.TurnInterrupted), Text: bounded.Ends(status.Ending.Text, maxText)})
	}
	return 0
}

func (t *turnState) sawWaiting(status Status, now time.Time) (again time.Duration) {
	// Some dialogs have no hook. One that was there before the last hook has been dealt with.
	if len(t.open) == 0 && t.running && !status.Since.Before(t.lastHook) {
		if !t.lastHook.IsZero() && now.Sub(status.Since) < hookGrace {
			return lookAgain
		}
		unnamed := message{At: now}
		if status.Asking {
			unnamed.Question = &agents.Question{}
		}
		t.ask(unnamed, nil)
	}
	for _, r := range t.open {
		r.shown = true
	}
	return 0
}

// restore sets the state from the status alone, unless a hook has already come.
func (t *turnState) restore(status Status, now time.Time) (again time.Duration) {
	if !t.lastHook.IsZero() || (status.Activity != Busy && status.Activity != Waiting) {
		return 0
	}
	t.start(status.Since)
	return t.review(status, now)
}
