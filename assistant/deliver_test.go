package assistant

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"earshot/agents"
	"earshot/assistant/consent"
	"earshot/internal/testkit/fakeprovider"
	"earshot/internal/testkit/must"
	"earshot/internal/view"
)

func TestSentWaitsForTheAgentAndKeepsWhatWasAddedSince(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.behave(10*time.Second, nil)
		r.hold(task)
		r.hold("Send it.")
		r.want(task, view.SendDelivering, "")
		r.hold("And the docs.")
		must.Equal(t, r.op(view.OpDraftSend), view.SendPending)
		r.wait(10 * time.Second)
		r.want("And the docs.", view.SendIdle, view.Sent)
		a.got(task)
	})
}

func TestAnAgentQuickerThanItsAcknowledgementSkipsNoStep(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.behave(time.Second, nil)
		r.set(task)
		r.op(view.OpDraftSend)
		a.tell(agents.TurnStarted, "")
		a.tell(agents.TurnCompleted, "Fixed.")
		var shown []string
		r.run(func() {
			r.settled = func() {
				if s := r.Snapshot(); s.Notice != nil && s.Session != nil {
					shown = append(shown, string(s.Notice.Code)+" "+string(s.Session.State))
				}
			}
		})
		r.wait(time.Second)
		must.Equal(t, slices.Compact(shown), []string{"SENT idle", "SENT working", "AGENT_DONE idle"})
	})
}

func TestAFailedOrUnknownSendKeepsTheDraftAndIsNotRetried(t *testing.T) {
	for code, slow := range map[view.Code]time.Duration{view.SendFailed: 0, view.SendUnknown: time.Hour} {
		withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
			a.behave(slow, view.SendFailed.Err())
			r.set(task)
			r.op(view.OpDraftSend)
			r.wait(5 * time.Minute)
			r.want(task, view.SendIdle, code)
			a.got(task)
		})
	}
}

func TestASendToABusyAgentWaits(t *testing.T) {
	const back = task + "\n\nMore."
	for name, c := range map[string]struct {
		end    func(*rig, *agent)
		notice view.Code
	}{
		"done":           {func(_ *rig, a *agent) { a.tell(agents.TurnCompleted, "See https://example.com/?q=1 now.") }, view.Sent},
		"pauses":         {func(_ *rig, a *agent) { a.tell(agents.TurnPaused, "The server runs.") }, view.Sent},
		"asks":           {func(_ *rig, a *agent) { a.tell(agents.TurnCompleted, "Shall I delete it?") }, view.SendReturned},
		"fails":          {func(_ *rig, a *agent) { a.tell(agents.TurnFailed, "") }, view.SendReturned},
		"has a question": {func(_ *rig, a *agent) { a.ask(colour) }, view.AgentQuestion},
		"interrupted":    {func(_ *rig, a *agent) { a.tell(agents.TurnInterrupted, "") }, view.SendReturned},
		"cancelled":      {func(r *rig, _ *agent) { r.hold("Don't send it.") }, view.SendCancelled},
		"exits":          {func(_ *rig, a *agent) { a.exit() }, view.AgentGone},
	} {
		t.Run(name, func(t *testing.T) {
			withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
				a.tell(agents.TurnStarted, "")
				r.hold(task)
				r.hold("Send it.")
				r.want("", view.SendQueued, view.SendWaiting)
				r.hold("More.")
				must.Equal(t, r.op(view.OpDraftSend), view.SendPending)
				a.got()
				if c.end(r, a); c.notice == view.Sent {
					r.want("More.", view.SendIdle, view.Sent)
					a.got(task)
				} else {
					r.want(back, view.SendIdle, c.notice)
					a.got()
				}
			})
		})
	}
}

func TestWithNothingToWriteToSendCopies(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, fakeprovider.Dictation)
		defer r.close()
		r.hold(task)
		r.hold("Send it.")
		r.want("", view.SendIdle, view.Copied)

		r.hold("Again.")
		watched := r.attach(func(info *agents.Info) { info.CopyOnly = true })
		r.hold("Send it.")
		r.want("", view.SendIdle, view.Copied)
		watched.got()
		must.Equal(t, r.clipboard.received(), []string{task, "Again."})
	})
}

func TestADraftWithNoSessionOutlivesPickingOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, fakeprovider.Dictation)
		defer r.close()
		r.set(task)
		r.focus(r.attach(func(info *agents.Info) { info.Headless = true }))
		r.do(view.Command{Op: view.OpDraftTake, ID: r.Snapshot().Sessions[1].ID})
		r.want(task, view.SendIdle, "")
	})
}

func TestSpeechLandsInTheDraftThatHadFocus(t *testing.T) {
	for _, provider := range []string{"dictation", "model"} {
		traits := fakeprovider.Dictation
		if provider == "model" {
			traits = fakeprovider.Tools
		}
		withAgent(t, traits, func(r *rig, first *agent) {
			second := r.attach()
			pending := r.press()
			r.focus(second)
			r.emit(final(pending, task+" Send it."))
			r.wait(time.Minute)
			must.Equal(t, r.Snapshot().Draft.Text, "")
			must.Equal(t, r.Snapshot().Call.State == view.CallIdle, !traits.Dictation)
			r.focus(first)
			must.Equal(t, r.Snapshot().Draft.Text, task)
			first.got()
			second.got()
		})
	}
}

func TestASendUnderWayGoesToItsOwnSession(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, first *agent) {
		second := r.attach()
		first.tell(agents.TurnStarted, "")
		r.set(task)
		r.op(view.OpDraftSend)
		r.focus(second)
		r.set("Other.")
		first.tell(agents.TurnCompleted, "Done.")
		first.got(task)
		second.got()
		must.Equal(t, r.Snapshot().Draft.Text, "Other.")
	})
}

func TestFocusFollowsTheFrontWindow(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, first *agent) {
		second, headless := r.attach(), r.attach(func(info *agents.Info) { info.Headless = true })
		front := func(want *agent, ids ...string) {
			t.Helper()
			r.run(func() { r.InFront(ids) })
			must.Equal(t, r.Snapshot().Session.ID, want.info.ID)
		}
		front(first, headless.info.ID)
		front(second, second.info.ID)
		front(second)
		front(second, first.info.ID, second.info.ID)
		r.set(task)
		must.Equal(t, r.op(view.OpDraftSend), view.SessionAmbiguous)
		r.focus(second)
		front(second, first.info.ID, second.info.ID)
		r.op(view.OpDraftSend)
		second.got(task)
	})
}

func TestADeadSessionsDraftCanBeTaken(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, dead *agent) {
		r.set(task)
		dead.exit()
		must.Equal(t, r.op(view.OpDraftSend), view.AgentGone)
		next := r.attach()
		r.want("", view.SendIdle, view.DraftWaiting)
		r.do(view.Command{Op: view.OpDraftTake, ID: dead.info.ID})
		must.Equal(t, len(r.Snapshot().Sessions), 1)
		r.op(view.OpDraftSend)
		next.got(task)
	})
}

func TestALateAcknowledgementCounts(t *testing.T) {
	const late = consent.AcknowledgeWait + 10*time.Second
	for name, meanwhile := range map[string]func(*rig, *agent){
		"nothing":  func(*rig, *agent) {},
		"is asked": func(r *rig, _ *agent) { r.hold("Send it."); r.want(task, view.SendAsking, view.SendConfirm) },
		"queues it again": func(r *rig, a *agent) {
			a.tell(agents.TurnStarted, "")
			r.hold("Send it.")
			r.hold("Yes.")
			r.want("", view.SendQueued, view.SendWaiting)
		},
	} {
		t.Run(name, func(t *testing.T) {
			withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
				a.behave(late, nil)
				r.set(task)
				r.op(view.OpDraftSend)
				r.wait(consent.AcknowledgeWait)
				r.want(task, view.SendIdle, view.SendUnknown)
				must.Equal(t, r.Snapshot().Send.Unconfirmed, true)
				meanwhile(r, a)
				r.wait(10 * time.Second)
				r.want("", view.SendIdle, view.Sent)
				a.tell(agents.TurnCompleted, "Done.")
				r.hold("Send it.")
				a.got(task)
			})
		})
	}
}

func TestAQueuedSendMovesWhenASubAgentsApprovalIsGiven(t *testing.T) {
	for _, typesFirst := range []bool{false, true} {
		withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
			a.emit(agents.Event{ID: "approval", Kind: agents.UserInputRequired})
			r.set(task)
			r.op(view.OpDraftSend)
			if typesFirst {
				a.tell(agents.TurnStarted, "")
			}
			a.emit(agents.Event{Kind: agents.UserInputResolved, Resolves: "approval"})
			if !typesFirst {
				a.got(task)
				return
			}
			r.want(task, view.SendIdle, view.SendOvertaken)
			a.tell(agents.TurnCompleted, "Done.")
			a.got()
		})
	}
}

func TestAnEditorWorksOnItsOwnDraftWhileAnotherHasFocus(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, first *agent) {
		own, second := r.Snapshot().Draft.ID, r.attach()
		second.behave(10*time.Second, nil)
		r.focus(second)
		r.set("Other.")
		r.op(view.OpDraftSend)
		must.Equal(t, r.do(view.Command{Op: view.OpDraftSet, Draft: own, Text: task}), "")
		must.Equal(t, r.do(view.Command{Op: view.OpDraftSet, Draft: own, Text: "Stale."}), view.DraftChanged)
		must.Equal(t, r.do(view.Command{Op: view.OpDraftSend, Draft: "none"}), view.SessionUnknown)
		must.Equal(t, r.do(view.Command{Op: view.OpDraftSend, Draft: own}), "")
		first.got(task)
		must.Equal(t, r.Snapshot().Notice.Draft, own)
		must.Equal(t, r.Snapshot().Draft.Text, "Other.")
	})
}
