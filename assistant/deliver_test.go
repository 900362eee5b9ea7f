package assistant

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"earshot/agents"
	"earshot/assistant/consent"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
)

func TestSentWaitsForTheAgentAndKeepsWhatWasAddedSince(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.behave(10*time.Second, nil)
		r.hold(task)
		r.hold("Send it.")
		r.want(task, protocol.SendDelivering, "")
		r.hold("And the docs.")
		must.Equal(t, r.op(protocol.OpDraftSend), notices.SendPending)
		r.wait(10 * time.Second)
		r.want("And the docs.", protocol.SendIdle, notices.Sent)
		a.got(task)
	})
}

func TestAnAgentQuickerThanItsAcknowledgementSkipsNoStep(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.behave(time.Second, nil)
		r.set(task)
		r.op(protocol.OpDraftSend)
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
	for code, slow := range map[notices.Code]time.Duration{notices.SendFailed: 0, notices.SendUnknown: time.Hour} {
		withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
			a.behave(slow, notices.SendFailed.Err())
			r.set(task)
			r.op(protocol.OpDraftSend)
			r.wait(5 * time.Minute)
			r.want(task, protocol.SendIdle, code)
			a.got(task)
		})
	}
}

func TestASendToABusyAgentWaits(t *testing.T) {
	const back = task + "\n\nMore."
	for name, c := range map[string]struct {
		end    func(*rig, *agent)
		notice notices.Code
	}{
		"done":           {func(_ *rig, a *agent) { a.tell(agents.TurnCompleted, "See https://example.com/?q=1 now.") }, notices.Sent},
		"pauses":         {func(_ *rig, a *agent) { a.tell(agents.TurnPaused, "The server runs.") }, notices.Sent},
		"asks":           {func(_ *rig, a *agent) { a.tell(agents.TurnCompleted, "Shall I delete it?") }, notices.SendReturned},
		"fails":          {func(_ *rig, a *agent) { a.tell(agents.TurnFailed, "") }, notices.SendReturned},
		"has a question": {func(_ *rig, a *agent) { a.ask(colour) }, notices.AgentQuestion},
		"interrupted":    {func(_ *rig, a *agent) { a.tell(agents.TurnInterrupted, "") }, notices.SendReturned},
		"cancelled":      {func(r *rig, _ *agent) { r.hold("Don't send it.") }, notices.SendCancelled},
		"exits":          {func(_ *rig, a *agent) { a.exit() }, notices.AgentGone},
	} {
		t.Run(name, func(t *testing.T) {
			withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
				a.tell(agents.TurnStarted, "")
				r.hold(task)
				r.hold("Send it.")
				r.want("", protocol.SendQueued, notices.SendWaiting)
				r.hold("More.")
				a.got()
				c.end(r, a)
				if c.notice == notices.Sent {
					r.want("More.", protocol.SendIdle, notices.Sent)
					a.got(task)
				} else {
					r.want(back, protocol.SendIdle, c.notice)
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
		r.want("", protocol.SendIdle, notices.Copied)

		r.hold("Again.")
		watched := r.attach(func(info *agents.Info) { info.CopyOnly = true })
		r.hold("Send it.")
		r.want("", protocol.SendIdle, notices.Copied)
		watched.got()
		must.Equal(t, r.clipboard.received(), []string{task, "Again."})
	})
}

func TestADraftThatAnAgentCannotTakeIsCopied(t *testing.T) {
	for _, c := range []struct {
		refusal, clipboard error
		left               string
		want               notices.Code
	}{
		{agents.ErrCopyOnly, nil, "", notices.Copied},
		{notices.AgentScreenUnknown.Err(), nil, task, notices.AgentScreenUnknown},
		{agents.ErrCopyOnly, notices.ClipboardUnavailable.Err(), task, notices.ClipboardUnavailable},
		{notices.AgentScreenUnknown.Err(), notices.ClipboardUnavailable.Err(), task, notices.ClipboardUnavailable},
	} {
		withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
			a.behave(0, c.refusal)
			r.clipboard.behave(0, c.clipboard)
			r.set(task)
			r.op(protocol.OpDraftSend)
			must.Equal(t, r.clipboard.received(), []string{task})
			must.Equal(t, r.Snapshot().Draft.Text, c.left)
			must.Equal(t, r.Snapshot().Notice.Code, c.want)
		})
	}
}

func TestADraftWithNoSessionOutlivesPickingOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, fakeprovider.Dictation)
		defer r.close()
		r.set(task)
		r.focus(r.attach(func(info *agents.Info) { info.Headless = true }))
		r.do(protocol.Command{Op: protocol.OpDraftTake, ID: r.Snapshot().Sessions[1].ID})
		r.want(task, protocol.SendIdle, "")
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
			must.Equal(t, r.Snapshot().Call.State == protocol.CallIdle, traits.HasModel)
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
		r.op(protocol.OpDraftSend)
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
		must.Equal(t, r.op(protocol.OpDraftSend), notices.SessionAmbiguous)
		r.focus(second)
		front(second, first.info.ID, second.info.ID)
		r.op(protocol.OpDraftSend)
		second.got(task)
	})
}

func TestADeadSessionsDraftCanBeTaken(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, dead *agent) {
		r.set(task)
		dead.exit()
		must.Equal(t, r.op(protocol.OpDraftSend), notices.AgentGone)
		next := r.attach()
		r.want("", protocol.SendIdle, notices.DraftWaiting)
		r.do(protocol.Command{Op: protocol.OpDraftTake, ID: dead.info.ID})
		must.Equal(t, len(r.Snapshot().Sessions), 1)
		r.op(protocol.OpDraftSend)
		next.got(task)
	})
}

func TestALateAcknowledgementCounts(t *testing.T) {
	const late = consent.AcknowledgeWait + 10*time.Second
	for name, meanwhile := range map[string]func(*rig, *agent){
		"nothing":  func(*rig, *agent) {},
		"is asked": func(r *rig, _ *agent) { r.hold("Send it."); r.want(task, protocol.SendAsking, notices.SendConfirm) },
		"queues it again": func(r *rig, a *agent) {
			a.tell(agents.TurnStarted, "")
			r.hold("Send it.")
			r.hold("Yes.")
			r.want("", protocol.SendQueued, notices.SendWaiting)
		},
	} {
		t.Run(name, func(t *testing.T) {
			withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
				a.behave(late, nil)
				r.set(task)
				r.op(protocol.OpDraftSend)
				r.wait(consent.AcknowledgeWait)
				r.want(task, protocol.SendIdle, notices.SendUnknown)
				must.Equal(t, r.Snapshot().Send.Unconfirmed, true)
				meanwhile(r, a)
				r.wait(10 * time.Second)
				r.want("", protocol.SendIdle, notices.Sent)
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
			a.emit(agents.Event{Kind: agents.UserInputRequired, Request: "approval"})
			r.set(task)
			r.op(protocol.OpDraftSend)
			if typesFirst {
				a.tell(agents.TurnStarted, "")
			}
			a.emit(agents.Event{Kind: agents.UserInputResolved, Request: "approval"})
			if !typesFirst {
				a.got(task)
				return
			}
			r.want(task, protocol.SendIdle, notices.SendOvertaken)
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
		r.op(protocol.OpDraftSend)
		must.Equal(t, r.do(protocol.Command{Op: protocol.OpDraftSet, Draft: own, Text: task}), "")
		must.Equal(t, r.do(protocol.Command{Op: protocol.OpDraftSet, Draft: own, Text: "Stale."}), notices.DraftChanged)
		must.Equal(t, r.do(protocol.Command{Op: protocol.OpDraftSend, Draft: "none"}), notices.SessionUnknown)
		must.Equal(t, r.do(protocol.Command{Op: protocol.OpDraftSend, Draft: own}), "")
		first.got(task)
		must.Equal(t, r.Snapshot().Notice.Draft, own)
		must.Equal(t, r.Snapshot().Draft.Text, "Other.")
	})
}

func TestADraftRewrittenAsItLeftGoesAgainOnlyAfterAQuestion(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.behave(time.Second, nil)
		r.set(task)
		r.op(protocol.OpDraftSend)
		r.set("Fix the login tests.")
		r.wait(time.Second)
		r.hold("Send it.")
		r.want("Fix the login tests.", protocol.SendAsking, notices.SendConfirm)
		a.got(task)
	})
}

func TestAClearedDraftComesBackInFrontOfANewOneIfTheSendFails(t *testing.T) {
	drafted(t, func(r *rig, a *agent) {
		a.behave(time.Second, notices.SendFailed.Err())
		r.op(protocol.OpDraftSend)
		r.op(protocol.OpDraftClear)
		r.set("Next.")
		r.wait(time.Second)
		r.want(task+"\n\nNext.", protocol.SendIdle, notices.SendFailed)
	})
}

func TestADraftThatAModelClearedAsItLeftComesBackIfTheSendFails(t *testing.T) {
	drafted(t, func(r *rig, a *agent) {
		a.behave(time.Second, notices.SendFailed.Err())
		r.hold("Send it.")
		r.tool(update, `{"draft":""}`)
		r.wait(time.Second)
		r.want(task, protocol.SendIdle, notices.SendFailed)
	})
}
