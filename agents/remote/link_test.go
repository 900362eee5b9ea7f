package remote

import (
	"context"
	"errors"
	"io"
	"maps"
	"net"
	"slices"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"earshot/agents"
	"earshot/agents/link"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
)

var colour = agents.Request{ID: "q", Question: &agents.Question{Parts: []agents.Part{{Text: "Which?", Options: []string{"Red", "Blue"}}}}}

func TestAFarSessionDoesAllThatALocalOneDoes(t *testing.T) {
	withRig(t, func(r *rig) {
		a, ctx := r.open("s"), r.t.Context()
		r.connect()
		a.Update(func(s *agents.State) { s.Ask(colour) })
		s := r.attached()[0]
		must.Equal(t, s.Info().Name(), "box: Claude · project")

		const text = "a \"b\"\n$(c) 你好\x1b"
		must.Equal(t, errors.Join(s.Submit(ctx, text), s.Answer(ctx, "q", [][]string{{"Red"}}), s.Stop(ctx), s.Command(ctx, "compact")), nil)
		must.Code(t, s.Answer(ctx, "q", [][]string{{"Green"}}), notices.AnswerInvalid)

		a.refusal = notices.AgentPromptInUse.Wrap(agents.HalfTyped("half"))
		typed, _ := errors.AsType[agents.HalfTyped](s.Submit(ctx, "more"))
		a.refusal = agents.ErrCopyOnly
		must.Equal(t, s.Submit(ctx, "more"), agents.ErrCopyOnly)
		a.refusal = nil
		must.Equal(t, s.(agents.Appender).Append(ctx, string(typed), "more"), nil)
		must.Equal(t, a.done(), []string{text, "q=Red", "stop", "/compact", "half+more"})
	})
}

func TestACutAtEveryByteOfASendDoublesNothingAndClaimsNothing(t *testing.T) {
	withRig(t, func(r *rig) {
		a := r.open("s")
		r.connect()
		s, outcomes := r.attached()[0], map[string]int{}
		for budget := 1; outcomes[" true"] == 0; budget++ {
			r.onWire(func(w *wire) { w.budget = budget })
			text := "request " + strconv.Itoa(budget)
			code := notices.CodeOf(s.Submit(r.t.Context(), text))
			r.cut()
			r.wait(2 * steady)
			arrived := slices.DeleteFunc(a.done(), func(did string) bool { return did != text })
			must.Equal(t, len(arrived) <= 1, true)
			outcomes[string(code)+" "+strconv.FormatBool(len(arrived) == 1)]++
		}
		must.Equal(t, slices.Sorted(maps.Keys(outcomes)), []string{" true", "REMOTE_OFFLINE false", "SEND_UNKNOWN false", "SEND_UNKNOWN true"})
		must.Equal(t, len(r.attached()), 1)
	})
}

func TestNewsFromAnOutageIsHeardAfterIt(t *testing.T) {
	withRig(t, func(r *rig) {
		a := r.open("s")
		a.Update((*agents.State).Begin)
		r.connect()
		s := r.attached()[0]
		r.refuse(notices.RemoteUnreachable.Err())
		r.cut()
		before := <-s.States()
		must.Equal(t, before.Info.Offline, true)
		must.Code(t, s.Submit(r.t.Context(), "hello"), notices.RemoteOffline)

		a.Update(func(s *agents.State) {
			s.End(agents.TurnCompleted, "Done.")
			s.Ask(colour)
		})
		r.wait(time.Minute)
		r.refuse(nil)
		r.links.Retry("box")
		synctest.Wait()
		after := <-s.States()
		must.Equal(t, agents.Changes(before, after), []agents.Event{
			{Kind: agents.TurnCompleted, Text: "Done."}, {Kind: agents.UserInputRequired, Request: "q", Question: colour.Question},
		})
		must.Equal(t, s.Answer(r.t.Context(), "q", [][]string{{"Blue"}}), nil)
		must.Equal(t, a.done(), []string{"q=Blue"})
		must.Equal(t, r.urgent(), []notices.Code{notices.RemoteUnreachable})
	})
}

func TestASilentLinkIsMadeAgainAndIsHandedNothing(t *testing.T) {
	for name, notice := range map[string]func(*rig){
		"by the heartbeat": func(r *rig) { r.wait(heartbeat + beatWait) },
		"after sleep":      func(r *rig) { r.links.Retry("box"); r.wait(retryWait) },
		"by a send":        func(r *rig) { must.Code(t, r.attached()[0].Submit(r.t.Context(), "lost"), notices.RemoteOffline) },
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, func(r *rig) {
				a := r.open("s")
				r.connect()
				r.wait(time.Hour)
				must.Equal(t, len(r.attempts()), 1)
				r.onWire(func(w *wire) { w.muted = true })
				notice(r)
				r.wait(2 * firstPause)
				must.Equal(t, r.attached()[0].Submit(r.t.Context(), "kept"), nil)
				must.Equal(t, a.done(), []string{"kept"})
			})
		})
	}
}

func TestAttemptsBackOffAndSessionsAreGivenUpInTheEnd(t *testing.T) {
	withRig(t, func(r *rig) {
		r.open("s")
		r.connect()
		r.refuse(notices.RemoteUnreachable.Err())
		r.cut()
		r.wait(5 * time.Second)
		must.Equal(t, r.urgent(), nil)
		r.wait(5 * time.Minute)
		must.Equal(t, closed(r.attached()[0]), false)
		r.wait(5 * time.Minute)
		must.Equal(t, closed(r.attached()[0]), true)
		at := r.attempts()
		must.Equal(t, []time.Duration{at[1].Sub(at[0]), at[2].Sub(at[1]), at[len(at)-1].Sub(at[len(at)-2])}, []time.Duration{firstPause, 2 * firstPause, lastPause})

		r.refuse(notices.RemoteAuthRequired.Err())
		r.wait(time.Hour)
		at = r.attempts()
		must.Equal(t, at[len(at)-1].Sub(at[len(at)-2]), userPause)
		must.Equal(t, r.urgent(), []notices.Code{notices.RemoteUnreachable, notices.RemoteAuthRequired})
	})
}

func TestARestartedBridgesSessionTakesOverBeforeTheOldOneEnds(t *testing.T) {
	withRig(t, func(r *rig) {
		r.connect()
		r.open("stays")
		r.open("went")
		ctx, end := context.WithCancel(r.t.Context())
		defer end()
		r.startBridge(ctx)
		r.open("stays")
		r.cut()
		r.wait(firstPause)
		all := r.attached()
		must.Equal(t, all[2].Info().ID, all[0].Info().ID)
		must.Equal(t, closed(all[0]), false)
		r.wait(rollCall)
		must.Equal(t, []bool{closed(all[0]), closed(all[1]), closed(all[2])}, []bool{true, true, false})
	})
}

// A resumed Codex thread is such a session.
func TestASessionThatBeginsAgainUnderItsIDIsHeardFromItsFirstTurn(t *testing.T) {
	for name, cut := range map[string]bool{"during an outage": true, "over a link that is up": false} {
		t.Run(name, func(t *testing.T) {
			withRig(t, func(r *rig) {
				r.open("s").reply("Old.")
				r.connect()
				if cut {
					r.cut()
				}
				again := r.open("s")
				r.wait(firstPause)
				again.reply("New.")
				all := r.attached()
				must.Equal(t, len(all), 2)
				must.Equal(t, (<-all[1].States()).Turn().Text, "New.")
				must.Code(t, all[0].Submit(r.t.Context(), "for the old one"), notices.RemoteOffline)
				must.Equal(t, all[1].Submit(r.t.Context(), "hello"), nil)
				must.Equal(t, again.done(), []string{"hello"})
				r.wait(heartbeat)
				must.Equal(t, []bool{closed(all[0]), closed(all[1])}, []bool{true, false})
			})
		})
	}
}

func TestATurnThatBeganBeforeTheBridgeIsHeardToEnd(t *testing.T) {
	withRig(t, func(r *rig) {
		r.connect()
		a := r.open("s")
		a.Update(func(s *agents.State) { s.End(agents.TurnCompleted, "Done.") })
		must.Equal(t, agents.Changes(agents.State{}, <-r.attached()[0].States()), []agents.Event{{Kind: agents.TurnCompleted, Text: "Done."}})
	})
}

func TestAReplyOutlastsAnOutageInWhichItsSessionWasGivenUp(t *testing.T) {
	withRig(t, func(r *rig) {
		a := r.open("s")
		r.connect()
		a.reply("Heard.")
		r.refuse(notices.RemoteUnreachable.Err())
		r.cut()
		r.wait(time.Hour)
		must.Equal(t, closed(r.attached()[0]), true)
		a.reply("Missed.")
		r.refuse(nil)
		r.wait(lastPause)
		must.Equal(t, agents.Changes(agents.State{}, <-r.attached()[1].States()), []agents.Event{{Kind: agents.TurnStarted}, {Kind: agents.TurnCompleted, Text: "Missed."}})
	})
}

func TestTheBridgeEndsWhenNobodyNeedsIt(t *testing.T) {
	for name, c := range map[string]struct {
		session bool
		part    func(*rig)
		lasts   time.Duration
	}{
		"the tray leaves":        {true, func(r *rig) { r.links.Keep(nil) }, 0},
		"a cut, with no session": {false, (*rig).cut, 10 * time.Second},
		"a cut, with one":        {true, (*rig).cut, 24 * time.Hour},
		"a cut, after another tray has left": {true, func(r *rig) {
			r.refuse(nil)
			r.links.Keep([]protocol.Remote{box, {Name: "other", Command: box.Command}})
			synctest.Wait()
			r.links.Keep([]protocol.Remote{{Name: "other", Command: box.Command}})
			r.refuse(notices.RemoteUnreachable.Err())
			r.wait(heartbeat)
			r.cut()
		}, heartbeat + 24*time.Hour},
		"the tray goes to sleep": {false, (*rig).sleep, link.BridgeSilence + 10*time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, func(r *rig) {
				if c.session {
					r.open("s")
				}
				r.connect()
				r.refuse(notices.RemoteUnreachable.Err())
				began := time.Now()
				c.part(r)
				r.bridge.Wait()
				must.Equal(t, time.Since(began), c.lasts)
			})
		})
	}
}

// sleep leaves the bridge with a link that is open, and that nobody uses.
func (r *rig) sleep() {
	r.cut()
	near, far := net.Pipe()
	go func() { _, _ = io.Copy(io.Discard, near) }()
	go r.serve(far)
	synctest.Wait()
}
