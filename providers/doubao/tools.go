package doubao

import (
	"cmp"
	"encoding/json"
	"slices"

	"earshot/internal/bounded"
	"earshot/providers"
	"earshot/providers/internal/session"
)

func (c *conn) callTools(event serverEvent) {
	// A repeated call gets no second result from the caller, and would hold every update back.
	event.Calls = slices.DeleteFunc(event.Calls, func(call functionCall) bool { return !c.called.Add(call.ID) })
	if len(event.Calls) == 0 {
		return
	}
	if c.replyOf(event) == nil {
		refusals := make([]providers.ToolResult, len(event.Calls))
		for i, call := range event.Calls {
			refusals[i] = providers.ToolResult{ID: call.ID, Output: session.NotRun}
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
	c.Emit(providers.ToolCalls{Calls: calls})
	c.endReply()
}

// OnResults is followed by no request of ours: the model goes on by itself, and response.create is fatal.
func (c *conn) OnResults(results []providers.ToolResult) error {
	if len(results) == 0 {
		return nil
	}
	for _, result := range results {
		c.pending = slices.DeleteFunc(c.pending, func(id string) bool { return id == result.ID })
	}
	c.send(resultsEvent(results))
	c.staleUnended, c.staleUnspoken = false, false
	c.ask(request{ours: true})
	return nil
}

func resultsEvent(results []providers.ToolResult) clientEvent {
	event := clientEvent{Type: "conversation.item.create"}
	for _, result := range results {
		text, _ := json.Marshal(result.Output) // strings and numbers
		event.Items = append(event.Items, toolResult{CallID: result.ID, Role: "tool", Content: []textPart{{Type: "input_text", Text: string(text)}}})
	}
	return event
}
