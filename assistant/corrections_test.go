package assistant

import (
	"testing"
	"time"

	"earshot/agents"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/providers"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
)

const (
	misheard  = "Clear the cash."
	corrected = "Clear the cache."
	fixIt     = "Change cash to cache."
)

func TestACorrectionIsShownAndUndoneOnEveryBinding(t *testing.T) {
	for _, traits := range []providers.Traits{fakeprovider.Dictation, fakeprovider.Tools, fakeprovider.Delegating} {
		inProject(t, traits, func(r *rig, _ *agent) {
			r.set(misheard)
			r.hold(fixIt)
			r.want(corrected, protocol.SendIdle, notices.DraftCorrected)
			must.Equal(t, []string{r.Snapshot().Transcript.Command, r.Snapshot().Draft.Waiting}, []string{fixIt, ""})
			r.hold("Scratch that.")
			r.want(misheard, protocol.SendIdle, notices.DraftUndone)
		})
	}
}

func TestKeepThatTakesACorrectionBackAndKeepsItsWords(t *testing.T) {
	inProject(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
		r.hold("Look at the last word.")
		r.hold("Delete the last word.")
		r.hold("Keep that.")
		must.Equal(t, r.Snapshot().Draft.Text, "Look at the last word. Delete the last word.")
	})
}

func TestKeepThatBringsBackWhatAnyCommandTookAway(t *testing.T) {
	for _, command := range []string{"Clear the draft.", "Scratch that.", "As I said it.", "Start over."} {
		inProject(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
			r.hold("Fix it.")
			r.hold(spokenNames)
			r.hold(command)
			r.hold("Keep that.")
			must.Equal(t, r.Snapshot().Draft.Text, "Fix it. "+writtenNames+" "+command)
		})
	}
}

func TestASendInTheTurnOfACorrectionAsksAboutTheResult(t *testing.T) {
	for _, said := range []string{fixIt + " Send it.", "I said cache, not cash, send it."} {
		inProject(t, fakeprovider.Dictation, func(r *rig, a *agent) {
			r.hold(misheard)
			r.hold(said)
			r.wait(5 * time.Second)
			r.want(corrected, protocol.SendAsking, notices.SendConfirm)
			r.hold("Yes.")
			a.got(corrected)
		})
	}
}

func TestACorrectionEndsAPendingSend(t *testing.T) {
	for _, said := range []string{fixIt, "No, I said cache, not cash.", "Wait, change cash to cache."} {
		inProject(t, fakeprovider.Dictation, func(r *rig, a *agent) {
			r.hold(misheard)
			r.hold("Add a test. Send it.")
			must.Equal(t, r.Snapshot().Send.State, protocol.SendCountdown)
			r.hold(said)
			r.wait(time.Minute)
			r.want(corrected+" Add a test.", protocol.SendIdle, notices.DraftCorrected)
			a.got()
		})
	}
}

func TestACorrectionAfterASendIsForTheAgent(t *testing.T) {
	inProject(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		a.behave(10*time.Second, nil)
		r.hold(misheard)
		r.hold("Send it.")
		r.hold("I said cache, not cash.")
		r.wait(10 * time.Second)
		r.want("I said cache, not cash.", protocol.SendIdle, notices.Sent)
	})
}

func TestAnOptionsLabelIsNoCorrection(t *testing.T) {
	inProject(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.hold(misheard)
		a.ask(agents.Part{Text: "What now?", Options: []string{"Start over", "Carry on"}})
		r.hold("Start over.")
		r.want(misheard, protocol.SendIdle, notices.Answered)
	})
}

func TestACorrectionWaitsForWordsThatTheModelHasNotDrafted(t *testing.T) {
	inProject(t, fakeprovider.Tools, func(r *rig, _ *agent) {
		r.set(misheard)
		r.hold("Then run the tests.")
		r.hold("Delete the last sentence.")
		must.Equal(t, r.Snapshot().Draft.Text, misheard)
	})
}

func TestACorrectionIsRememberedOnlyWhenAsked(t *testing.T) {
	inProject(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
		r.hold("Cash the result.")
		r.hold(fixIt)
		must.Equal(t, r.Snapshot().Transcript.Correction, &protocol.Correction{Heard: "cash", Written: "cache"})
		must.Equal(t, len(r.remembered), 0)
		r.hold("Remember that.")
		r.want("Cache the result.", protocol.SendIdle, notices.CorrectionRemembered)
		must.Equal(t, r.remembered, []string{"cash=cache"})
		must.Equal(t, r.op(protocol.OpDraftRemember), notices.NothingToRemember)
		r.hold("Remember that.")
		must.Equal(t, r.Snapshot().Draft.Text, "Cache the result. Remember that.")
	})
}

func TestAChangeOfMindIsNotOfferedToBeRemembered(t *testing.T) {
	inProject(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
		r.hold("Indent with spaces.")
		r.hold("I meant tabs, not spaces.")
		r.want("Indent with tabs.", protocol.SendIdle, notices.DraftCorrected)
		must.Equal(t, r.Snapshot().Transcript.Correction, nil)
	})
}
