//go:build linux

package apiagents_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"earshot/agents"
	"earshot/internal/notices"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/must"
)

const ownWords = "SQLite, but keep the <old> data & 备份"

var (
	database = agents.Part{Text: "Which database?", Options: []string{"Postgres", "SQLite"}, Descriptions: []string{"A server", "A file"}, FreeText: true}
	name     = agents.Part{Text: "What shall I call it?", FreeText: true}
)

func TestDrivingCodex(t *testing.T) {
	t.Parallel()
	d := driveCodex(t, agentlab.Codex)
	d.steerAndStop("Yes, proceed")

	must.Equal(t, d.now().Info.Title, "") // the model has written none

	t.Log("a question is answered while the turn goes on")
	turn := d.begin("ask early", agentlab.AskParts(database, name), agentlab.Hold(), agentlab.Look())
	asked := d.request()
	must.Equal(t, asked.Question.Parts, []agents.Part{{Text: database.Text, Options: database.Options, FreeText: true}, name})
	d.until("the model's next step", func(agents.State) bool { return strings.Contains(d.lab.LastResult(), "accepted") })
	d.lab.Next(agentlab.Reply("Noted."))
	d.want("", d.answer(asked, []string{"Postgres"}, []string{ownWords}))
	d.lab.Release()
	must.Equal(t, len(d.ends(turn, agents.TurnCompleted, "Noted.").Requests), 0)
	must.Equal(t, []int{d.heard(`"answer":"Postgres"`), d.heard(`"answer":"` + ownWords)}, []int{1, 1})
	d.term.See(t, "Re: Which database?") // the terminal knows it for an answer
	d.want(notices.QuestionGone, d.answer(asked, []string{"SQLite"}, []string{"again"}))

	t.Log("and after it has ended")
	turn = d.begin("ask and end", agentlab.AskParts(name), agentlab.Reply("I went on."))
	asked = d.ends(turn, agents.TurnCompleted, "I went on.").Requests[0]
	d.want("", d.answer(asked, []string{"Rosebud"}))
	must.Equal(t, len(d.ends(turn+1, agents.TurnCompleted, "Done.").Requests), 0)
	must.Equal(t, d.heard("Rosebud"), 1)

	t.Log("a typed prompt closes it")
	turn = d.begin("ask in vain", agentlab.AskParts(name))
	must.Equal(t, len(d.ends(turn, agents.TurnCompleted, "Done.").Requests), 1)
	d.term.Prompt(t, "something else")
	must.Equal(t, len(d.ends(turn+1, agents.TurnCompleted, "Done.").Requests), 0)

	t.Log("a stop reaches a sub-agent that holds the turn open")
	turn = d.begin("delegate", agentlab.Background("never"), agentlab.Reply("Started it."))
	d.term.See(t, "Started it.")
	d.want("", d.Stop)
	d.ends(turn, agents.TurnInterrupted, "")

	t.Log("commands, which a sub-agent that still worked would hold open")
	d.want(notices.AgentCannot, d.command("approvals"))
	d.want("", d.command("compact"))
	d.ends(turn+1, agents.TurnCompleted, "")
	d.term.See(t, "Context compacted")
	d.lab.Next(agentlab.Reply("Looks right."))
	d.want("", d.command("review"))
	d.ends(turn+2, agents.TurnCompleted, "Looks right.")
	d.term.Prompt(t, "/rename Login page")
	d.until("the title", func(now agents.State) bool { return now.Info.Title == "Login page" })

	t.Log("in Plan mode a question waits")
	d.term.Type(t, "\x1b[Z")
	d.term.See(t, "Plan mode")
	d.lab.Next(agentlab.AskAndWait(database))
	d.term.Prompt(t, "plan it")
	d.answerInOwnWords(turn + 3)
}

func TestCodexPlansWhereTheUserHasOptedIn(t *testing.T) {
	t.Parallel()
	d := driveCodex(t, agentlab.CodexWithPlans)
	d.ends(d.begin("hello"), agents.TurnCompleted, "Done.") // no client can listen from the start of a thread's first turn
	turn := d.begin("make a plan", agentlab.Progress(1, "Write", "Check"))
	must.Equal(t, d.ends(turn, agents.TurnCompleted, "Done.").Turn().Plan,
		[]agents.Step{{Text: "Write", Status: agents.StepCompleted}, {Text: "Check", Status: agents.StepInProgress}})
}

// lateSteers stores a prompt that says "too late" as OpenCode does when the turn has just decided to end:
// with no work started for it. A file tells the test that the prompt is on its way.
const lateSteers = `({...api, client: {app: api.client.app, question: api.client.question, permission: api.client.permission, session: Object.assign(Object.create(api.client.session), {
	async prompt(asked) {
		if (asked.parts[0]?.text !== "too late") return api.client.session.prompt(asked)
		await Bun.write(process.env.HOME + "/steering", "")
		while (api.state.session.status(asked.sessionID)?.type !== "idle") await Bun.sleep(10)
		const info = api.state.session.messages(asked.sessionID).at(-1)
		await api.client.session.prompt({...asked, noReply: true})
		return {data: {info}}
	}})}})`

func TestDrivingOpenCode(t *testing.T) {
	t.Parallel()
	d := driveOpenCode(t, lateSteers)
	d.steerAndStop("Allow once")

	t.Log("a steer that the ending turn has missed")
	turn := d.begin("nearly over", agentlab.Hold())
	d.lab.Next(agentlab.Reply("Caught up."))
	sent := make(chan error, 1)
	go func() { sent <- d.Submit(t.Context(), "too late") }()
	d.until("the steer to leave", func(agents.State) bool { return exists(filepath.Join(d.lab.Home, "steering")) })
	d.lab.Release()
	d.ends(turn+1, agents.TurnCompleted, "Caught up.")
	must.Equal(t, <-sent, nil)
	must.Equal(t, d.heard("too late"), 1)

	d.answerInOwnWords(d.begin("ask me", agentlab.AskParts(database)))
	turn = d.begin("ask openly", agentlab.AskParts(name))
	d.want("", d.answer(d.request(), []string{"Rosebud"}))
	d.ends(turn, agents.TurnCompleted, "Done.")
	must.Contain(t, d.lab.LastResult(), "Rosebud")

	turn = d.begin("ask in vain", agentlab.AskParts(database))
	d.term.See(t, "A server")
	d.want("", d.Stop)
	d.ends(turn, agents.TurnInterrupted, "")
	d.term.Await(t, "the question to close", func(screen string) bool { return !strings.Contains(screen, "A server") })

	t.Log("commands")
	d.until("the title that the model has written", func(now agents.State) bool { return now.Info.Title == "Untitled" })
	d.want("", d.command("compact"))
	d.ends(turn+1, agents.TurnCompleted, "")
	d.term.See(t, "Compaction")
	d.want("", d.command("new"))
	d.term.AwaitAgent(t)
	d.until("no title", func(now agents.State) bool { return now.Info.Title == "" })
	d.want(notices.AgentCannot, d.command("compact"))
}

// steerAndStop is what both agents must do. permission is on the screen while a dialog asks for one.
func (d *driver) steerAndStop(permission string) {
	d.want(notices.NothingToStop, d.Stop)
	d.t.Log("a steer is acknowledged while the model works, and reaches its next step")
	turn := d.begin("work slowly", agentlab.Hold(), agentlab.Look(), agentlab.Reply("Not steered."))
	d.lab.Next(agentlab.Reply("Steered."))
	d.want("", d.submit("use tabs"))
	d.want(notices.AgentBusy, d.command("compact"))
	d.lab.Release()
	d.ends(turn, agents.TurnCompleted, "Steered.")
	must.Equal(d.t, d.lab.Prompts(), []string{"work slowly", "use tabs"})

	d.t.Log("or races the turn's end")
	for i := range 3 {
		steer, reply := fmt.Sprint("steer ", i), fmt.Sprint("Heard ", i)
		d.begin(fmt.Sprint("race ", i), agentlab.Hold())
		d.lab.Next(agentlab.Reply(reply))
		d.lab.Release()
		d.want("", d.submit(steer))
		d.until("the reply", func(now agents.State) bool { return now.Turn().Text == reply })
		d.term.See(d.t, reply)
		must.Equal(d.t, d.heard(steer), 1)
		d.term.Await(d.t, "one "+steer, func(screen string) bool { return strings.Count(screen, steer) == 1 })
	}

	d.t.Log("a stop, also under a permission")
	turn = d.begin("never end", agentlab.Hold())
	d.want("", d.Stop)
	d.ends(turn, agents.TurnInterrupted, "")
	file := filepath.Join(d.lab.Folder, "unapproved.txt")
	turn = d.begin("write it", agentlab.WriteFile(file, "no"))
	must.Equal(d.t, d.request().Question, nil)
	d.term.See(d.t, permission)
	d.want(notices.AgentBusy, d.submit("yes"))
	d.want("", d.Stop)
	must.Equal(d.t, len(d.ends(turn, agents.TurnInterrupted, "").Requests), 0)
	d.term.Await(d.t, "the dialog to close", func(screen string) bool { return !strings.Contains(screen, permission) })
	d.ends(d.begin("carry on"), agents.TurnCompleted, "Done.")
	must.Equal(d.t, exists(file), false)
}

func (d *driver) answerInOwnWords(turn int) {
	asked := d.request()
	part := asked.Question.Parts[0]
	part.Header = ""
	must.Equal(d.t, part, database)
	d.want("", d.answer(asked, []string{"neither, keep the data"}))
	d.ends(turn, agents.TurnCompleted, "Done.")
	must.Contain(d.t, d.lab.LastResult(), "neither, keep the data")
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
