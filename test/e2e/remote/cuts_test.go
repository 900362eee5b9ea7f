//go:build linux

package remote_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/farhost"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

// outcome is what the user was told of a send, and what became of it.
type outcome struct {
	told     string
	arrivals int
}

var (
	sentOnce        = outcome{"sent", 1}
	refused         = outcome{"refused", 0}
	unknownAndLost  = outcome{"unknown", 0}
	unknownButThere = outcome{"unknown", 1}
)

// moment arranges a cut around the next send, and describes it. If the send ends first, the cut comes then.
type moment func(u *user, random *rand.Rand) (when string, wait func())

// A send is a question for the far clock and its answer, each under 100 bytes on the wire,
// then the request of over 1,000, and its acknowledgement among the session's new states.
var moments = []moment{
	atByte(farhost.Down, 100, 140),   // the acknowledgement
	atByte(farhost.Up, 0, 50),        // the question
	atByte(farhost.Up, 400, 1000),    // the request
	atByte(farhost.Down, 4000, 8000), // the turn
	func(u *user, _ *rand.Rand) (string, func()) {
		u.far.Wire.Cut()
		return "just before", func() {}
	},
	func(u *user, random *rand.Rand) (string, func()) {
		delay, done := time.Duration(random.IntN(300)*random.IntN(300))*time.Microsecond, make(chan struct{})
		time.AfterFunc(delay, func() {
			u.far.Wire.Cut()
			close(done)
		})
		return "after " + delay.String(), func() { <-done }
	},
	atByte(farhost.Down, 0, 50), // the answer
	atByte(farhost.Down, 140, 1000),
}

func atByte(way farhost.Direction, from, to int) moment {
	return func(u *user, random *rand.Rand) (string, func()) {
		offset := from + random.IntN(to-from)
		u.far.Wire.CutAfter(way, offset)
		return fmt.Sprint(way, " at byte ", offset), func() {}
	}
}

func TestACutDoublesNoRequestAndLosesNoDraft(t *testing.T) {
	t.Parallel()
	const cuts = 100
	u, claude := withClaude(t, overSSH)
	random := rand.New(rand.NewPCG(16, 100))
	type attempt struct{ text, when, told string }
	var attempts []attempt
	for i := range cuts {
		text := fmt.Sprintf("Request %03d begins. %sRequest %03[1]d ends.", i, strings.Repeat("Fix the test. ", 80))
		u.Do(protocol.Command{Op: protocol.OpDraftClear}) // or the text of an unknown send would be in doubt
		must.Equal(t, u.Do(protocol.Command{Op: protocol.OpDraftSet, Text: text}), "")
		u.Forget()
		u.far.Wire.Unplug()
		when, wait := moments[i%len(moments)](u, random)
		code := u.Do(protocol.Command{Op: protocol.OpDraftSend})
		wait()
		u.far.Wire.Cut()
		u.awaitOffline()
		u.far.Wire.Plug()
		must.Equal(t, u.Do(protocol.Command{Op: protocol.OpRemoteConnect, ID: farhost.Name}), "") // without the back-off
		u.awaitReady()

		told := judge(t, u.Program, code, text, when)
		if told == sentOnce.told {
			awaitPrompt(t, claude, text)
			u.AwaitNotice(notices.AgentDone)
			u.awaitReady()
		}
		attempts = append(attempts, attempt{text, when, told})
	}

	// Whatever was still on its way is ahead of this one.
	u.Do(protocol.Command{Op: protocol.OpDraftClear})
	must.Equal(t, send(t, u.Program, "The last request."), "")
	awaitPrompt(t, claude, "The last request.")
	given, counts := strings.Join(claude.Prompts(), "\n"), map[outcome]int{}
	for _, a := range attempts {
		got := outcome{a.told, strings.Count(given, a.text)}
		if got != sentOnce && got != refused && got != unknownAndLost && got != unknownButThere {
			t.Errorf("%.11s, cut %s, was %s and arrived %d times", a.text, a.when, got.told, got.arrivals)
		}
		counts[got]++
		given = strings.ReplaceAll(given, a.text, "")
	}
	must.Equal(t, strings.TrimSpace(given), "The last request.") // and no part of any other
	for _, each := range []outcome{sentOnce, refused, unknownAndLost, unknownButThere} {
		t.Logf("%d of %d were %s and arrived %d times", counts[each], cuts, each.told, each.arrivals)
		if counts[each] == 0 {
			t.Errorf("no cut led to %+v", each)
		}
	}
}

// judge checks that the draft is as a send's code promises, and returns what the user was told.
func judge(t *testing.T, earshot *program.Program, code notices.Code, text, when string) string {
	t.Helper()
	now := earshot.Now()
	switch kept := now.Draft.Text == text; {
	case code == "" && now.Draft.Text == "":
		return "sent"
	// The agent is busy if an unknown request has only just reached it.
	case (code == notices.RemoteOffline || code == notices.AgentBusy) && kept && !now.Send.Unconfirmed:
		return "refused"
	case code == notices.SendUnknown && kept && now.Send.Unconfirmed:
		return "unknown"
	}
	t.Fatalf("a cut %s gave %q, and left the draft %.40q with %+v", when, code, now.Draft.Text, now.Send)
	return ""
}

func TestALinkThatGoesSilentIsReplaced(t *testing.T) {
	t.Parallel()
	u, claude := withClaude(t, overSSH)
	u.far.Wire.Silence()
	const text = "Say this once."
	must.Equal(t, send(t, u.Program, text), notices.RemoteOffline)
	must.Equal(t, u.Status().Draft.Text, text)

	// The far side still holds the old connection.
	desktop.Await(t, "the link to be given up", func() bool {
		return slices.ContainsFunc(u.History(), func(seen program.Seen) bool { return seen.Session.Offline })
	})
	u.Forget()
	u.awaitReady()
	claude.Next(agentlab.Reply("Once."))
	u.Run("draft", "send")
	must.Contain(t, u.AwaitNotice(notices.AgentDone).Notice.Text, "Once.")
	must.Equal(t, claude.Prompts(), []string{text})
}
