package terminal

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"earshot/agents"
	"earshot/agents/internal/screen"
	"earshot/test/testkit/must"
	"earshot/test/testkit/scaling"
)

func TestAHookReadsAnOversizedPayloadAndDropsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // so that a slow machine cannot miss payloadWait
		const frame = len(`{"prompt":""}`)
		stdin := strings.NewReader(`{"prompt":"` + strings.Repeat("x", maxPayload+1-frame) + `"}`)
		must.Equal(t, readPayload(stdin), nil)
		must.Equal(t, stdin.Len(), 0)
	})
}

func TestALongTextKeepsBothEnds(t *testing.T) {
	text := "<" + strings.Repeat("x", maxText-2) + ">"
	must.Equal(t, shorten(text), text)
	got := shorten(text + "?")
	must.Equal(t, strings.HasPrefix(got, "<x") && strings.Contains(got, "x … x") && strings.HasSuffix(got, "x>?"), true)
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
				open[event.ID] = true
			case agents.UserInputResolved:
				must.Equal(t, open[event.Resolves], true)
				delete(open, event.Resolves)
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

func BenchmarkPasteScaling(b *testing.B) {
	scaling.Texts(b, "draft", 2_400, func(text string) func() {
		return func() { must.Equal(b, screen.Squeeze(literal(text)) != "", true) }
	})
}
