package terminal

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"
	"time"

	"earshot/agents"
	"earshot/test/testkit/must"
)

// timeline plays hooks and statuses to a session's turns, a second apart.
type timeline struct {
	turnState
	now     time.Time
	journal Status // as a hook finds it
	events  []agents.Event
}

func newTimeline() *timeline {
	l := &timeline{now: time.Unix(1000, 0)}
	var state agents.State
	l.update = func(change func(*agents.State)) {
		was := state
		change(&state)
		l.events = append(l.events, agents.Changes(was, state)...)
	}
	return l
}

func (l *timeline) hook(r Report) {
	l.now = l.now.Add(time.Second)
	l.onHook(message{Report: r, At: l.now}, l.journal, nil)
}

// status is a change that came after the last hook, seen some time later.
func (l *timeline) status(activity Activity, seenAfter time.Duration) {
	since := l.now.Add(time.Millisecond)
	l.now = since.Add(seenAfter)
	l.review(Status{Activity: activity, Since: since}, l.now)
}

func (l *timeline) kinds() (kinds []agents.Kind) {
	for _, event := range l.events {
		kinds = append(kinds, event.Kind)
	}
	return kinds
}

func TestTurns(t *testing.T) {
	const (
		started, done, interrupted = agents.TurnStarted, agents.TurnCompleted, agents.TurnInterrupted
		asked, resolved            = agents.UserInputRequired, agents.UserInputResolved
	)
	approval, childsApproval := Report{What: Asked, Tool: "Write a"}, Report{What: Asked, Tool: "Write b", SubAgent: true}
	for name, c := range map[string]struct {
		play func(*timeline)
		want []agents.Kind
	}{
		"Esc on a dialog": {func(l *timeline) {
			l.hook(approval)
			l.status(Idle, time.Second)
			l.hook(Report{What: ToolDone, Tool: "Write a"})
		}, []agents.Kind{asked, resolved, interrupted}},
		"a stop hook on its way is not Esc": {func(l *timeline) {
			l.status(Idle, time.Millisecond)
			l.hook(Report{What: Stopped})
		}, []agents.Kind{done}},
		"the status from before the turn is not Esc": {func(l *timeline) {
			l.review(Status{Activity: Idle, Since: l.now.Add(-time.Hour)}, l.now.Add(time.Second))
		}, nil},
		"a turn that the agent never took up ends": {func(l *timeline) {
			l.review(Status{Activity: Idle, Since: l.now.Add(-time.Hour)}, l.now.Add(time.Minute))
		}, []agents.Kind{interrupted}},
		"an approval is over while its tool still runs": {func(l *timeline) {
			l.hook(approval)
			l.status(Busy, time.Second)
		}, []agents.Kind{asked, resolved}},
		"a dialog that is not drawn yet is not over": {func(l *timeline) {
			l.hook(approval)
			l.review(Status{Activity: Busy}, l.now.Add(time.Second))
		}, []agents.Kind{asked}},
		"another tool's end leaves an approval open": {func(l *timeline) {
			l.hook(approval)
			l.hook(Report{What: ToolDone, Tool: "Read b"})
		}, []agents.Kind{asked}},
		"a dialog without a hook": {func(l *timeline) { l.status(Waiting, time.Minute) }, []agents.Kind{asked}},
		"a sub-agent in the background": {func(l *timeline) {
			l.hook(Report{What: Stopped, Background: true})
			l.status(Busy, time.Minute)
			l.hook(Report{What: ToolDone, SubAgent: true, Plan: []agents.Step{{Text: "its own"}}})
		}, nil},
		"its approval is given, and its result ends the turn": {func(l *timeline) {
			l.hook(Report{What: Stopped, Background: true})
			l.hook(childsApproval)
			l.status(Busy, time.Second)
			l.hook(Report{What: Prompted, Automatic: true})
			l.hook(Report{What: Stopped})
		}, []agents.Kind{asked, resolved, done}},
		"the user types a prompt while it works": {func(l *timeline) {
			l.hook(Report{What: Stopped, Background: true})
			l.hook(Report{What: Prompted})
		}, []agents.Kind{started}},
		"it outlives a failed turn, and keeps the agent busy": {func(l *timeline) {
			l.hook(Report{What: Failed})
			l.journal.Activity = Busy
			l.hook(childsApproval)
			l.status(Busy, time.Second)
			l.status(Idle, time.Second)
		}, []agents.Kind{agents.TurnFailed, started, asked, resolved, agents.TurnPaused}},
		"it asks while the agent is idle": {func(l *timeline) {
			l.hook(Report{What: Stopped})
			l.hook(childsApproval)
			l.hook(Report{What: ToolDone, Tool: childsApproval.Tool, SubAgent: true})
		}, []agents.Kind{done, asked, resolved}},
		"a command in the background": {func(l *timeline) {
			l.hook(Report{What: Stopped, Background: true})
			l.status(Idle, time.Second)
			l.hook(Report{What: Prompted})
			l.hook(Report{What: Stopped})
		}, []agents.Kind{agents.TurnPaused, started, done}},
		"another hook refuses the stop": {func(l *timeline) {
			l.hook(Report{What: Stopped})
			l.hook(Report{What: ToolDone})
			l.hook(Report{What: Stopped})
		}, []agents.Kind{done, started, done}},
	} {
		t.Run(name, func(t *testing.T) {
			l := newTimeline()
			l.hook(Report{What: Prompted})
			c.play(l)
			must.Equal(t, l.kinds(), append([]agents.Kind{started}, c.want...))
		})
	}
}

func TestTasksMakeAPlan(t *testing.T) {
	l := newTimeline()
	for _, task := range []Task{
		{ID: "1", Step: agents.Step{Text: "Read"}}, {ID: "2", Step: agents.Step{Text: "Drop"}}, {ID: "3", Step: agents.Step{Text: "Write"}},
		{ID: "1", Step: agents.Step{Status: agents.StepCompleted}}, {ID: "2", Deleted: true},
		{ID: "9", Step: agents.Step{Status: agents.StepCompleted}}, // made before Earshot started
	} {
		l.hook(Report{What: ToolDone, Task: &task})
	}
	must.Equal(t, len(l.events), 6)
	must.Equal(t, l.events[5].Plan, []agents.Step{{Text: "Read", Status: agents.StepCompleted}, {Text: "Write", Status: agents.StepPending}})
}

func TestDialogsAndTasksAreBounded(t *testing.T) {
	l := newTimeline()
	for i := range maxTasks + 1 {
		id := strconv.Itoa(i)
		l.hook(Report{What: Asked, Tool: id})
		l.hook(Report{What: ToolDone, Tool: "task", Task: &Task{ID: id, Step: agents.Step{Text: id}}})
	}
	must.Equal(t, []int{len(l.open), len(l.tasks)}, []int{maxOpen, maxTasks})
}

// A line is a hook's message to the tray, or else the agent's status.
func FuzzHookMessages(f *testing.F) {
	f.Add(`{"what":"prompted"}
{"what":"asked","tool":"a","question":{"parts":[{"options":["x"]}]}}
{"what":"asked","tool":"b","alone":true,"sub_agent":true}
3
{"what":"tool_done","tool":"b","plan":[{}],"task":{"id":"1","text":"t"}}
{"what":"stopped","background":true}
1
{"what":"failed"}
{"what":"cleared"}`)
	f.Fuzz(func(t *testing.T, lines string) {
		l, overBackground := newTimeline(), map[int]bool{}
		for line := range strings.Lines(lines) {
			var m message
			if json.Unmarshal([]byte(line), &m) == nil {
				overBackground[len(l.events)] = l.background && m.What == Prompted && !m.Automatic
				l.hook(m.Report)
			} else {
				l.status(Activity(line[0]%4), time.Duration(len(line))*time.Second)
			}
		}
		l.resolve(anyRequest)
		open, working := map[string]bool{}, false
		for i, event := range l.events {
			switch event.Kind {
			case agents.UserInputRequired:
				open[event.Request] = true
			case agents.UserInputResolved:
				must.Equal(t, open[event.Request], true)
				delete(open, event.Request)
			case agents.TurnStarted, agents.PlanUpdated:
				must.Equal(t, working, event.Kind == agents.PlanUpdated || overBackground[i])
				working = true
			default:
				must.Equal(t, len(open), 0)
				working = false
			}
		}
		must.Equal(t, len(open), 0)
	})
}

func TestALongLastMessageKeepsBothEnds(t *testing.T) {
	l := newTimeline()
	l.hook(Report{What: Prompted})
	l.hook(Report{What: Stopped, Text: "<" + strings.Repeat("x", maxText) + ">"})
	got := l.events[len(l.events)-1].Text
	must.Equal(t, len(got) <= maxText && strings.HasPrefix(got, "<x") && strings.Contains(got, "x … x") && strings.HasSuffix(got, "x>"), true)
}

func TestAFailureIsToldBeforeTheApprovalThatItCloses(t *testing.T) {
	l := newTimeline()
	l.hook(Report{What: Prompted})
	l.hook(Report{What: Stopped})
	l.hook(Report{What: Asked, Tool: "Write", SubAgent: true})
	l.events = nil
	l.hook(Report{What: Failed})
	must.Equal(t, l.kinds()[0], agents.TurnFailed)
}
