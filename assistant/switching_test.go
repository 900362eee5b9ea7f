package assistant

import (
	"strings"
	"testing"
	"time"

	"earshot/agents"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/fakeprovider"
	"earshot/test/testkit/must"
)

func (r *rig) attachAs(agent, folder, title string) *agent {
	return r.attach(func(info *agents.Info) {
		info.Agent, info.Folder, info.Title, info.Branch = agent, folder, title, "main"
	})
}

func TestEachSessionHasANameToSwitchTo(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, first *agent) {
		twin, api := r.attachAs("Claude", "/project", ""), r.attachAs("Claude", "/src/api-server", "")
		codex, open := r.attachAs("Codex", "/project", ""), r.attachAs("OpenCode", "/web", "Migrate to Postgres: step #1, the schema")
		var names []string
		for _, s := range r.Snapshot().Sessions {
			names = append(names, s.SpokenName)
		}
		must.Equal(t, names, []string{"Claude", "Claude 2", "Claude api server", "Codex", "Migrate to Postgres step 1"})

		for said, want := range map[string]*agent{
			"Switch to Claude.": first, "Switch to Claud.": first, "Switch to Claude two.": twin, "Switch to cloud too.": twin, "Okay, switch to the API server session, please.": api,
			"Switch to codecs.": codex, "切换到 Codex": codex, "Switch to open code.": open, "Switch to the web session.": open,
			"Switch to migrate to Postgres, step one.": open, "Switch to the Postgres session.": open, "切换到 web 会话": open,
		} {
			r.hold(said)
			must.Equal(t, said+r.Snapshot().Session.ID, said+want.info.ID)
			must.Equal(t, r.raised[len(r.raised)-1], want.info.ID)
		}
		for _, task := range []string{
			"Switch to main.", "Switch to Postgres.", "Switch to project.", "Switch to Claude three.", "Switch to Codex and run it.",
			"Switch to web.", "Switch to the API server.", "Switch to Redux.", "Switch to code.", "Switch to the cloud.", "Switch to OpenAI.",
		} {
			r.focus(first)
			r.set("")
			r.hold(task)
			must.Equal(t, []string{r.Snapshot().Session.ID, r.Snapshot().Draft.Text}, []string{first.info.ID, task})
		}
		r.hold("Next session.")
		must.Equal(t, r.Snapshot().Session.ID, twin.info.ID)
	})
}

func TestABackgroundSessionGivesOnlyItsNameAndStaysMarkedUntilVisited(t *testing.T) {
	withAgent(t, fakeprovider.Tools, func(r *rig, a *agent) {
		codex, gemini := r.attachAs("Codex", "/x", ""), r.attachAs("Gemini", "/y", "")
		marks := func() (all []protocol.News) {
			for _, s := range r.Snapshot().Sessions {
				all = append(all, s.News)
			}
			return all
		}
		r.hold("Hello.")
		codex.tell(agents.TurnCompleted, "The secret is out.")
		must.Equal(t, r.Snapshot().Notice.Text, "Another session has finished. Codex")
		gemini.ask(colour)
		r.wait(10 * time.Second)
		must.Equal(t, r.alerts, []notices.Code{notices.SessionFinished, notices.SessionWaiting})
		must.Equal(t, marks(), []protocol.News{"", protocol.NewsFinished, protocol.NewsWaiting})
		must.Equal(t, r.seen().Announced, nil)

		r.hold("Who needs me?")
		must.Equal(t, r.Snapshot().Question.Parts[0].Text, colour.Text)
		r.do(protocol.Command{Op: protocol.OpAnswer, Labels: []string{"Red"}})
		r.do(protocol.Command{Op: protocol.OpSay, Text: "who needs me"})
		must.Equal(t, r.Snapshot().Notice.Text, "Done. The secret is out.")
		must.Equal(t, marks(), []protocol.News{"", "", ""})
		r.do(protocol.Command{Op: protocol.OpSay, Text: "who needs me"})
		must.Equal(t, r.Snapshot().Notice.Code, notices.NobodyWaits)

		a.ask(colour)
		a.tell(agents.TurnInterrupted, "") // in its own window
		must.Equal(t, marks()[0], "")
	})
}

func TestTheSessionBeingLookedAtAndAScriptsOwnAreQuiet(t *testing.T) {
	withAgent(t, fakeprovider.Tools, func(r *rig, a *agent) {
		r.attach(func(info *agents.Info) { info.Headless = true }).tell(agents.TurnCompleted, "Done.")
		r.run(func() { r.LookingAt(a.info.ID) })
		a.tell(agents.TurnCompleted, "Done.")
		must.Equal(t, r.alerts, nil)
		r.run(func() { r.LookingAt("") })
		a.tell(agents.TurnFailed, "")
		must.Equal(t, r.alerts, []notices.Code{notices.AgentFailed})
		must.Equal(t, len(r.provider.Conns()), 0)
	})
}

func TestBackgroundNewsDoesNotHideAQuestionOfOurs(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		other := r.attach()
		r.hold(task)
		r.hold("Should I send it?")
		other.tell(agents.TurnFailed, "")
		must.Equal(t, r.Snapshot().Notice.Code, notices.SendConfirm)
		r.hold("Yes.")
		a.got(task)
	})
}

func TestANameStaysGoodAfterATitleComes(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, first *agent) {
		second := r.attach()
		for _, title := range []string{"One thing", "Another", "A third", "A fourth", "Fix the login"} {
			second.info.Title = title
			second.tell(agents.TurnCompleted, title)
		}
		r.attachAs("Claude", "/project", "The agent")
		must.Equal(t, r.Snapshot().Sessions[2].SpokenName, "Claude 3")
		for _, said := range []string{"Switch to Claude two.", "Switch to fix the login."} {
			r.focus(first)
			r.hold(said)
			must.Equal(t, r.Snapshot().Session.ID, second.info.ID)
		}
	})
}

func TestKeepThatTakesASwitchBack(t *testing.T) {
	withAgent(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.attachAs("Codex", "/x", "Dark mode")
		r.hold(task)
		r.hold("Switch to dark mode.")
		must.Equal(t, r.Snapshot().Transcript.Command, "Switch to dark mode.")
		r.hold("Keep that.")
		must.Equal(t, []string{r.Snapshot().Session.ID, r.Snapshot().Draft.Text}, []string{a.info.ID, task + " Switch to dark mode."})
	})
}

func TestHelpTellsAVoiceModelNoOtherSessionsName(t *testing.T) {
	withAgent(t, fakeprovider.Tools, func(r *rig, _ *agent) {
		r.attachAs("Codex", "/x", "Secret merger")
		r.hold("Help.")
		told := r.result(r.tool("submit_to_agent", "{}")).Message
		must.Contain(t, told, "next session")
		must.Equal(t, strings.Contains(told, "Secret"), false)
	})
}

func TestAFollowUpThatFailsInTheBackgroundMarksItsSession(t *testing.T) {
	working(t, fakeprovider.Dictation, func(r *rig, a *agent) {
		r.queue("One.")
		r.focus(r.attach())
		r.hold(task)
		r.hold("Should I send it?")
		a.behave(0, notices.SendFailed.Err())
		a.tell(agents.TurnCompleted, "Done.")
		r.want(task+" Should I send it?", protocol.SendAsking, notices.SendConfirm)
		must.Equal(t, r.Snapshot().Sessions[0].News, protocol.NewsFailed)
		must.Equal(t, r.alerts, []notices.Code{notices.SessionFinished, notices.SendFailed})
		r.hold("Who needs me?")
		r.want("One.", protocol.SendIdle, notices.SendFailed)
	})
}
