package acp_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"earshot/agents"
	"earshot/internal/notices"
	"earshot/test/testkit/agentlab"
	fake "earshot/test/testkit/fakeagent"
	"earshot/test/testkit/must"
)

const ownWords = "neither, keep the data"

var database = agents.Part{Text: "Which database?", Options: []string{"Postgres", "SQLite"}, Descriptions: []string{"A server", "A file"}, FreeText: true}

// adapterRig is a real adapter behind the proxy, with an editor whose user approves nothing.
type adapterRig struct {
	*watched
	lab    *agentlab.Lab
	editor *fake.Editor
}

func newAdapterRig(t *testing.T, agent agentlab.Agent) *adapterRig {
	t.Parallel()
	lab := agentlab.New(t, agent)
	y, wrapper := listeningTray(t)
	cmd := lab.ACP(wrapper...)
	cmd.Stderr = t.Output()
	r := &adapterRig{lab: lab, editor: fake.NewEditor(t, cmd, lab.Folder), watched: watch(t, y)}
	r.editor.HoldPermissions()
	r.until(func(now agents.State) bool { return slices.Contains(now.Commands, "compact") })
	return r
}

func (r *adapterRig) until(met func(agents.State) bool) {
	r.t.Helper()
	for !met(r.seen) {
		r.seen = receive(r.t, r.States())
		if r.seen.Info.ID == "" {
			r.t.Fatal("the session has gone")
		}
	}
}

// begin types a prompt in the editor, and returns its turn's number once the model has it.
func (r *adapterRig) begin(text string, script ...agentlab.Step) int {
	r.t.Helper()
	turn := r.seen.Turn().Number + 1
	r.lab.Next(script...)
	r.editor.Prompt(text)
	awaitLine(r.t, r.lab.Prompts, text)
	return turn
}

func (r *adapterRig) ends(turn int, ending agents.Kind, text string) {
	r.t.Helper()
	r.until(func(now agents.State) bool { return now.Turn().Number >= turn && !now.Working() })
	must.Equal(r.t, []any{r.seen.Turn().Number, r.seen.Turn().Ending}, []any{turn, ending})
	must.Contain(r.t, r.seen.Turn().Text, text)
}

func (r *adapterRig) request() agents.Request {
	r.t.Helper()
	r.until(func(now agents.State) bool { return len(now.Requests) > 0 })
	return r.seen.Requests[0]
}

func (r *adapterRig) answer(labels ...[]string) {
	r.t.Helper()
	wantCode(r.t, r.Answer(r.t.Context(), r.request().ID, labels), "")
}

// sendAndStop is what every adapter must do.
func (r *adapterRig) sendAndStop() {
	wantCode(r.t, r.Stop(r.t.Context()), notices.NothingToStop)
	r.lab.Next(agentlab.Reply("Got it."))
	r.send(bilingual)
	r.ends(1, agents.TurnCompleted, "Got it.")
	must.Equal(r.t, count(r.lab.Prompts(), bilingual), 1)

	turn := r.begin("never end", agentlab.Hold())
	wantCode(r.t, r.Stop(r.t.Context()), "")
	r.ends(turn, agents.TurnInterrupted, "")
}

// steerAndStopUnderAPermission is told whether the adapter preempts: whether it gives up the model's current step for a steer.
func (r *adapterRig) steerAndStopUnderAPermission(preempts bool) {
	turn := r.begin("work slowly", agentlab.Hold(), agentlab.Reply("Not steered."))
	r.lab.Next(agentlab.Reply("Steered."))
	r.send("use tabs")
	if !preempts {
		r.lab.Release()
	}
	r.ends(turn, agents.TurnCompleted, "Steered.")
	must.Equal(r.t, count(r.lab.Prompts(), "use tabs"), 1)
	awaitLine(r.t, func() []string { return r.editor.Texts("user_message_chunk") }, "use tabs")

	file := filepath.Join(r.lab.Folder, "unapproved.txt")
	turn = r.begin("write it", agentlab.WriteFile(file, "no"))
	must.Equal(r.t, r.request().Question, nil)
	wantCode(r.t, r.submit("yes"), notices.AgentBusy)
	wantCode(r.t, r.Stop(r.t.Context()), "")
	r.ends(turn, agents.TurnInterrupted, "")
	r.ends(r.begin("carry on"), agents.TurnCompleted, "Done.")
	_, err := os.Stat(file)
	must.Equal(r.t, os.IsNotExist(err), true)
}

func (r *adapterRig) compact(ending agents.Kind, text string) {
	turn := r.seen.Turn().Number + 1
	wantCode(r.t, r.Command(r.t.Context(), "compact"), "")
	r.ends(turn, ending, text)
	must.Equal(r.t, count(r.lab.Prompts(), "/compact"), 0)
}

func TestClaudeAdapter(t *testing.T) {
	r := newAdapterRig(t, agentlab.ClaudeACP)
	r.sendAndStop()
	r.steerAndStopUnderAPermission(true)

	turn := r.begin("ask me", agentlab.AskParts(database))
	must.Equal(t, r.request().Question.Parts, []agents.Part{database})
	r.answer([]string{ownWords})
	r.ends(turn, agents.TurnCompleted, "Done.")
	must.Contain(t, r.lab.LastResult(), ownWords)
	r.compact(agents.TurnCompleted, "")
}

func TestCodexAdapter(t *testing.T) {
	r := newAdapterRig(t, agentlab.CodexACP)
	r.sendAndStop()
	r.steerAndStopUnderAPermission(false)

	name := agents.Part{Text: "Give it a name", FreeText: true}
	turn := r.begin("ask early", agentlab.AskParts(database, name), agentlab.Hold())
	parts := r.request().Question.Parts
	must.Equal(t, []any{parts[0].Text, parts[0].Options[:2], parts[0].FreeText, parts[1]}, []any{database.Text, database.Options, true, name})
	awaitLine(t, func() []string { return []string{r.lab.LastResult()} }, "accepted")
	r.lab.Next(agentlab.Reply("Noted."))
	r.answer([]string{ownWords}, []string{"Rosebud"})
	r.lab.Release()
	r.ends(turn, agents.TurnCompleted, "Noted.")
	must.Equal(t, []int{count(r.lab.Prompts(), ownWords), count(r.lab.Prompts(), "Rosebud")}, []int{1, 1})

	turn = r.begin("ask and end", agentlab.AskParts(name), agentlab.Reply("I went on."))
	r.ends(turn, agents.TurnCompleted, "I went on.")
	must.Equal(t, r.request().Question.Parts, []agents.Part{name})
	r.answer([]string{"Xanadu"})
	r.ends(turn+1, agents.TurnCompleted, "Done.")
	must.Equal(t, []int{count(r.lab.Prompts(), "Xanadu"), len(r.seen.Requests)}, []int{1, 0})
	r.compact(agents.TurnCompleted, "")
}

func TestPiAdapter(t *testing.T) {
	r := newAdapterRig(t, agentlab.PiACP)
	r.sendAndStop()

	file := filepath.Join(r.lab.Folder, "hello.txt")
	turn := r.begin("write it", agentlab.Hold(), agentlab.WriteFile(file, "你好"), agentlab.Reply("I wrote it."))
	must.Equal(t, r.Info().Steers, false)
	wantCode(t, r.submit("use tabs"), notices.AgentBusy)
	r.lab.Release()
	r.ends(turn, agents.TurnCompleted, "I wrote it.")
	written, _ := os.ReadFile(file)
	must.Equal(t, string(written), "你好")
	r.compact(agents.TurnFailed, "Nothing to compact")
}
