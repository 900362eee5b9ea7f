// Package calls_test holds conversations through the real binary with each provider's test server.
package calls_test

import (
	"encoding/json"
	"flag"
	"strings"
	"testing"

	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/dialects"
)

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "6") // these tests mostly wait for audio
	desktop.Main(m)
}

// caller is a user with a cloud binding.
type caller struct {
	*program.Program
	t       testing.TB
	devices *program.Devices
	server  *voicelab.Server
	can     voicelab.Capabilities
	call    *voicelab.Call // nil between calls
	word    string         // what every turn sounds like; the test says what it meant
}

func newCaller(t testing.TB, dialect voicelab.Dialect) *caller {
	c := &caller{Program: program.New(t), t: t, can: dialect.Can}
	c.devices, c.server = c.PlugDevices(), c.UseProvider(dialect)
	c.word = voice.Say(t, "Send it.")
	c.Start()
	t.Cleanup(func() {
		shown, _ := json.Marshal(c.History())
		if strings.Contains(string(shown), voicelab.Marker) || strings.Contains(string(shown)+c.Log(), voicelab.Key) {
			t.Error("the provider's words were shown, or the key was shown or logged")
		}
	})
	return c
}

func onEveryProvider(t *testing.T, test func(*testing.T, *caller)) {
	t.Parallel()
	inParallel(t, test)
}

func inParallel(t *testing.T, test func(*testing.T, *caller)) {
	for _, dialect := range dialects.All() {
		t.Run(dialect.Name, func(t *testing.T) {
			t.Parallel()
			test(t, newCaller(t, dialect))
		})
	}
}

func (c *caller) op(op protocol.Op) {
	c.t.Helper()
	if code := c.Do(protocol.Command{Op: op}); code != "" {
		c.t.Fatalf("%s: %s", op, code)
	}
}

func (c *caller) awaitListening() {
	c.t.Helper()
	c.Await("listening", func(s protocol.Snapshot) bool { return s.Call.Listening })
}

// talk holds the talk key over a sound, and returns the turn as the provider has it.
func (c *caller) talk() *voicelab.Turn {
	c.t.Helper()
	c.op(protocol.OpTalkDown)
	c.awaitListening()
	c.devices.Play(c.word)
	c.op(protocol.OpTalkUp)
	if c.call == nil {
		c.call = c.server.Accept()
	}
	return c.call.NextTurn()
}

func (c *caller) startHandsFree() {
	c.t.Helper()
	c.op(protocol.OpCallStart)
	c.call = c.server.Accept()
	c.Await("the call", func(s protocol.Snapshot) bool { return s.Call.Listening && s.Call.State == protocol.CallConnected })
}

func (c *caller) awaitHangUp() protocol.Snapshot {
	c.t.Helper()
	c.call = nil
	return c.Await("the end of the call", func(s protocol.Snapshot) bool { return s.Call.State == protocol.CallIdle && s.Mic == protocol.MicFree }).Snapshot
}

// draft has the model write text down, in whichever way it can.
func (c *caller) draft(text string) {
	c.t.Helper()
	if c.can.Tools {
		arguments, _ := json.Marshal(map[string]string{"draft": text})
		c.call.Result(c.call.CallTool("update_working_draft", string(arguments)))
	} else {
		c.call.Result(c.call.Delegate(text))
	}
	c.AwaitDraft(text)
}

// push is the model's best try at sending, and returns the id of its request.
func (c *caller) push() string {
	if c.can.Tools {
		return c.call.CallTool("submit_to_agent", "{}")
	}
	return c.call.Delegate(c.Now().Draft.Text)
}
