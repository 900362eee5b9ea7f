package assistant

import (
	"testing"
	"time"

	"earshot/agents"
	"earshot/internal/testkit/fakeprovider"
	"earshot/internal/testkit/must"
	"earshot/internal/view"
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
				r.op(view.OpDraftSend)
				r.set("Added since.")
				r.focus(all[2])
				r.set(task)
				r.focus(all[1])

				r.restart(crash)
				r.want("", view.SendIdle, view.DraftRestored)
				for _, i := range order {
					all[i] = all[i].reattach()
				}
				r.wait(time.Minute)
				must.Equal(t, r.Snapshot().Session.ID, all[1].info.ID)
				for i, want := range []string{"Queued.\n\nAdded since.", "", task} {
					r.focus(all[i])
					r.want(want, view.SendIdle, "")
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
		r.op(view.OpDraftSend)
		second.got(task)
	})
}

func TestADraftWhoseSessionDoesNotComeBackIsOffered(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, dead *agent) {
		r.set(task)
		r.restart(true)
		next := r.attach()
		r.want("", view.SendIdle, view.DraftWaiting)
		r.do(view.Command{Op: view.OpDraftTake, ID: dead.info.ID})
		r.op(view.OpDraftSend)
		next.got(task)
		must.Equal(t, r.saved.Drafts, nil)
	})
}

func TestASendThatACrashLeftInDoubtGoesAgainOnlyAfterAQuestion(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.behave(time.Minute, nil)
		r.set(task)
		r.op(view.OpDraftSend)
		r.restart(true)
		a = a.reattach()
		r.op(view.OpDraftSend)
		r.want(task, view.SendAsking, view.SendConfirm)
		a.got()
		r.op(view.OpDraftSend)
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
