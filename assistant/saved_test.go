package assistant

import (
	"testing"
	"time"

	"earshot/agents"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
)

func (r *rig) restart(crash bool) {
	r.shutDown(crash)
	r.start()
}

func TestAfterARestartEachDraftAndTheFocusAreBack(t *testing.T) {
	for _, order := range [][]int{{0, 1, 2}, {2, 1, 0}, {1, 0, 2}, {2, 0, 1}} {
		for _, crash := range []bool{false, true} {
			withAgent(t, fakeprovider.Dictation, func(r *rig, first *agent) {
				all := []*agent{first, r.attach(), r.attach()}
				first.tell(agents.TurnStarted, "")
				r.set("Queued.")
				r.op(protocol.OpDraftSend)
				r.set("Added since.")
				r.focus(all[2])
				r.set(task)
				r.focus(all[1])

				r.restart(crash)
				r.want("", protocol.SendIdle, notices.DraftRestored)
				for _, i := range order {
					all[i] = all[i].reattach()
				}
				r.wait(time.Minute)
				must.Equal(t, r.Snapshot().Session.ID, all[1].info.ID)
				for i, want := range []string{"Queued.\n\nAdded since.", "", task} {
					r.focus(all[i])
					r.want(want, protocol.SendIdle, "")
					all[i].got()
				}
			})
		}
	}
}

func TestAPickAmongSessionsOfOneWindowOutlivesARestart(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, first *agent) {
		second := r.attach()
		r.focus(second)
		r.restart(false)
		first.reattach()
		r.run(func() { r.InFront([]string{first.info.ID}) })
		second = second.reattach()
		r.run(func() { r.InFront([]string{first.info.ID, second.info.ID}) })
		r.set(task)
		r.op(protocol.OpDraftSend)
		second.got(task)
	})
}

func TestADraftWhoseSessionDoesNotComeBackIsOffered(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, dead *agent) {
		r.set(task)
		r.restart(true)
		next := r.attach()
		r.want("", protocol.SendIdle, notices.DraftWaiting)
		r.do(protocol.Command{Op: protocol.OpDraftTake, ID: dead.info.ID})
		r.op(protocol.OpDraftSend)
		next.got(task)
		must.Equal(t, r.saved.Drafts, nil)
	})
}

func TestASendThatACrashLeftInDoubtGoesAgainOnlyAfterAQuestion(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.behave(time.Minute, nil)
		r.set(task)
		r.op(protocol.OpDraftSend)
		r.restart(true)
		a = a.reattach()
		r.op(protocol.OpDraftSend)
		r.want(task, protocol.SendAsking, notices.SendConfirm)
		a.got()
		r.op(protocol.OpDraftSend)
		a.got(task)
	})
}

func TestAQuitWaitsForTheLastWordsOfDictation(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
		pending := r.press()
		r.run(func() { r.Calls.Shutdown(5 * time.Second) })
		r.wait(time.Second)
		r.emit(final(pending, task))
		r.restart(false)
		must.Equal(t, r.Snapshot().Draft.Text, task)
	})
}

func TestWordsThatAModelHadNotDraftedOutliveACrash(t *testing.T) {
	withAgent(t, fakeprovider.Tools, func(r *rig, _ *agent) {
		r.set(oldDraft)
		r.hold(restriction)
		r.restart(true)
		must.Equal(t, r.Snapshot().Draft.Text, oldDraft+" "+restriction)
	})
}

func TestASendLeavesOnlyOnceItsDoubtIsSaved(t *testing.T) {
	for disk, wait := range map[time.Duration]time.Duration{100 * time.Millisecond: 100 * time.Millisecond, 30 * time.Second: saveWait} {
		withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
			r.set(task)
			r.run(func() { r.slowDisk = disk })
			r.op(protocol.OpDraftSend)
			must.Contain(t, string(r.mirror), `"unconfirmed"`)
			a.got()
			r.wait(wait)
			a.got(task)
		})
	}
}

func TestWordsThatAModelOnlyRepliedToStillHoldBackASendAfterARestart(t *testing.T) {
	withAgent(t, fakeprovider.Tools, func(r *rig, a *agent) {
		r.set(oldDraft)
		r.hold(restriction)
		r.reply()
		r.restart(false)
		a.reattach()
		must.Equal(t, r.Snapshot().Draft.Text, oldDraft)
		r.op(protocol.OpDraftSend)
		r.want(oldDraft+" "+restriction, protocol.SendAsking, notices.SendConfirm)
	})
}

func TestASendThatAModelReplacedAsItLeftOutlivesACrash(t *testing.T) {
	drafted(t, func(r *rig, a *agent) {
		a.behave(time.Minute, nil)
		r.hold("Send it.")
		r.tool(update, `{"draft":"Next."}`)
		r.restart(true)
		a.reattach()
		must.Equal(t, r.Snapshot().Draft.Text, task+"\n\nNext.")
		must.Equal(t, r.Snapshot().Send.Unconfirmed, true)
	})
}
