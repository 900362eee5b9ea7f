package assistant

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"earshot/agents"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/speech/words"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
)

func (r *rig) attachOn(host, title string) *agent {
	return r.attach(func(info *agents.Info) { info.Host, info.Title = host, title })
}

func (r *rig) wantFocus(a *agent) {
	r.t.Helper()
	if a == nil {
		must.Equal(r.t, r.Snapshot().Session, nil)
	} else {
		must.Equal(r.t, r.Snapshot().Session.ID, a.info.ID)
	}
}

func TestAFarSessionTakesNeitherFocusNorADraftByAppearing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, fakeprovider.Dictation)
		defer r.close()
		r.hold("A private thought.")
		far := r.attachOn("devbox", "")
		r.wantFocus(nil)
		r.want("A private thought.", protocol.SendIdle, notices.RemoteSession)
		r.hold("Send it.")
		r.clipboard.got("A private thought.")

		local := r.attach()
		local.exit()
		r.wantFocus(nil)
		far.exit()
		far = far.reattach()
		r.wantFocus(nil)
		far.got()

		r.hold("For the far one.")
		r.hold("Switch to Claude on devbox.")
		r.wantFocus(far)
		r.hold("Send it.")
		far.got("For the far one.")
	})
}

func TestAFarSessionGetsTheFocusBackOnlyIfTheUserHasNotMovedOn(t *testing.T) {
	for name, c := range map[string]struct {
		meanwhile func(*rig)
		back      bool
	}{
		"nothing happened":    {func(*rig) {}, true},
		"they drafted":        {func(r *rig) { r.hold("Something else.") }, false},
		"they are speaking":   {func(r *rig) { r.press() }, false},
		"a local one started": {func(r *rig) { r.attach() }, false},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				r := newRig(t, fakeprovider.Dictation)
				defer r.close()
				far := r.attachOn("devbox", "")
				r.focus(far)
				far.exit()
				c.meanwhile(r)
				far.reattach()
				now := r.Snapshot().Session
				must.Equal(t, now != nil && now.ID == far.info.ID, c.back)
			})
		})
	}
}

func TestAFarSessionIsNamedWithItsHostAndCannotClaimATasksWords(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, local *agent) {
		far, titled := r.attachOn("staging", ""), r.attachOn("lab", "dark mode")
		all := r.Snapshot().Sessions
		must.Equal(t, []string{all[1].Name, all[1].SpokenName, all[2].SpokenName}, []string{"staging: Claude · project", "Claude on staging", "dark mode on lab"})
		for said, want := range map[string]*agent{
			"Switch to Claude.": local, "Switch to Claude on staging.": far, "Switch to the staging session.": far,
			"Switch to dark mode on lab.": titled, "Switch to the dark mode session.": titled, "Switch to Claude on lab.": titled,
		} {
			r.hold(said)
			r.wantFocus(want)
		}
		for _, task := range []string{"Switch to staging.", "Switch to dark mode."} {
			r.focus(local)
			r.set("")
			r.hold(task)
			r.wantFocus(local)
			must.Equal(t, r.Snapshot().Draft.Text, task)
		}
	})
}

func TestAHostsOwnReportDrawsNobodyAwayFromAnotherSession(t *testing.T) {
	for name, c := range map[string]struct {
		inItsTerminal func(r *rig, local *agent)
		moves         bool
	}{
		"they have only just come": {func(*rig, *agent) {}, true},
		"they picked another":      {(*rig).focus, false},
		"they are speaking":        {func(r *rig, _ *agent) { r.press() }, false},
		"they drafted more":        {func(r *rig, _ *agent) { r.hold("And this.") }, false},
	} {
		t.Run(name, func(t *testing.T) {
			withAgent(t, fakeprovider.Dictation, func(r *rig, local *agent) {
				far := r.attachOn("devbox", "")
				r.hold("A private thought.")
				came := time.Now()
				r.wait(time.Second)
				c.inItsTerminal(r, local)
				r.run(func() { r.HostShows([]string{far.info.ID}, came) })
				if c.moves {
					r.wantFocus(far)
					return
				}
				r.wantFocus(local)
				must.Equal(t, r.op(protocol.OpDraftSend), notices.SessionAmbiguous)
			})
		})
	}
}

func TestAHostMovesTheFocusAmongItsOwnSessions(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
		first, second, came := r.attachOn("devbox", ""), r.attachOn("devbox", ""), time.Now()
		r.wait(time.Second)
		r.focus(first)
		r.run(func() { r.HostShows([]string{second.info.ID}, came) })
		r.wantFocus(second)
	})
}

func TestAHostCannotFloodTheUserWithNews(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, local *agent) {
		loud, quiet := r.attachOn("loud", ""), r.attachOn("quiet", "")
		finish := func(a *agent) {
			a.tell(agents.TurnStarted, "")
			a.tell(agents.TurnCompleted, "Done.")
		}
		for range 100 {
			finish(loud)
		}
		must.Equal(t, len(r.alerts), hostNewsBurst)
		r.op(protocol.OpDismiss)
		finish(loud)
		must.Equal(t, []any{r.Snapshot().Dismissed, r.Snapshot().Sessions[1].News}, []any{true, protocol.NewsFinished})

		r.focus(loud)
		finish(loud)
		r.want("", protocol.SendIdle, notices.AgentDone)
		must.Equal(t, len(r.alerts), hostNewsBurst)

		finish(quiet)
		finish(local)
		r.wait(hostNewsPause)
		finish(loud)
		must.Equal(t, len(r.alerts), hostNewsBurst+3)
	})
}

func TestSessionsThatKeepAppearingDoNotKeepTheOverlayUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, fakeprovider.Dictation)
		defer r.close()
		for range 100 {
			r.attachOn("loud", "").exit()
		}
		must.Equal(t, r.Snapshot().Notice.Serial, hostNewsBurst)
	})
}

func TestALinksTroubleDoesNotHideAQuestionOfOurs(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, _ *agent) {
		trouble := func() { r.Mention("box", notices.RemoteUnreachable.Notice()) }
		r.hold("Fix the build, send it.")
		r.run(trouble)
		must.Equal(t, r.Snapshot().Notice.Code, notices.SendConfirm)
		r.hold("Yes.")
		r.run(trouble)
		must.Equal(t, r.Snapshot().Notice.Code, notices.RemoteUnreachable)
	})
}

// farAgent has the names of its own project.
type farAgent struct {
	*agent
	agents.Placed
}

func (farAgent) Uncover(context.Context) error { return nil }

func (farAgent) Words(context.Context) (*words.Index, error) {
	return words.FromTerms([]string{"load_pages"}), nil
}

func TestAFarProjectHasItsOwnWordsThoughItsPathIsTheSame(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, local *agent) {
		r.preferences.Respell, r.names = true, map[string][]string{"/project": {"loadPages"}}
		far := farAgent{agent: &agent{rig: r, info: agents.Info{ID: "box:1", Agent: "Claude", Folder: "/project", Host: "box"}, states: make(chan agents.State)}}
		defer close(far.states)
		r.Attach(far)
		r.wait(time.Millisecond)
		for a, want := range map[*agent]string{local: "Rename loadPages.", far.agent: "Rename load_pages."} {
			r.focus(a)
			r.hold("Rename load pages.")
			must.Equal(t, r.Snapshot().Draft.Text, want)
		}
		must.Equal(t, r.scans.Load(), 1)
	})
}
