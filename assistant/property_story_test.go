package assistant

import (
	"fmt"
	"strings"
	"time"

	"pgregory.net/rapid"
)

const storyLines = 40

// story is what a run did and showed. Goroutines that wake at the same instant run in any order,
// so rapid cannot always replay a failure, and this is then all there is to go by.
type story struct {
	lines     []string
	lastState string
}

func (s *story) note(format string, args ...any) {
	s.lines = append(s.lines, time.Now().Format("15:04:05.000 ")+fmt.Sprintf(format, args...))
}

func (w *world) tellState() {
	now := w.Snapshot()
	state := fmt.Sprintf("  %s %s %s", now.Call.Binding, now.Call.Mode, now.Call.State)
	for _, s := range w.shown() {
		state += fmt.Sprintf(" | %s %s %s %.60q+%.30q %s unconfirmed=%v", s.ID, s.Draft.ID, s.State, s.Draft.Text, s.Draft.Waiting, s.Send.State, s.Send.Unconfirmed)
	}
	if now.Notice != nil {
		state += " | " + string(now.Notice.Code)
	}
	state += " | focus " + now.Draft.ID
	if state != w.lastState {
		w.lastState = state
		w.note("%s", state)
	}
}

func (w *world) fail(t *rapid.T, format string, args ...any) {
	t.Helper()
	t.Fatalf("%s\n%s", fmt.Sprintf(format, args...), strings.Join(w.lines[max(0, len(w.lines)-storyLines):], "\n"))
}

// draw picks a value, and tells the story of it.
func draw[V any](w *world, t *rapid.T, label string, values ...V) V {
	value := rapid.SampledFrom(values).Draw(t, label)
	w.note("%s: %v", label, value)
	return value
}
