package assistant

import (
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"earshot/agents"
	"earshot/assistant/consent"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
)

func drivable(info *agents.Info) { info.Steers, info.Stops = true, true }

// working runs a test while an agent that can be steered and stopped is in a turn.
func working(t *testing.T, traits providers.Traits, test func(*rig, *agent)) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, traits)
		defer r.close()
		a := r.attach(drivable)
		a.tell(agents.TurnStarted, "")
		test(r, a)
	})
}

func (r *rig) queue(texts ...string) {
	for _, text := range texts {
		r.hold(text)
		r.hold("Send it afterwards.")
	}
}

func (r *rig) wantQueue(texts ...string) {
	r.t.Helper()
	var queued []string
	for _, q := range r.Snapshot().Queue {
		queued = append(queued, q.Text)
	}
	must.Equal(r.t, queued, texts)
}

func TestStopInterruptsOnlyAWorkingAgentAndKeepsTheDraft(t *testing.T) {
	for _, traits := range []providers.Traits{fakeprovider.Dictation, fakeprovider.Tools} {
		working(t, traits, func(r *rig, a *agent) {
			r.set(task)
			r.hold("Stop!")
			r.want(task, protocol.SendIdle, notices.AgentStopping)
			a.tell(agents.TurnInterrupted, "")
			r.want(task, protocol.SendIdle, notices.AgentInterrupted)
			must.Equal(t, r.op(protocol.OpStop), notices.NothingToStop)
			r.hold("Stop.")
			must.Equal(t, a.stops, 1)
			must.Contain(t, r.Snapshot().Draft.Text+r.Snapshot().Draft.Waiting, "Stop.")
		})
	}
}

func TestStopIsFirstSaidOfAPendingSend(t *testing.T) {
	working(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.hold(task + " Send it.")
		r.hold("Stop.")
		r.want(task, protocol.SendIdle, notices.SendCancelled)
		must.Equal(t, a.stops, 0)

		r.hold("Send it afterwards.")
		r.hold("Stop right there.")
		r.want(task, protocol.SendIdle, notices.SendCancelled)
		must.Equal(t, a.stops, 0)

		r.hold("Send it afterwards.")
		r.hold("Stop the agent.")
		must.Equal(t, a.stops, 1)
		a.tell(agents.TurnCompleted, "It was too late.")
		r.want(task, protocol.SendIdle, notices.AgentDone)
		a.got()
	})
}

func TestHandsFreeOnlyTheLongerFormStops(t *testing.T) {
	working(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.op(protocol.OpCallStart)
		r.speak("Stop.")
		r.speak("Stop the agent pool when the queue is empty.")
		must.Equal(t, a.stops, 0)
		r.speak("Stop the agent.")
		must.Equal(t, a.stops, 1)
	})
}

func TestAnAgentThatCannotBeStoppedOrSteeredSaysSo(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.tell(agents.TurnStarted, "")
		r.hold("Stop.")
		r.want("", protocol.SendIdle, notices.AgentCannot)
		r.hold(task)
		r.hold("Send it.")
		must.Contain(t, r.Snapshot().Notice.Text, "cannot steer")
		must.Equal(t, a.stops, 0)
	})
}

func TestASendSteersAndFollowUpsGoOneTurnAtATime(t *testing.T) {
	working(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.queue("One.", "Two.", "Three.")
		r.hold(task + " Send it.")
		must.Equal(t, r.Snapshot().Send.As, protocol.AsSteering)
		r.wait(consent.CountdownTime)
		must.Contain(t, r.Snapshot().Notice.Text, "steers")
		a.got(task)

		must.Equal(t, r.do(protocol.Command{Op: protocol.OpDraftCancel, ID: r.Snapshot().Queue[1].ID}), "")
		must.Equal(t, r.do(protocol.Command{Op: protocol.OpDraftCancel, ID: "2"}), notices.QueuedUnknown)
		r.wantQueue("One.", "Three.")
		a.tell(agents.TurnCompleted, "Done.")
		r.wait(time.Second) // the agent has acknowledged, and has yet to begin
		a.got(task, "One.")
		a.tell(agents.TurnStarted, "")
		r.wait(time.Minute)
		r.wantQueue("Three.")
		a.tell(agents.TurnCompleted, "Done.")
		a.got(task, "One.", "Three.")
		r.want("Two.", protocol.SendIdle, notices.Sent)
	})
}

func TestTheWholeQueueComesBackInOrder(t *testing.T) {
	for name, end := range map[string]func(*rig, *agent){
		"a failure": func(_ *rig, a *agent) { a.tell(agents.TurnFailed, "") },
		"a refusal of the first": func(_ *rig, a *agent) {
			a.behave(0, notices.SendFailed.Err())
			a.tell(agents.TurnCompleted, "")
		},
		"a restart": func(r *rig, a *agent) {
			r.shutDown(true)
			r.start()
			a.reattach()
		},
	} {
		t.Run(name, func(t *testing.T) {
			working(t, fakeprovider.Dictation, func(r *rig, a *agent) {
				r.queue("One.", "Two.")
				r.hold("Three.")
				end(r, a)
				r.wait(time.Minute)
				must.Equal(t, r.Snapshot().Draft.Text, "One.\n\nTwo.\n\nThree.")
				r.wantQueue()
			})
		})
	}
}

func TestScratchThatTakesBackTheLastFollowUpAndTheQueueHasALimit(t *testing.T) {
	working(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
		r.queue("One.", "Two.")
		r.hold("Scratch that.")
		r.wantQueue("One.")
		must.Equal(t, r.Snapshot().Draft.Text, "Two.")
		for range consent.QueueLimit {
			r.queue("More.")
		}
		r.want("More.", protocol.SendQueued, notices.QueueFull)
	})
}

func TestAfterwardsAsksWhenThereIsNothingToWaitFor(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.queue("Make the report.")
		r.wait(time.Minute)
		must.Equal(t, r.Snapshot().Draft.Text, "Make the report. Send it afterwards.")
		a.got()
	})
}

func TestASlashCommandIsShownAndLeavesTheDraft(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.state.Commands = []string{"compact", "clear"}
		a.tell(agents.TurnCompleted, "")
		r.set(task)
		r.hold("Slash compact. Send it.")
		must.Equal(t, []string{r.Snapshot().Send.Text, string(r.Snapshot().Send.As)}, []string{"/compact", "command"})
		r.wait(time.Minute)
		must.Equal(t, a.commands, nil)

		r.hold("Slash clear.")
		r.hold("Yes.")
		must.Equal(t, a.commands, []string{"clear"})
		r.hold("Slash permissions.")
		r.want(task+" Slash permissions.", protocol.SendIdle, notices.Sent)
		a.got()
	})
}

func TestSpeechIsAddedToHalfTypedTextOnlyAfterBothWereShown(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.typed = "In auth.go"
		r.hold(task)
		r.hold("Send it.")
		r.want(task, protocol.SendAsking, notices.AgentPromptInUse)
		a.typed = "In main.go"
		r.hold("Yes.")
		must.Equal(t, r.Snapshot().Send.Text, "In main.go "+task)
		a.got()
		r.hold("Yes.")
		a.got("In main.go " + task)
		r.want("", protocol.SendIdle, notices.Sent)
	})
}

func TestCopyKeepsTheDraftAndTypeTakesIt(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.hold("Type it.")
		r.hold("Copy that.")
		r.want("Type it.", protocol.SendIdle, notices.DraftCopied)
		r.clipboard.got("Type it.")

		r.set(task)
		r.keyboard.behave(0, notices.TypeCutShort.Err())
		r.hold("Type it.")
		r.want(task, protocol.SendIdle, notices.TypeCutShort)
		r.keyboard.behave(0, nil)
		r.hold("Type it.")
		r.want("", protocol.SendIdle, notices.DraftTyped)
		must.Equal(t, r.keyboard.acknowledged(), []string{task})
		a.got()
	})
}

func TestNothingIsTypedIntoAnAgentsDialog(t *testing.T) {
	working(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.run(func() { r.InFront([]string{a.info.ID}) })
		r.keyboard.behave(time.Minute, nil)
		r.set("yes")
		r.op(protocol.OpDraftType)
		a.tell(agents.UserInputRequired, "Delete the disk")
		r.wait(2 * time.Minute)
		must.Equal(t, r.op(protocol.OpDraftType), notices.AgentDialogOpen)
		must.Equal(t, r.keyboard.acknowledged(), nil)
		must.Equal(t, r.Snapshot().Draft.Text, "yes")
	})
}

func TestHistoryHoldsTheLastRequests(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
		must.Equal(t, r.op(protocol.OpDraftRecall), notices.HistoryUnknown)
		for i := range HistoryLimit + 1 {
			r.set("Request " + strconv.Itoa(i))
			r.op(protocol.OpDraftSend)
		}
		history := r.Snapshot().History
		must.Equal(t, len(history), HistoryLimit)
		r.hold("Bring back the last one.")
		r.do(protocol.Command{Op: protocol.OpDraftRecall, ID: history[HistoryLimit-1].ID})
		must.Equal(t, r.Snapshot().Draft.Text, "Request 50\n\nRequest 1")
	})
}

func TestHelpShowsWhatCanBeSaidUntilTheNextTurn(t *testing.T) {
	working(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
		r.hold("What can I say?")
		var all string
		for _, hint := range r.Snapshot().Help {
			all += hint.Say + ";"
		}
		must.Equal(t, all, "your request, then “send it”;send it afterwards;stop the agent;")
		r.hold("Help me fix this.")
		must.Equal(t, r.Snapshot().Help, nil)
	})
}

func TestHelpOffersACorrectionOfAnyWordsAndAHarmlessCommand(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.state.Commands = []string{"clear", "compact"}
		a.tell(agents.TurnCompleted, "")
		r.set("Cache the results.")
		r.hold("What can I say?")
		help := r.Snapshot().Help
		must.Equal(t, help[len(help)-1], protocol.Hint{Say: "slash compact", Does: "runs one of: clear, compact"})
		must.Equal(t, help[2].Say, "correction: X to Y")
		r.hold("Correction: results to answers.")
		must.Equal(t, r.Snapshot().Draft.Text, "Cache the answers.")
	})
}

func TestStoppingASteeredTurnSaysThatTheSteerMayBeUnread(t *testing.T) {
	working(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		for _, steered := range []bool{true, false} {
			if steered {
				r.hold(task)
				r.hold("Send it.")
			}
			r.hold("Stop stop stop.")
			a.tell(agents.TurnInterrupted, "")
			must.Equal(t, strings.Contains(r.Snapshot().Notice.Text, "bring back the last one"), steered)
			a.tell(agents.TurnStarted, "")
		}
		must.Equal(t, a.stops, 2)
	})
}

func TestTypingCanBeStopped(t *testing.T) {
	for name, stop := range map[string]func(*rig, *agent){
		"by voice":    func(r *rig, _ *agent) { r.hold("Stop.") },
		"by cancel":   func(r *rig, _ *agent) { r.op(protocol.OpDraftCancel) },
		"by dismiss":  func(r *rig, _ *agent) { r.op(protocol.OpDismiss) },
		"by a switch": func(r *rig, _ *agent) { r.hold("Next session.") },
		"by an approval in a window that is not known to be in front": func(_ *rig, a *agent) {
			a.tell(agents.UserInputRequired, "Delete the disk")
		},
	} {
		t.Run(name, func(t *testing.T) {
			working(t, fakeprovider.Dictation, func(r *rig, a *agent) {
				r.attach()
				r.keyboard.behave(time.Minute, nil)
				r.set(task)
				r.op(protocol.OpDraftType)
				stop(r, a)
				r.wait(2 * time.Minute)
				r.keyboard.got(task)
				must.Equal(t, r.keyboard.acknowledged(), nil)
				must.Equal(t, r.Snapshot().Sessions[0].Draft.Text, task)
				must.Equal(t, a.stops, 0)
			})
		})
	}
}

func TestASlashCommandIsSpeltOutAndClearForgetsTheReply(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.state.Commands = []string{"clear", "context", "init"}
		a.tell(agents.TurnCompleted, "The old reply.")
		r.hold("Slash contacts.")
		must.Equal(t, r.Snapshot().Draft.Text, "Slash contacts.")
		for _, said := range []string{"Slash in it.", "/clear"} {
			must.Equal(t, r.op(protocol.OpReplyShow), "")
			r.hold(said)
			r.hold("Yes.")
		}
		must.Equal(t, a.commands, []string{"init", "clear"})
		must.Equal(t, r.op(protocol.OpReplyShow), notices.ReplyNone)
	})
}

func TestAFollowUpOnItsWayIsNotSentAgainAfterAnUndo(t *testing.T) {
	working(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.queue(task)
		a.behave(5*time.Second, nil)
		a.tell(agents.TurnCompleted, "Done.")
		r.op(protocol.OpDraftUndo)
		must.Equal(t, r.op(protocol.OpDraftSend), notices.SendPending)
		r.wait(time.Minute)
		r.op(protocol.OpDraftSend)
		r.want(task, protocol.SendAsking, notices.SendConfirm)
		a.got(task)
	})
}

func TestNothingQueuesBehindACopy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, fakeprovider.Dictation)
		defer r.close()
		for _, text := range []string{"One.", "Two."} {
			r.set(text)
			r.do(protocol.Command{Op: protocol.OpDraftSend, Afterwards: true})
		}
		a := r.attach()
		r.wait(time.Minute)
		r.clipboard.got("One.", "Two.")
		a.got()
	})
}
