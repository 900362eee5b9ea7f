package gemini

import (
	"encoding/json"
	"slices"

	"earshot/internal/bounded"
	"earshot/providers"
	"earshot/providers/internal/session"
	"earshot/providers/internal/transport"
)

const maxPending = 4 * transport.MaxCalls

// outcomeFollows answers a call that lost its connection. Its real result goes as context.
var outcomeFollows = providers.Outcome{Status: "RECONNECTED", Message: "The connection was renewed. Say nothing and do not call again: you will be told the outcome."}

func (c *conn) answerAll(calls []functionCall, outcome providers.Outcome) {
	responses := make([]functionResponse, len(calls))
	for i, call := range calls {
		responses[i] = functionResponse{ID: call.ID, Name: call.Name, Response: response{Outcome: outcome}}
	}
	c.transmit(clientMessage{ToolResponse: &toolResponse{Responses: responses}})
}

func (c *conn) callTools(calls []functionCall) {
	// One call may come both as a part of the model's turn and in a toolCall.
	calls = slices.DeleteFunc(calls, func(call functionCall) bool { return !c.called.Add(call.ID) })
	if len(calls) == 0 {
		return
	}
	t := c.content(true)
	if t.interrupted {
		return
	}
	if t.cut || t.announcement {
		c.answerAll(calls, session.NotRun)
		if c.asked == nil && c.model.thinks {
			c.ask(request{cut: t.cut, announcement: t.announcement, continuation: true})
		}
		return
	}
	reported := make([]providers.ToolCall, len(calls))
	for i, call := range calls {
		if len(call.Args) == 0 || string(call.Args) == "null" {
			call.Args = json.RawMessage("{}")
		}
		reported[i] = providers.ToolCall{ID: call.ID, Name: call.Name, Arguments: call.Args}
		c.pending = append(c.pending, call)
	}
	c.pending = bounded.Last(c.pending, maxPending)
	c.wait(0)
	c.Emit(providers.ToolCalls{Calls: reported})
	c.endReply()
}

// settle takes a call off the pending list, and reports whether it was there.
func (c *conn) settle(id string) bool {
	i := slices.IndexFunc(c.pending, func(call functionCall) bool { return call.ID == id })
	if i >= 0 {
		c.pending = slices.Delete(c.pending, i, i+1)
	}
	return i >= 0
}

func (c *conn) withdraw(ids []string) {
	ids = slices.DeleteFunc(ids, func(id string) bool { return !c.settle(id) })
	if len(ids) > 0 {
		c.Emit(providers.ToolCallsWithdrawn{IDs: ids})
		c.wait(c.Deadlines.Reply / 2)
	}
}

func (c *conn) OnResults(results []providers.ToolResult) error {
	var responses []functionResponse
	for _, result := range results {
		wanted := c.settle(result.ID)
		if wanted {
			responses = append(responses, functionResponse{ID: result.ID, Name: result.Name, Response: response{Outcome: result.Output}})
		}
		// A session that no longer knows the call, now or after a fresh start, must still learn what it did.
		if !wanted || result.Output.OK || result.Output.Draft != nil {
			outcome, _ := json.Marshal(result.Output) // strings and numbers
			c.notes.add(note{text: "Result of your call to " + result.Name + ": " + string(outcome), sent: wanted})
		}
	}
	if len(responses) == 0 {
		return nil
	}
	if c.model.realtimeText {
		responses[0].Response.Context = c.notes.take()
	}
	c.transmit(clientMessage{ToolResponse: &toolResponse{Responses: responses}})
	if c.turn != nil && !c.turn.interrupted {
		c.turn.cut = false
	}
	c.ask(request{continuation: true})
	return nil
}
