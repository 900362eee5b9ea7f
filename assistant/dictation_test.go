package assistant

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"earshot/agents"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
)

// inProject runs a test with the default polishing, and a focused session whose project has a few names.
func inProject(t *testing.T, traits providers.Traits, test func(*rig, *agent)) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, traits)
		defer r.close()
		r.run(func() {
			r.preferences.Tidy, r.preferences.Respell = true, true
			r.names = map[string][]string{"/project": {"awaitPasted", "bucket_test.go"}, "/other": {"loadFreelist"}}
		})
		test(r, r.attach())
	})
}

func inOtherProject(info *agents.Info) { info.Folder = "/other" }

const (
	spokenNames  = "Call await pasted from bucket underscore test dot go."
	writtenNames = "Call awaitPasted from bucket_test.go."
)

func TestSpokenNamesReachTheAgentAsTheProjectSpellsThem(t *testing.T) {
	inProject(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.hold("Um, call await pasted from bucket underscore test dot go.")
		must.Equal(t, r.Snapshot().Draft.Respelt, []protocol.Respelling{
			{At: 5, Text: "awaitPasted", Said: "await pasted"}, {At: 22, Text: "bucket_test.go", Said: "bucket underscore test dot go"},
		})
		r.hold("Send it.")
		a.got(writtenNames)
		must.Equal(t, len(r.Snapshot().Draft.Respelt), 0)
	})
}

func TestTypedTextIsNeverPolished(t *testing.T) {
	inProject(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
		const typed = "Um, call await pasted five, no wait, twenty times."
		r.do(protocol.Command{Op: protocol.OpSay, Text: typed})
		r.hold("With a delay.")
		must.Equal(t, r.Snapshot().Draft.Text, typed+" With a delay.")
	})
}

func TestTheSwitchesTurnPolishingOff(t *testing.T) {
	inProject(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
		r.run(func() { r.preferences.Tidy, r.preferences.Respell = false, false })
		r.hold("Um, move await pasted into")
		r.hold("The client package.")
		must.Equal(t, r.Snapshot().Draft.Text, "Um, move await pasted into The client package.")
	})
}

func TestASentenceInTwoHoldsIsJoined(t *testing.T) {
	inProject(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
		r.hold("Move the retry logic into.")
		r.hold("The client package.")
		must.Equal(t, r.Snapshot().Draft.Text, "Move the retry logic into the client package.")
	})
}

func TestASentenceWithAPauseIsJoined(t *testing.T) {
	inProject(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
		r.op(protocol.OpCallStart)
		r.wait(time.Second)
		r.emit(providers.SpeechStarted{Utterance: "1"}, final("1", "Move the retry logic into."))
		r.speak("The client package.")
		must.Equal(t, r.Snapshot().Draft.Text, "Move the retry logic into the client package.")

		r.speak("Then delete it from.")
		r.wait(20 * time.Second) // a pause for thought, which ends the turn
		r.speak("The old helper.")
		must.Equal(t, r.Snapshot().Draft.Text, "Move the retry logic into the client package. Then delete it from the old helper.")
	})
}

func TestAJoinLeavesTextThatIsOnItsWayAlone(t *testing.T) {
	inProject(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.behave(10*time.Second, nil)
		r.hold("Move the retry logic into.")
		r.hold("Send it.")
		r.hold("The client package.")
		r.wait(10 * time.Second)
		r.want("The client package.", protocol.SendIdle, notices.Sent)
	})
}

func TestAQuestionShowsThePolishedRequestWithoutTheTrailingPhrase(t *testing.T) {
	inProject(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.hold("Uh, fix await pasted, send it.")
		r.want("Fix awaitPasted, send it.", protocol.SendAsking, notices.SendConfirm)
		r.hold("Yes.")
		a.got("Fix awaitPasted")
	})
}

func TestAsISaidItPutsBackTheLastTurnsNames(t *testing.T) {
	inProject(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
		r.hold("Read await pasted.")
		r.hold(spokenNames)
		r.hold("As I said it.")
		r.want("Read awaitPasted. "+spokenNames, protocol.SendIdle, notices.DraftCorrected)
		r.hold("Scratch that.")
		must.Equal(t, len(r.Snapshot().Draft.Respelt), 3)
	})
}

func TestAClickPutsBackOneNameAndOnlyInTheDraftThatWasSeen(t *testing.T) {
	inProject(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
		r.hold(spokenNames)
		click := protocol.Command{Op: protocol.OpDraftAsSaid, Part: 1, Revision: r.Snapshot().Draft.Revision}
		r.do(click)
		must.Equal(t, r.Snapshot().Draft.Text, "Call await pasted from bucket_test.go.")
		must.Equal(t, r.Snapshot().Draft.Respelt[0].At, 23)
		must.Equal(t, r.do(click), notices.DraftChanged)
		must.Equal(t, r.do(protocol.Command{Op: protocol.OpDraftAsSaid, Part: 2}), notices.NothingRespelt)
	})
}

func TestMarksFollowAnEditByHand(t *testing.T) {
	inProject(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
		r.hold(spokenNames)
		r.set("Call awaitPastedText 从 bucket_test.go.")
		must.Equal(t, r.Snapshot().Draft.Respelt, []protocol.Respelling{{At: 23, Text: "bucket_test.go", Said: "bucket underscore test dot go"}})
	})
}

func TestNamesComeFromTheTurnsOwnSession(t *testing.T) {
	inProject(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.tell(agents.TurnCompleted, "I added `flushStaleBuckets` for it.")
		r.run(func() { r.preferences.Vocabulary = []string{"ZetaQueue"} })
		r.hold("Call flush stale buckets from the function zeta queue.")
		must.Equal(t, r.Snapshot().Draft.Text, "Call flushStaleBuckets from the function ZetaQueue.")
		r.focus(r.attach(inOtherProject))
		r.hold("Call load free list and await pasted.")
		must.Equal(t, r.Snapshot().Draft.Text, "Call loadFreelist and await pasted.")
	})
}

func TestAScanNeverDelaysAHold(t *testing.T) {
	inProject(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
		r.run(func() { r.slowScan = 20 * time.Second })
		r.focus(r.attach(inOtherProject))
		r.hold("Call load free list.")
		must.Equal(t, r.Snapshot().Draft.Text, "Call load free list.")
	})
}

func TestAProjectIsScannedAgainOnlyForSpeechAfterItMayHaveChanged(t *testing.T) {
	inProject(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.hold("One.")
		a.tell(agents.TurnCompleted, "Done.")
		must.Equal(t, r.scans.Load(), 1)
		r.hold("Two.")
		must.Equal(t, r.scans.Load(), 2)
		r.wait(projectsIdle + time.Minute)
		r.focus(r.attach(inOtherProject))
		must.Equal(t, []int{len(r.projects.recent), int(r.scans.Load())}, []int{0, 2})
	})
}

func TestAProviderGetsTheProjectsNamesOnlyWithShareContext(t *testing.T) {
	for _, share := range []bool{false, true} {
		inProject(t, fakeprovider.Tools, func(r *rig, _ *agent) {
			r.run(func() { r.preferences.ShareContext = share })
			r.hold("Hello.")
			must.Equal(t, slices.Contains(r.provider.Last().Setup.Vocabulary, "awaitPasted"), share)
		})
	}
}
