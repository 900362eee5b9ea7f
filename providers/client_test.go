package providers_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/voicelab"
)

// client reads a Conn's events, and holds them to the rules of events.go when the test ends.
type client struct {
	t        *testing.T
	conn     providers.Conn
	patience time.Duration

	mu      sync.Mutex
	events  []providers.Event
	changed chan struct{} // replaced at each event, and left closed at the end
}

func newClient(t *testing.T, conn providers.Conn, mode protocol.CallMode) *client {
	c := &client{t: t, conn: conn, patience: voicelab.Patience, changed: make(chan struct{})}
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		for event := range conn.Events() {
			c.mu.Lock()
			c.events = append(c.events, event)
			close(c.changed)
			c.changed = make(chan struct{})
			c.mu.Unlock()
		}
	}()
	t.Cleanup(func() {
		if err := conn.Close(); err != nil {
			t.Errorf("Close: %v", err)
		}
		select {
		case <-drained:
			checkOrder(t, c.events, mode)
		case <-time.After(voicelab.Patience):
			t.Error("the events did not end after Close")
		}
	})
	return c
}

func (c *client) watch() ([]providers.Event, <-chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.events, c.changed
}

// all returns the events of one type so far.
func all[E providers.Event](c *client) []E {
	events, _ := c.watch()
	var found []E
	for _, event := range events {
		if e, ok := event.(E); ok {
			found = append(found, e)
		}
	}
	return found
}

// until waits for a condition on the events.
func (c *client) until(what string, met func() bool) {
	c.t.Helper()
	timeout := time.After(c.patience)
	for {
		events, changed := c.watch()
		if met() {
			return
		}
		if len(events) > 0 {
			if closed, ok := events[len(events)-1].(providers.Closed); ok {
				c.t.Fatalf("the call ended with %v before %s; events: %s", closed.Err, what, describe(events))
			}
		}
		select {
		case <-changed:
		case <-timeout:
			c.t.Fatalf("timed out waiting for %s; events: %s", what, describe(events))
		}
	}
}

// await returns the first event of a type, past or future, that matches. nil matches any.
func await[E providers.Event](c *client, matches func(E) bool) (found E) {
	c.t.Helper()
	c.until(fmt.Sprintf("a matching %T", found), func() bool {
		return slices.ContainsFunc(all[E](c), func(e E) bool {
			found = e
			return matches == nil || matches(e)
		})
	})
	return found
}

// final waits for an utterance's final transcript.
func (c *client) final(utterance string) providers.Transcript {
	c.t.Helper()
	return await(c, func(e providers.Transcript) bool { return e.Final && e.Utterance == utterance })
}

// played joins the audio of one reply.
func (c *client) played(reply string) (pcm []int16) {
	for _, e := range all[providers.ReplyAudio](c) {
		if e.Reply == reply {
			pcm = append(pcm, e.PCM...)
		}
	}
	return pcm
}

func describe(events []providers.Event) (text string) {
	for _, event := range events {
		switch e := event.(type) {
		case providers.ReplyAudio: // too bulky
		case providers.ToolCalls:
			text += fmt.Sprintf("\n\t%T%s", e, e)
		default:
			text += fmt.Sprintf("\n\t%T%+v", e, e)
		}
	}
	return text
}

func checkOrder(t *testing.T, events []providers.Event, mode protocol.CallMode) {
	started, final, done, called := map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}
	for i, event := range events {
		broken := false
		switch e := event.(type) {
		case providers.SpeechStarted:
			broken, started[e.Utterance] = mode == protocol.ModeHold || started[e.Utterance], true
		case providers.SpeechStopped:
			broken = mode == protocol.ModeHandsFree && !started[e.Utterance] || final[e.Utterance]
		case providers.Transcript:
			broken = mode == protocol.ModeHandsFree && !started[e.Utterance] || final[e.Utterance] || e.Unsure && !e.Final
			final[e.Utterance] = e.Final
		case providers.ReplyAudio:
			broken = done[e.Reply] || e.Item == "" || len(e.PCM) == 0
		case providers.ReplyText:
			broken = done[e.Reply]
		case providers.ReplyDone:
			broken, done[e.Reply] = done[e.Reply], true
		case providers.ToolCalls:
			for _, call := range e.Calls {
				broken, called[call.ID] = broken || called[call.ID], true
			}
		}
		if _, closed := event.(providers.Closed); broken || closed != (i == len(events)-1) {
			t.Errorf("event %d, a %T, is out of order: %s", i, event, describe(events))
			return
		}
	}
	if len(events) == 0 {
		t.Error("the events ended without Closed")
	}
}
