package doubao

import (
	"cmp"
	"encoding/json"
	"slices"

	"earshot/internal/bounded"
	"earshot/providers"
)

func (c *conn) callTools(event serverEvent) {
	// A repeated call gets no second result from the caller, and would hold every update back.
	event.Calls = slices.DeleteFunc(event.Calls, func(call functionCall) bool {
		if slices.Contains(c.called, call.ID) {
			return true
		}
		c.called = bounded.Append(c.called, call.ID, maxPending)
		return false
	})
	if len(event.Calls) == 0 {
		return
	}
	if c.replyOf(event) == nil {
		refusals := make([]providers.ToolResult, len(event.Calls))
		for i, call := range event.Calls {
			refusals[i] = providers.ToolResult{ID: call.ID, Output: notRun}
		}
		c.send(resultsEvent(refusals))
		return
	}
	calls := make([]providers.ToolCall, len(event.Calls))
	for i, call := range event.Calls {
		calls[i] = providers.ToolCall{ID: call.ID, Name: call.Name, Arguments: json.RawMessage(cmp.Or(call.Arguments, "{}"))}
		c.pending = append(c.pending, call.ID)
	}
	c.pending = bounded.Last(c.pending, maxPending)
	c.wait()
	c.stream.Emit(providers.ToolCalls{Calls: calls})
	c.endReply()
}

// sendResults is followed by no request of ours: the model goes on by itself, and response.create is fatal.
func (c *conn) sendResults(results []providers.ToolResult) {
	if len(results) == 0 {
		return
	}
	for _, result := range results {
		c.pending = slices.DeleteFunc(c.pending, func(id string) bool { return id == result.ID })
	}
	c.send(resultsEvent(results))
	c.staleUnended, c.staleUnspoken = false, false
	c.ask(request{ours: true})
}

func resultsEvent(results []providers.ToolResult) clientEvent {
	event := clientEvent{Type: "conversation.item.create"}
	for _, result := range results {
		text, _ := json.Marshal(result.Output) // strings and numbers
		event.Items = append(event.Items, toolResult{CallID: result.ID, Role: "tool", Content: []textPart{{Type: "input_text", Text: string(text)}}})
	}
	return event
}
