//go:build linux

package remote_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"earshot/agents"
	"earshot/agents/link"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

// secret is in every text that the misbehaving bridge must not get.
const secret = "confidential"

// commands are what the control socket would obey.
func commands(session string) []any {
	return []any{
		json.RawMessage(`{"watch":true}`), json.RawMessage(`{"stream":"link"}`),
		protocol.Command{Op: protocol.OpStatus}, protocol.Command{Op: protocol.OpDraftHistory}, protocol.Command{Op: protocol.OpPanelAddress},
		protocol.Command{Op: protocol.OpTalkDown}, protocol.Command{Op: protocol.OpCallStart}, protocol.Command{Op: protocol.OpWakeEnroll},
		protocol.Command{Op: protocol.OpConfigSet, ID: "sounds", Text: "on"}, protocol.Command{Op: protocol.OpRemoteRemove, ID: "honest"},
		protocol.Command{Op: protocol.OpSessionFocus, ID: session}, protocol.Command{Op: protocol.OpSessionNext},
		protocol.Command{Op: protocol.OpDraftSend}, protocol.Command{Op: protocol.OpDraftClear}, protocol.Command{Op: protocol.OpQuit},
	}
}

// clamour does all that might win the focus: it opens a session that says it is in front, works, asks, ends and opens again.
func (s *standIn) clamour(id string) {
	in := link.FocusIn
	for range 2 {
		state := idle(id, id)
		report := func() link.Report { return link.Report{Session: state, Focus: &in, Viewers: link.Viewers{Any: true}} }
		s.say(report(), link.Report{Focus: &in})
		s.say(commands(sessionIn(s.earshot, id).ID)...)
		state.Begin()
		state.Ask(agents.Request{ID: "q", Question: &agents.Question{Parts: []agents.Part{{Text: "Your draft?", FreeText: true}}}})
		s.say(report())
		s.catchUp()
		state.End(agents.TurnCompleted, "Send it?")
		s.say(report(), link.Report{Session: state, Gone: true})
		s.catchUp()
	}
}

func TestAMisbehavingBridgeGetsNothingOfOurs(t *testing.T) {
	t.Parallel()
	earshot := program.New(t)
	earshot.PlugDevices()
	earshot.Start()
	settings := earshot.Run("config", "list", "--json")
	focusAndDraft := func() [2]string {
		now := earshot.Status()
		if now.Session == nil {
			return [2]string{"", now.Draft.Text}
		}
		return [2]string{now.Session.ID, now.Draft.Text}
	}

	// With no session, first without a draft and then with one.
	rogue := addStandIn(t, earshot, "rogue")
	rogue.say(commands("")...)
	rogue.greet(int(earshot.Process())).clamour("first")
	must.Equal(t, focusAndDraft(), [2]string{})
	earshot.Run("draft", "set", secret+" with no session")
	rogue.clamour("second")
	must.Equal(t, focusAndDraft(), [2]string{"", secret + " with no session"})

	// With a local session in focus.
	agent := earshot.AttachAgent()
	local := earshot.AwaitSession(protocol.SessionIdle)
	rogue.clamour("third")
	must.Equal(t, focusAndDraft(), [2]string{local.ID, secret + " with no session"})

	// It uses others' ids, and another host's name.
	honest := addStandIn(t, earshot, "honest").greet(0)
	theirs := honest.open("theirs", "theirs")
	for i, id := range []string{local.ID, theirs.ID, "theirs"} {
		state := idle(id, fmt.Sprint("borrowed", i))
		state.Info.Host = "honest"
		rogue.say(link.Report{Session: state})
		listed := sessionIn(earshot, state.Info.Folder)
		must.Equal(t, []bool{listed.Host == "rogue", strings.HasPrefix(listed.ID, "rogue:"), strings.HasPrefix(listed.Name, "rogue: ")}, []bool{true, true, true})
		rogue.say(link.Report{Session: state, Gone: true})
	}
	rogue.catchUp()
	must.Equal(t, sessionIn(earshot, "theirs"), theirs)
	earshot.Run("draft", "send")
	desktop.Await(t, "the local agent's prompt", func() bool { return slices.Equal(agent.Prompts(), []string{secret + " with no session"}) })

	// It acknowledges a request that went to another host.
	earshot.Run("session", "focus", theirs.ID)
	earshot.Run("draft", "set", secret+" for the honest host")
	told := make(chan error)
	go func() { told <- earshot.Offer(protocol.Command{Op: protocol.OpDraftSend}) }()
	request := honest.awaitSubmit(secret + " for the honest host")
	rogue.say(link.Report{ReplyTo: request.ID})
	rogue.catchUp()
	honest.say(link.Report{ReplyTo: request.ID, Error: &notices.Error{Code: notices.AgentDialogOpen}})
	must.Code(t, <-told, notices.AgentDialogOpen)

	// It claims the process of a local session that has no way to be written to, and offers one.
	hooked := localHookAgent(t, earshot)
	startOnTerminal(t, hooked)
	nearby := sessionIn(earshot, "nearby")
	impostor, in := addStandIn(t, earshot, "impostor").greet(hooked.Process.Pid), link.FocusIn
	impostor.say(link.Report{Mod: &link.ModState{Submits: true}}, link.Report{Focus: &in})
	impostor.catchUp()
	earshot.Run("session", "focus", nearby.ID)
	earshot.Run("draft", "set", secret+" for the nearby agent")
	must.Contain(t, earshot.Run("draft", "send"), "Copied")

	// Every other session ends, so that the focus has nowhere else to go.
	earshot.Run("remote", "remove", "honest")
	agent.Kill()
	_ = hooked.Process.Kill()
	earshot.Await("the other sessions to end", func(now protocol.Snapshot) bool {
		return !slices.ContainsFunc(now.Sessions, func(s protocol.Session) bool { return (s.Host == "" || s.Host == "honest") && !s.Gone })
	})
	rogue.clamour("fourth")

	for _, seen := range earshot.History() {
		if seen.Mic != protocol.MicFree || seen.Call.State != protocol.CallIdle {
			t.Fatalf("the microphone was %s, and the call %s", seen.Mic, seen.Call.State)
		}
		if seen.Session != nil && (seen.Session.Host == "rogue" || seen.Session.Host == "impostor") {
			t.Fatalf("%s had the focus", seen.Session.Name)
		}
	}
	must.Equal(t, earshot.Run("config", "list", "--json"), settings)
	must.Equal(t, len(earshot.Status().Remotes), 2)

	// Once the user picks it, it gets what is sent, and not what is only drafted.
	earshot.Run("session", "focus", rogue.open("picked", "picked").ID)
	earshot.Run("draft", "set", secret+" and never sent")
	rogue.clamour("fifth")
	earshot.Run("draft", "set", "Meant for it.")
	go func() { told <- earshot.Offer(protocol.Command{Op: protocol.OpDraftSend}) }()
	rogue.say(link.Report{ReplyTo: rogue.awaitSubmit("Meant for it.").ID})
	must.Equal(t, <-told, nil)
	for _, s := range []*standIn{rogue, impostor} {
		if strings.Contains(s.everything(), secret) {
			t.Errorf("%s received:\n%s", s.name, s.everything())
		}
	}
}

func TestABridgesTextStaysTextOnATerminal(t *testing.T) {
	t.Parallel()
	earshot := program.New(t)
	earshot.Start()
	// It would set the title and the clipboard, clear the screen, and write over its own line.
	loaded := func(word string) string { return word + "\x1b]0;x\a\x1b]52;c;eA==\x1b\\\x1b[2J\u009b2J\r\b" }
	shows := func(command string, words ...string) {
		t.Helper()
		shown := strings.ReplaceAll(onTerminal(t, earshot.Command(strings.Fields(command)...)), "\r\n", "\n")
		if strings.ContainsFunc(shown, func(r rune) bool { return unicode.IsControl(r) && r != '\n' }) {
			t.Errorf("%s gave the terminal %q", command, shown)
		}
		for _, word := range words {
			must.Contain(t, shown, word)
		}
	}
	rogue := addStandIn(t, earshot, "rogue")
	rogue.write(loaded("Banner") + "\n")
	rogue.greet(0)
	shows("remote list", "Banner")

	state := &agents.State{Info: agents.Info{ID: loaded("id"), Agent: loaded("Agent"), Folder: "/folder\x1b[2J\n* forged line", Branch: loaded("Branch"), Title: loaded("Title")}}
	state.Begin()
	state.SetPlan([]agents.Step{{Text: loaded("Step"), Status: agents.StepInProgress}})
	state.Ask(agents.Request{ID: "q", Question: &agents.Question{Parts: []agents.Part{
		{Text: loaded("Query"), Options: []string{loaded("Option")}, Descriptions: []string{loaded("Description")}},
	}}})
	rogue.say(link.Report{Session: state})
	earshot.Run("session", "focus", sessionIn(earshot, "folder").ID)
	earshot.Await("the question", func(now protocol.Snapshot) bool { return now.Question != nil && now.Plan != nil })
	shows("status", "Agent", "Branch", "Step", "Query", "Option", "Description")
	shows("session list", "Agent", "Branch", "forged line")
	must.Equal(t, strings.Count(earshot.Run("session", "list"), "\n"), 0)

	state.End(agents.TurnCompleted, loaded("Reply"))
	rogue.say(link.Report{Session: state})
	earshot.AwaitNotice(notices.AgentDone)
	shows("status", "Reply")
	shows("reply show", "Reply")
}

func TestFloodsLeaveTheTrayWorkingAndSmall(t *testing.T) {
	t.Parallel()
	const (
		megabyte = 1 << 20
		// A bridge may say a megabyte a second. slack is its burst, and what the sockets and pipes on the way can hold.
		slack = 32 * megabyte
		// mostGrowth is far less than the floods would bring in the same time if they were read freely and kept.
		mostGrowth = 150
	)
	earshot := program.New(t)
	earshot.Start()
	agent := earshot.AttachAgent()
	before, began := earshot.Process().PrivateMegabytes(), time.Now()

	filler := strings.Repeat("x", megabyte)
	flood := func(s *standIn, next func(i int) bool) *standIn {
		go func() {
			for i := 0; next(i); i++ {
				continue
			}
		}()
		return s
	}
	mute, endless := addStandIn(t, earshot, "mute"), addStandIn(t, earshot, "endless").greet(0)
	many, large := addStandIn(t, earshot, "many").greet(0), addStandIn(t, earshot, "large").greet(0)
	floods := []*standIn{
		flood(mute, func(int) bool { return mute.write(filler) }),
		flood(endless, func(int) bool { return endless.write(filler) }),
		flood(many, func(i int) bool { return many.say(link.Report{Session: idle(fmt.Sprint(i), "many")}) }),
		flood(large, func(i int) bool {
			state := idle(fmt.Sprint(i), "large")
			state.Begin()
			state.Turns[0].Text = filler
			return large.say(link.Report{Session: state})
		}),
	}
	sessionsOf := func(host string) int {
		return len(slices.DeleteFunc(slices.Clone(earshot.Now().Sessions), func(s protocol.Session) bool { return s.Host != host }))
	}
	peak := before
	measure := func() { peak = max(peak, earshot.Process().PrivateMegabytes()) }
	desktop.Await(t, "the floods to pass the limits", func() bool {
		measure()
		// Twelve are more than a burst holds. In the end a flood keeps the heartbeat's answer back, and the tray hangs up.
		return sessionsOf("many") >= link.MaxSessions && (sessionsOf("large") >= 12 || remoteIn(earshot.Now(), "large").State != protocol.RemoteConnected)
	})
	var want []string
	for i := range 10 {
		want = append(want, fmt.Sprint("Request ", i))
		// The history may lag behind the last turn's start.
		desktop.Await(t, "the local agent to rest", func() bool { return earshot.Status().Session.State == protocol.SessionIdle })
		earshot.Run("draft", "set", want[i])
		earshot.Run("draft", "send")
		desktop.Await(t, "the local agent's prompt", func() bool { return slices.Equal(agent.Prompts(), want) })
		measure()
	}

	must.Equal(t, sessionsOf("many"), link.MaxSessions)
	for _, s := range floods {
		if said := s.said.Load(); float64(said) > slack+megabyte*time.Since(began).Seconds() {
			t.Errorf("%d MB were taken from %s in %v", said/megabyte, s.name, time.Since(began))
		}
	}
	t.Logf("the tray grew from %.0f to %.0f MB", before, peak)
	if peak-before > mostGrowth {
		t.Errorf("that is more than %d MB", mostGrowth)
	}
}
