package soak_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/fakeagent"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voicelab"
)

// victim is a user whose tray keeps being killed, with an agent in an editor and another in a terminal.
type victim struct {
	*user
	editor   *fakeagent.Editor
	session  string // the editor's
	terminal *terminal
	stored   contents
	writes   int
	// startUp is how long the last start took.
	startUp time.Duration
	// dictating is true from a kill in a dictation until the draft has been checked.
	dictating bool
	// killed are the trays since the last restart.
	killed []program.Process
}

func TestKillAtAnyPoint(t *testing.T) {
	v := newVictim(t)
	activities := []struct {
		name string
		kill func()
		// midTurn has the editor's agent working throughout.
		midTurn bool
	}{
		{"start-up", v.killInStartUp, true},
		{"the store's creation", v.killInCreation, false},
		{"a burst of writes", v.killInWrites, false},
		{"the recogniser's start", v.killAsRecogniserStarts, true},
		{"a dictation", v.killInDictation, false},
		{"a call", v.killInCall, true},
		{"a send", v.killInSend, false},
	}
	for round := range *killRounds {
		for _, activity := range activities {
			v.doing = fmt.Sprintf("round %d, with a kill during %s", round+1, activity.name)
			finishTurn := func() {}
			if activity.midTurn {
				finishTurn = v.beginTurn()
			}
			v.leaveDraft()
			activity.kill()
			v.checkNothingIsLeft()
			must.Equal(t, v.readStore(), v.stored)
			// Some turns end while there is no tray, and the others are found by the next.
			if v.random.IntN(2) == 0 {
				finishTurn()
				v.useAgents()
				v.restart()
			} else {
				v.restart()
				if activity.midTurn {
					v.AwaitSession(protocol.SessionWorking)
				}
				finishTurn()
				v.useAgents()
			}
			v.checkDraftIsBack()
			v.sendOnce()
		}
	}
	t.Logf("killed in %d activities, %d times each, with %d acknowledged writes", len(activities), *killRounds, v.writes)
}

func newVictim(t *testing.T) *victim {
	v := &victim{user: newUser(t)}
	v.stored = v.readStore()
	// The recogniser gets no environment, so it is known by the path of its model.
	models := filepath.Join(v.Folder, "models")
	must.Equal(t, os.Symlink(os.Getenv("EARSHOT_MODELS"), models), nil)
	v.Env = append(v.Env, "EARSHOT_MODELS="+models)
	v.Start()
	path := fakeagent.Build(t)
	v.agent, v.editor = fakeagent.Of(path), fakeagent.NewEditor(t, v.Command("acp", "--", path), t.TempDir())
	v.session = v.AwaitSession(protocol.SessionIdle).ID
	v.terminal = openTerminal(t, v.Program)
	v.Quit()
	v.restart()
	return v
}

// restart returns once both agents can be reached again.
func (v *victim) restart() {
	began := time.Now()
	v.Start()
	v.startUp, v.killed = time.Since(began), nil
	v.Await("both agents", func(s protocol.Snapshot) bool {
		return len(s.Sessions) == 2 && !slices.ContainsFunc(s.Sessions, func(s protocol.Session) bool { return s.Gone || s.CopyOnly })
	})
	v.do(protocol.Command{Op: protocol.OpSessionFocus, ID: v.session})
	v.Await("the editor in focus", func(s protocol.Snapshot) bool { return s.Session != nil && s.Session.ID == v.session })
}

// leaveDraft writes a draft that no earlier kill has left. It returns once the mirror has that,
// which shows in its size, as its content may be sealed.
func (v *victim) leaveDraft() {
	draft := fmt.Sprintf("Task %d. %sThanks.", v.random.Uint32(), strings.Repeat("Fix the parser. ", 1000))
	mirrored := func() bool {
		info, err := os.Stat(filepath.Join(v.Folder, "earshot", "drafts"))
		return err == nil && info.Size() > int64(len(draft))/2
	}
	desktop.Await(v.t, "the last draft to leave the mirror", func() bool { return !mirrored() })
	v.prepare(nil, draft)
	desktop.Await(v.t, "the draft to reach the mirror", mirrored)
}

// checkDraftIsBack allows words after the draft if the kill came while some were being dictated.
func (v *victim) checkDraftIsBack() {
	v.t.Helper()
	draft := v.Status().Draft.Text
	if added, whole := strings.CutPrefix(draft, v.draft); !whole || (added != "" && !v.dictating) {
		v.t.Fatalf("the draft is %.30q with %d bytes, want %.30q with %d", draft, len(draft), v.draft, len(v.draft))
	}
	v.dictating = false
}

func (v *victim) kill() {
	v.killed = append(v.killed, v.Process())
	v.Kill()
}

// killDuring kills the tray at a random moment within limit of giving it a command.
func (v *victim) killDuring(cmd protocol.Command, limit time.Duration) (acknowledged bool) {
	over := make(chan error)
	go func() { over <- v.Offer(cmd) }()
	v.dawdle(limit)
	v.kill()
	v.checkNothingIsLeft()
	return <-over == nil
}

// killNewTray starts a tray, and kills it when wait returns.
func (v *victim) killNewTray(wait func()) {
	tray := v.Command()
	desktop.Start(v.t, tray)
	wait()
	must.Equal(v.t, tray.Process.Kill(), nil)
	_ = tray.Wait()
	must.Equal(v.t, tray.ProcessState.String(), "signal: killed")
	v.killed = append(v.killed, program.Process(tray.Process.Pid))
}

func (v *victim) killInStartUp() {
	v.kill()
	v.checkNothingIsLeft()
	v.killNewTray(func() { v.dawdle(v.startUp) })
}

func (v *victim) killAsRecogniserStarts() {
	v.op(protocol.OpTalkDown)
	v.Child("whisper")
	v.dawdle(100 * time.Millisecond)
	v.kill()
}

func (v *victim) killInDictation() {
	v.dictating = true
	v.hold("Remove the button.")
	v.dawdle(300 * time.Millisecond)
	v.kill()
}

func (v *victim) killInCall() {
	server := v.servers[v.random.IntN(len(v.servers))]
	v.do(protocol.Command{Op: protocol.OpBindingUse, ID: bindingOf(server)})
	defer v.Set("binding", bindingOf(nil))
	v.op(protocol.OpCallStart)
	if v.random.IntN(3) > 0 {
		v.accept(server).Reply().Say("Let me think.", voicelab.Tone(server.Dialect.OutputRate, 3*time.Second))
	}
	v.dawdle(200 * time.Millisecond)
	v.kill()
}

// killInSend allows the draft to arrive or not, but only whole, and once. It may be gone only if it arrived.
func (v *victim) killInSend() {
	before := len(v.agent.Prompts())
	acknowledged := v.killDuring(protocol.Command{Op: protocol.OpDraftSend}, 5*time.Millisecond)
	// The proxy reaches the next tray only after it has read all that the last one wrote.
	v.restart()
	v.AwaitSession(protocol.SessionIdle)
	if arrived := v.agent.Prompts()[before:]; acknowledged || len(arrived) > 0 {
		must.Equal(v.t, arrived, []string{v.draft})
		if v.Status().Draft.Text == "" {
			v.draft = ""
		}
	}
	v.kill()
}

func (v *victim) checkNothingIsLeft() {
	v.t.Helper()
	desktop.Await(v.t, "the tray's children to end with it", func() bool {
		// The desktop's first process adopts orphans.
		return !slices.ContainsFunc(program.Process(1).Children(), func(p program.Process) bool {
			return strings.Contains(p.Read("cmdline")+p.Read("environ"), v.Folder)
		})
	})
	for _, tray := range v.killed {
		desktop.Await(v.t, "the sound server to drop process "+strconv.Itoa(int(tray)), func() bool { return v.soundHeld(tray).total() == 0 })
	}
}

func (v *victim) beginTurn() (finish func()) {
	v.agent.Next(fakeagent.Say("Looking."), fakeagent.Hold(), fakeagent.Say("Found it."))
	wait := v.editor.Prompt("Find the bug.")
	v.AwaitSession(protocol.SessionWorking)
	return func() {
		v.agent.Release()
		must.Equal(v.t, wait(), "end_turn")
		said := v.editor.Texts("agent_message_chunk")
		must.Equal(v.t, said[len(said)-2:], []string{"Looking.", "Found it."})
	}
}

func (v *victim) useAgents() {
	must.Equal(v.t, v.editor.Prompt("Go on.")(), "end_turn")
	v.terminal.converse()
}

func (v *victim) sendOnce() {
	before := len(v.agent.Prompts())
	v.op(protocol.OpDraftClear) // or a send that a kill cut off would make this one ask first
	v.prepare(nil, "Run the tests.")
	v.op(protocol.OpDraftSend)
	desktop.Await(v.t, "the agent to finish", func() bool {
		return len(v.agent.Prompts()) > before && v.Status().Session.State == protocol.SessionIdle
	})
	must.Equal(v.t, v.agent.Prompts()[before:], []string{v.draft})
}
