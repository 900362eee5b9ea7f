package assistant

import (
	"strings"
	"testing"
	"time"

	"earshot/agents"
	"earshot/assistant/consent"
	"earshot/assistant/draft"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
)

const (
	oldDraft    = "Delete the old migrations."
	restriction = "But keep the ones from this year."
)

// reply is the voice model talking, and doing nothing else.
func (r *rig) reply() {
	id := r.nextID()
	r.emit(providers.ReplyText{Reply: id, Text: "Okay."}, providers.ReplyDone{Reply: id})
}

func TestARestrictionStaysInTheRequest(t *testing.T) {
	for _, said := range []string{"Prepare the pull request. But don't submit it.", "不要提交"} {
		withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
			r.hold(said)
			r.hold("Send it.")
			a.got(said)
		})
	}
}

func TestALastStepThatSoundsLikeACommandIsNotDropped(t *testing.T) {
	const said = "Fill in the form. Submit."
	for reply, sent := range map[string]string{"Send it.": said, "Yes.": "Fill in the form."} {
		withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
			r.hold(said)
			r.want(said, protocol.SendAsking, notices.SendConfirm)
			r.hold(reply)
			r.wait(consent.CountdownTime)
			a.got(sent)
		})
	}
}

func TestAReplyToTheAgentCanBeTheWholeRequest(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.hold("Yes, go ahead. Send it.")
		r.wait(consent.CountdownTime)
		a.got("Yes, go ahead.")
	})
}

func TestWordsThatAModelLeavesOutAreAddedAsSpoken(t *testing.T) {
	for name, model := range map[string]func(*rig){
		"is silent":    func(*rig) {},
		"only talks":   (*rig).reply,
		"submits":      func(r *rig) { r.tool(submit, "") },
		"edits late":   func(r *rig) { r.wait(6 * time.Second); r.tool(update, `{"draft":"Delete them."}`) },
		"changes none": func(r *rig) { r.tool(update, `{"draft":"`+oldDraft+`"}`) },
	} {
		for _, turns := range [][]string{{restriction + " Send it."}, {restriction, "Send it."}} {
			t.Run(name, func(t *testing.T) {
				withAgent(t, fakeprovider.Tools, func(r *rig, a *agent) {
					r.set(oldDraft)
					for _, turn := range turns {
						r.hold(turn)
					}
					model(r)
					r.wait(consent.ModelWait + consent.CountdownTime)
					must.Equal(t, r.Snapshot().Send, protocol.Send{
						State: protocol.SendAsking, Text: oldDraft + " " + restriction, Since: r.Snapshot().Send.Since, Until: r.Snapshot().Send.Until,
					})
					a.got()
					r.hold("Yes.")
					a.got(oldDraft + " " + restriction)
				})
			})
		}
	}
}

func TestAnEditThatMissesTheWordsBeforeASendDoesNotCount(t *testing.T) {
	withAgent(t, fakeprovider.Tools, func(r *rig, a *agent) {
		r.set(oldDraft)
		r.hold(restriction + " Send it.")
		r.tool(update, `{"draft":"Delete all old migrations."}`)
		r.wait(consent.ModelWait)
		r.want("Delete all old migrations. "+restriction, protocol.SendAsking, notices.SendConfirm)
		r.hold("Scratch that.")
		r.want("Delete all old migrations.", protocol.SendIdle, notices.DraftUndone)
		a.got()
	})
}

func TestAModelMayRewordWhatTheUserThenSees(t *testing.T) {
	withAgent(t, fakeprovider.Tools, func(r *rig, a *agent) {
		r.set(oldDraft)
		r.hold("What would you suggest?")
		r.reply()
		r.hold("Make it shorter.")
		r.tool(update, `{"draft":"Drop migrations."}`)
		r.hold("Thanks.")
		r.hold("Send it.")
		a.got("Drop migrations.")
	})
}

func TestWordsOutliveACallThatEndsBeforeTheModelsEdit(t *testing.T) {
	for name, end := range map[string]func(*rig){
		"drop":    func(r *rig) { r.reply(); r.emit(providers.Closed{Err: notices.LiveNetwork.Err()}) },
		"hang-up": func(r *rig) { r.op(protocol.OpCallEnd) },
		"idle":    func(r *rig) { r.wait(2 * time.Minute) },
		"binding": func(r *rig) { r.pickBinding("local", fakeprovider.Dictation) },
		"limit": func(r *rig) {
			for r.Calls.Active() != nil {
				r.reply()
				r.wait(time.Minute)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			withAgent(t, fakeprovider.Tools, func(r *rig, _ *agent) {
				r.set(oldDraft)
				r.hold(restriction)
				end(r)
				r.wait(time.Second)
				must.Equal(t, r.Snapshot().Draft.Text, oldDraft+" "+restriction)
			})
		})
	}
}

func TestDiscussionStaysOutOfTheDraftButOnShow(t *testing.T) {
	withAgent(t, fakeprovider.Tools, func(r *rig, _ *agent) {
		const said = "What is a mutex?"
		r.hold(said)
		r.reply()
		r.op(protocol.OpCallEnd)
		must.Equal(t, []string{r.Snapshot().Draft.Text, r.Snapshot().Draft.Waiting}, []string{"", said})
		must.Equal(t, r.mirror, nil)
		r.op(protocol.OpDraftKeep)
		must.Equal(t, []string{r.Snapshot().Draft.Text, r.Snapshot().Draft.Waiting}, []string{said, ""})
	})
}

func TestAFullDraftLosesNoTurn(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		full := strings.Repeat("长", draft.Limit)
		r.set(full)
		r.hold("One more.")
		r.hold("And another.")
		must.Equal(t, r.Snapshot().Draft.Waiting, "One more. And another.")
		r.hold("Send it.")
		r.want(full, protocol.SendAsking, notices.SendConfirm)
		r.hold("Yes.")
		a.got(full)
		r.want("One more. And another.", protocol.SendIdle, notices.Sent)
	})
}

func TestTheMicrophoneStaysShutWhileNoMoreCanBeKept(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
		full := strings.Repeat("长", draft.Limit)
		r.set(full)
		r.hold(full)
		r.wait(time.Second)
		must.Equal(t, r.op(protocol.OpTalkDown), notices.DraftTooLong)
		must.Equal(t, r.device.IsOpen(), false)
		r.op(protocol.OpDraftSend)
		r.op(protocol.OpDraftSend)
		must.Equal(t, r.op(protocol.OpTalkDown), "")
	})
}

func TestKeepThatPutsACommandsWordsIntoTheDraft(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.hold(task + " Send it.")
		must.Equal(t, r.Snapshot().Transcript.Command, "Send it.")
		r.hold("Keep that.")
		r.wait(time.Minute)
		must.Equal(t, r.Snapshot().Draft.Text, task+" Send it.")

		r.set("")
		r.hold("Wait.")
		r.wait(keepLapse)
		r.hold("Keep that.")
		must.Equal(t, r.Snapshot().Draft.Text, "Keep that.")
		a.got()
	})
}

func TestASpokenUndoNeverCrossesASend(t *testing.T) {
	for _, slow := range []time.Duration{0, 10 * time.Second} {
		withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
			a.behave(slow, nil)
			r.hold(task)
			r.hold("Send it.")
			r.hold("No, undo that.")
			r.wait(slow)
			r.hold("Send it.")
			a.got(task, "No, undo that.")
		})
	}
}

func TestACancelledCommandDoesNotBeginALaterSentence(t *testing.T) {
	for _, byHand := range []bool{true, false} {
		withAgent(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
			r.hold(task + " Send it.")
			r.emit(final(r.press(), ""))
			want := task + " With the new API."
			if byHand {
				r.op(protocol.OpDraftSend)
				want = "With the new API."
			}
			r.hold("With the new API.")
			must.Equal(t, r.Snapshot().Draft.Text, want)
		})
	}
}

func TestAConditionOnAnAnswerStaysInTheDraft(t *testing.T) {
	const said = "SQLite but keep the existing data"
	for _, traits := range []providers.Traits{fakeprovider.Dictation, fakeprovider.Tools, fakeprovider.Delegating} {
		withAgent(t, traits, func(r *rig, a *agent) {
			a.ask(agents.Part{Text: "Which database?", Options: []string{"SQLite", "Postgres"}})
			r.hold(said)
			if traits.Tools {
				r.tool(answer, `{"labels":["SQLite"]}`)
			}
			r.want(said, protocol.SendIdle, notices.AnswerConfirm)
			r.hold("Yes.")
			r.want(said, protocol.SendIdle, notices.Answered)
			must.Equal(t, a.answers, [][][]string{{{"SQLite"}}})
		})
	}
}

func TestDictationFollowsTheFocusAndEachTurnItsOwnSession(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, first *agent) {
		second := r.attach()
		r.op(protocol.OpCallStart)
		r.emit(providers.SpeechStarted{Utterance: "a"})
		r.focus(second)
		r.want("", protocol.SendIdle, notices.DictationMoved)
		r.emit(final("a", task+" Send it."))
		r.speak("Update the docs.")
		r.wait(time.Minute)
		must.Equal(t, []string{r.Snapshot().Sessions[0].Draft.Text, r.Snapshot().Draft.Text}, []string{task, "Update the docs."})
		first.got()
	})
}

func TestACallWithAModelEndsAudiblyWhenTheFocusMoves(t *testing.T) {
	withAgent(t, fakeprovider.Tools, func(r *rig, _ *agent) {
		r.op(protocol.OpCallStart)
		r.focus(r.attach())
		must.Equal(t, r.Snapshot().Call.State, protocol.CallIdle)
		must.Equal(t, r.alerts, []notices.Code{notices.CallFocusMoved})
	})
}

func TestWordsStillOnTheirWayKeepAClosedSession(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		pending := r.press()
		r.op(protocol.OpCallEnd)
		r.op(protocol.OpTalkDown) // the first call is no longer the latest
		r.op(protocol.OpTalkUp)
		conn := r.provider.Conns()[0]
		a.exit()
		conn.Emit(final(pending, task))
		r.wait(time.Second)
		must.Equal(t, []string{r.Snapshot().Session.ID, r.Snapshot().Draft.Text}, []string{a.info.ID, task})
	})
}

func TestAModelsEditNeverSettlesARestrictionThatItLeavesOut(t *testing.T) {
	for _, turns := range [][]string{{restriction, "Also update the docs."}, {"Also update the docs, but keep the ones from this year."}} {
		withAgent(t, fakeprovider.Tools, func(r *rig, a *agent) {
			r.set(oldDraft)
			for _, turn := range turns {
				r.hold(turn)
			}
			r.tool(update, `{"draft":"`+oldDraft+` Also update the docs."}`)
			r.hold("Send it.")
			r.wait(consent.ModelWait)
			must.Contain(t, r.Snapshot().Send.Text, "keep the ones from this year")
			a.got()
		})
	}
}

func TestARetractionDoesNotWaitForTheModel(t *testing.T) {
	for _, retraction := range []string{"Scratch that.", "撤销", "Clear the draft."} {
		drafted(t, func(r *rig, a *agent) {
			r.hold(retraction)
			r.hold("Send it.")
			r.want("", protocol.SendIdle, notices.DraftEmpty)
			a.got()
		})
	}
	drafted(t, func(r *rig, _ *agent) {
		r.tool(update, `{"draft":"Fix the login test and drop the table."}`)
		pending := r.press()
		r.tool(update, asDraft)
		r.emit(final(pending, "Scratch that."))
		must.Equal(t, r.Snapshot().Draft.Text, task)
	})
}

func TestLostWordsAreToldOfAndHoldBackASpokenSend(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.set(oldDraft)
		r.emit(providers.Transcript{Utterance: r.press(), Final: true, Unsure: true})
		r.want(oldDraft, protocol.SendIdle, notices.SpeechLost)
		r.hold("Send it.")
		r.want(oldDraft, protocol.SendAsking, notices.SendConfirm)
		r.hold(restriction)
		r.hold("Send it.")
		a.got(oldDraft + " " + restriction)
	})
}

func TestDictationDuringASlowSendCanBeUndone(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.behave(8*time.Second, nil)
		r.set(task)
		r.op(protocol.OpDraftSend)
		r.hold("Drop the users table.")
		r.wait(8 * time.Second)
		r.hold("Scratch that.")
		r.want("", protocol.SendIdle, notices.DraftUndone)
		r.hold("Scratch that.")
		r.want("", protocol.SendIdle, notices.NothingToUndo)
	})
}

func TestAnOptionMayBeCalledKeep(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.hold(task)
		r.hold("发送")
		a.ask(agents.Part{Options: []string{"保留", "删除"}})
		r.hold("保留")
		must.Equal(t, a.answers, [][][]string{{{"保留"}}})
	})
}

func TestKeepingWordsByHandAfterASpokenSendAsks(t *testing.T) {
	withAgent(t, fakeprovider.Tools, func(r *rig, a *agent) {
		r.hold(task)
		send := r.press()
		r.op(protocol.OpDraftKeep)
		r.emit(final(send, "Send it."))
		r.want(task, protocol.SendAsking, notices.SendConfirm)
		a.got()
	})
}
