package voicelab

import (
	"slices"
	"strings"
	"time"

	"earshot/internal/protocol"
	"earshot/providers"
)

// Call is the test's side of one call: it plays the model and the recogniser.
type Call struct {
	line  *Line
	taken int // turns that NextTurn has returned
}

// Seen returns what has been received so far. Its slices must not be changed.
func (c *Call) Seen() Record {
	record, _ := c.watch()
	return record
}

func (c *Call) watch() (Record, <-chan struct{}) {
	c.line.mu.Lock()
	defer c.line.mu.Unlock()
	return c.line.Record, c.line.changed
}

// Await waits until the record satisfies met. what names the thing awaited, for the failure.
func (c *Call) Await(what string, met func(Record) bool) Record {
	server := c.line.server
	server.T.Helper()
	timeout := time.After(Patience)
	for {
		record, changed := c.watch()
		if met(record) {
			return record
		}
		if record.Ended {
			server.T.Fatalf("%s: the call ended before %s", server.Dialect.Name, what)
		}
		select {
		case <-changed:
		case <-timeout:
			server.T.Fatalf("%s: timed out waiting for %s", server.Dialect.Name, what)
		}
	}
}

// AwaitEnd waits for the client to hang up.
func (c *Call) AwaitEnd() Record {
	c.line.server.T.Helper()
	return c.Await("the hang-up", func(r Record) bool { return r.Ended })
}

// Mentions reports whether any of texts, such as a Record's Announcements, contains part.
func Mentions(texts []string, part string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, part) })
}

// Result waits for the answer to a tool call or delegation.
func (c *Call) Result(id string) Result {
	c.line.server.T.Helper()
	answers := func(r Result) bool { return r.ID == id }
	results := c.Await("the result of "+id, func(r Record) bool { return slices.ContainsFunc(r.Results, answers) }).Results
	return results[slices.IndexFunc(results, answers)]
}

// NextTurn waits for the end of the user's next spoken turn.
func (c *Call) NextTurn() (turn *Turn) {
	c.line.server.T.Helper()
	c.Await("the end of a turn", func(r Record) bool { return r.Turns > c.taken })
	c.line.Do(func() { turn = c.line.turns[c.taken] })
	c.taken++
	return turn
}

// Reply opens a reply, whether or not the client asked for one.
func (c *Call) Reply() *Reply {
	c.awaitPrompt()
	reply := &Reply{line: c.line}
	c.line.Do(func() { reply.ID = c.line.peer.BeginReply() })
	return reply
}

// awaitPrompt gives the client a moment to ask for the reply, in dialects where it has to.
func (c *Call) awaitPrompt() {
	peer, ok := c.line.peer.(Prompted)
	for timeout := time.After(time.Second); ok; {
		c.line.mu.Lock()
		due, changed := peer.PromptDue(), c.line.changed
		c.line.mu.Unlock()
		if !due {
			return
		}
		select {
		case <-changed:
		case <-timeout:
			return
		}
	}
}

// Speak is a whole reply of text and audio at the dialect's OutputRate.
func (c *Call) Speak(text string, pcm []int16) *Reply {
	reply := c.Reply()
	reply.Say(text, pcm)
	reply.Done()
	return reply
}

// CallTool is a whole reply that calls one tool. It returns the call's id.
func (c *Call) CallTool(name, arguments string) string {
	reply := c.Reply()
	defer reply.Done()
	return reply.CallTool(name, arguments)
}

// Delegate hands a task over, in a dialect without tools. It returns the delegation's id.
func (c *Call) Delegate(text string) string { return c.CallTool("", text) }

// Break plays a fault in mid-call.
func (c *Call) Break(fault Fault) {
	server := c.line.server
	server.T.Helper()
	if fault.AtHandshake() || !server.Dialect.Plays(fault) {
		server.T.Fatalf("%s cannot break a call with %q", server.Dialect.Name, fault)
	}
	c.line.Do(func() { c.line.peer.Break(fault) })
}

// Peer runs f with the dialect's own server, for moves that only one dialect has.
func (c *Call) Peer(f func(Peer)) { c.line.Do(func() { f(c.line.peer) }) }

// Turn is something that the user said. Its transcript may be given at any later time, or never.
type Turn struct {
	ID    string
	Audio []int16
	line  *Line
}

// Interim gives the words so far. Later text must extend them.
func (t *Turn) Interim(text string) { t.recognise(text, Interim) }

// Transcribe gives the final transcript.
func (t *Turn) Transcribe(text string) { t.recognise(text, Final) }

// Fail reports that recognition failed, where the dialect can say so.
func (t *Turn) Fail() { t.recognise("", Failed) }

func (t *Turn) recognise(text string, stage Stage) {
	t.line.Do(func() { t.line.peer.Transcribe(t.ID, text, stage) })
}

// Reply is one response of the model. End it with Done or Cancel.
type Reply struct {
	ID string
	// Usage is billed when the reply ends.
	Usage protocol.Usage
	line  *Line
}

// Say adds text and audio in one burst. It sends them even after an interruption, as real services do for a moment.
func (r *Reply) Say(text string, pcm []int16) { r.line.Do(func() { r.line.peer.Say(r.ID, text, pcm) }) }

// CallTool calls one tool with JSON arguments, and returns the call's id.
func (r *Reply) CallTool(name, arguments string) (id string) {
	r.line.Do(func() { id = r.line.NewID("call") })
	r.CallTools(providers.ToolCall{ID: id, Name: name, Arguments: []byte(arguments)})
	return id
}

// CallTools sends a batch of calls under the test's own ids, which may repeat earlier ones.
func (r *Reply) CallTools(calls ...providers.ToolCall) {
	r.line.Do(func() { r.line.peer.CallTools(r.ID, calls) })
}

// Done completes the reply, unless the client has cancelled it.
func (r *Reply) Done() { r.line.Do(func() { r.line.peer.FinishReply(r.ID, false, r.Usage) }) }

// Cancel ends the reply as if the provider had cut it off. Its tool calls should not run.
func (r *Reply) Cancel() { r.line.Do(func() { r.line.peer.FinishReply(r.ID, true, r.Usage) }) }
