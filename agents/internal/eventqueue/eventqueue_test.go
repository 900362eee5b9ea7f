package eventqueue

import (
	"strconv"
	"testing"

	"earshot/agents"
)

func TestUnreadQueueKeepsTheNewest(t *testing.T) {
	q := New()
	for i := range 2 * capacity {
		q.Push(agents.Event{ID: strconv.Itoa(i)})
	}
	q.Close()
	q.Close()
	q.Push(agents.Event{ID: "after the end"})
	next := capacity
	for event := range q.Events() {
		if event.ID != strconv.Itoa(next) {
			t.Fatalf("got %s, want %d", event.ID, next)
		}
		next++
	}
	if next != 2*capacity {
		t.Errorf("the queue ended before %d", next)
	}
}
