// Package soak_test wears the real binary out: many calls with faults, long standby, and kill -9.
// Without flags it runs only a few kills; `make soak` gives the full sizes.
package soak_test

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"earshot/internal/protocol"
	"earshot/store"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/fakeagent"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/dialects"
)

var (
	seed        = flag.Uint64("soak.seed", 1, "picks the faults, their order and the moments of the kills")
	callCount   = flag.Int("soak.calls", 0, "how many calls to make after the warm-up")
	standbyTime = flag.Duration("soak.standby", 0, "how long to stand by")
	killRounds  = flag.Int("soak.kills", 1, "how often to kill the tray in each activity")
)

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "4") // these tests mostly wait
	desktop.Main(m)
}

// user has a tray, devices and a server for every provider.
type user struct {
	*program.Program
	*program.Devices
	t       *testing.T
	random  *rand.Rand
	servers []*voicelab.Server
	agent   *fakeagent.Agent
	// draft is what the focused session's draft should be.
	draft string
	// doing is named when the test fails.
	doing string
}

func newUser(t *testing.T) *user {
	t.Parallel()
	p := program.New(t)
	u := &user{Program: p, Devices: p.PlugDevices(), t: t, doing: "the preparations", random: rand.New(rand.NewPCG(*seed, 0))}
	for _, dialect := range dialects.All() {
		server := voicelab.Start(t, dialect)
		u.servers, u.Env = append(u.servers, server), append(u.Env, server.Binding.Env...)
	}
	u.configure()
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("-soak.seed=%d failed in %s", *seed, u.doing)
		}
	})
	return u
}

func (u *user) configure() {
	for _, server := range u.servers {
		u.Run(append([]string{"binding", "add", bindingOf(server)}, server.Binding.Flags...)...)
	}
	u.Set("live", "on")
	u.Set("sounds", "on")
}

// bindingOf names a server's binding. No server stands for the local recogniser.
func bindingOf(server *voicelab.Server) string {
	if server == nil {
		return store.LocalBinding
	}
	return server.Dialect.Name
}

func (u *user) do(cmd protocol.Command) {
	u.t.Helper()
	must.Code(u.t, u.Offer(cmd), "")
}

func (u *user) op(op protocol.Op) {
	u.t.Helper()
	u.do(protocol.Command{Op: op})
}

// prepare picks the next call's binding, and writes a draft that no other call has had.
func (u *user) prepare(server *voicelab.Server, draft string) {
	u.draft = draft
	u.do(protocol.Command{Op: protocol.OpBindingUse, ID: bindingOf(server)})
	u.do(protocol.Command{Op: protocol.OpDraftSet, Text: draft})
	u.Forget()
}

// accept knows the call by its draft, and so passes over those that were given up as they connected.
func (u *user) accept(server *voicelab.Server) *voicelab.Call {
	u.t.Helper()
	opening := u.draft[:min(len(u.draft), 100)] // Doubao is not given the middle of a long one
	for {
		if call := server.Accept(); strings.Contains(call.Seen().Setup.Instructions, opening) {
			return call
		}
	}
}

func (u *user) awaitConnected() {
	u.t.Helper()
	u.Await("the call", func(s protocol.Snapshot) bool { return s.Call.Listening && s.Call.State == protocol.CallConnected })
}

// awaitNoCall asks the tray afresh, because the history may not have reached the call's start yet.
func (u *user) awaitNoCall(mic protocol.MicState) (now protocol.Snapshot) {
	u.t.Helper()
	desktop.Await(u.t, "the end of the call", func() bool {
		now = u.Now()
		if now.Call.State == protocol.CallIdle {
			now = u.Status()
		}
		return now.Call.State == protocol.CallIdle && now.Mic == mic
	})
	return now
}

// hold speaks with the talk key down.
func (u *user) hold(text string) {
	u.t.Helper()
	speech := voice.Say(u.t, text)
	u.op(protocol.OpTalkDown)
	u.awaitConnected()
	u.Play(speech)
	u.op(protocol.OpTalkUp)
}

// dawdle lets a random part of limit pass. Whatever follows must work after any wait.
func (u *user) dawdle(limit time.Duration) {
	time.Sleep(time.Duration(u.random.Float64() * float64(limit)))
}
