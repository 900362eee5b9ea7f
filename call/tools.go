package call

import (
	"encoding/json"
	"slices"

	"earshot/internal/notices"
	"earshot/providers"
)

const (
	// argumentBytes holds the longest draft, with every character escaped.
	argumentBytes    = 320 << 10
	toolCallsPerCall = 4096
)

// Action is something that the model may ask for.
type Action struct {
	Tool providers.Tool
	// Run gets a JSON object with the tool's required members. It must not block, and calls done once, on the loop.
	Run func(arguments json.RawMessage, done func(providers.Outcome))
}

// failure is the outcome of an action that could not be carried out.
func failure(err error) providers.Outcome {
	coded := notices.AsError(err)
	return providers.Outcome{Status: string(coded.Code), Message: coded.English()}
}

// toolLoop remembers which calls must not run, or not again.
type toolLoop struct{ used map[string]bool }

// markUsed reports whether id is new.
func (t *toolLoop) markUsed(id string) bool {
	if t.used == nil {
		t.used = map[string]bool{}
	}
	if t.used[id] || len(t.used) > toolCallsPerCall {
		return false
	}
	t.used[id] = true
	return true
}

func (t *toolLoop) withdraw(ids []string) {
	for _, id := range ids {
		t.markUsed(id)
	}
}

// runTools starts the calls of one reply in order, and answers them together once the last is done.
func (c *Call) runTools(calls []providers.ToolCall) {
	calls = slices.DeleteFunc(slices.Clone(calls), func(call providers.ToolCall) bool { return !c.admit(call.ID) })
	results := make([]providers.ToolResult, len(calls))
	outstanding := len(calls)
	for i, call := range calls {
		c.runTool(call, func(outcome providers.Outcome) {
			results[i] = providers.ToolResult{ID: call.ID, Name: call.Name, Output: outcome}
			outstanding--
			if outstanding == 0 {
				c.answer(results)
			}
		})
	}
}

func (c *Call) admit(id string) bool {
	fresh := c.tools.markUsed(id)
	if len(c.tools.used) > toolCallsPerCall {
		c.Drop(notices.CallOverloaded.Notice())
	}
	return fresh
}

func (c *Call) runTool(call providers.ToolCall, done func(providers.Outcome)) {
	if c.Ending() { // an earlier call of the same reply hung up
		done(failure(notices.ActionWithdrawn.Err()))
		return
	}
	found := slices.IndexFunc(c.request.Actions, func(a Action) bool { return a.Tool.Name == call.Name })
	if found < 0 {
		c.refuse(notices.ActionRefused.Err(), done)
		return
	}
	action := c.request.Actions[found]
	arguments, err := checkArguments(action.Tool, call.Arguments)
	if err != nil {
		c.refuse(err, done)
		return
	}
	action.Run(arguments, done)
}

func checkArguments(tool providers.Tool, arguments json.RawMessage) (json.RawMessage, error) {
	if len(arguments) == 0 {
		arguments = json.RawMessage("{}")
	}
	var members map[string]json.RawMessage
	if len(arguments) > argumentBytes || json.Unmarshal(arguments, &members) != nil {
		return nil, notices.ActionInvalid.Errorf("%s needs a JSON object of at most %d KiB", tool.Name, argumentBytes>>10)
	}
	if tool.Parameters != nil {
		for _, name := range tool.Parameters.Required {
			if value, given := members[name]; !given || string(value) == "null" {
				return nil, notices.ActionInvalid.Errorf("%s needs %s", tool.Name, name)
			}
		}
	}
	return arguments, nil
}

func (c *Call) runDelegation(task providers.Delegation) {
	if !c.admit(task.ID) {
		return
	}
	done := func(outcome providers.Outcome) { c.answer([]providers.ToolResult{{ID: task.ID, Output: outcome}}) }
	if c.request.Delegate == nil {
		c.refuse(notices.ActionRefused.Err(), done)
		return
	}
	c.request.Delegate(task.Text, done)
}

func (c *Call) refuse(err error, done func(providers.Outcome)) {
	c.request.Listener.Notice(notices.Of(err))
	done(failure(err))
}

func (c *Call) answer(results []providers.ToolResult) {
	if !c.Ending() {
		c.noteActivity()
		c.send(func(conn providers.Conn) error { return conn.SendResults(results) })
	}
}
