package codex

import (
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

func TestHiddenThreadsAreNoSessions(t *testing.T) {
	r := running(t)
	r.started(3, "/a", `,"ephemeral":true`)
	r.started(4, "/a", `,"threadSource":"memory_consolidation"`)
	r.started(5, "/a", `,"parentThreadId":"x"`)
	r.wantShown(map[int][]int{2: {1}})
}

func TestTwoTerminalsInOneFolder(t *testing.T) {
	r := running(t)
	r.launch(3, "/a")
	r.started(4, "/a", "")
	r.wantShown(map[int][]int{2: {1}, 4: {3}})

	r.started(5, "/a", "") // /new in one of them
	r.wantShown(map[int][]int{2: {1}, 4: {3}, 5: {1, 3}})
	r.tell("thread/closed", 4, `"":0`)
	r.kill(1)
	r.wantShown(map[int][]int{5: {3}})
}

func TestANewThreadTakesItsTerminalOver(t *testing.T) {
	r := running(t)
	r.started(3, "/a", "")
	r.wantShown(map[int][]int{3: {1}})
	must.Equal(t, r.sessions[1].Info().ID, r.sessions[0].Info().ID)

	r.work() // the user has gone back to the first
	r.wantShown(map[int][]int{2: {1}})
	r.started(4, "/a", "")
	r.wantShown(map[int][]int{2: {}, 4: {1}})
	r.status(2, "idle")
	r.tell("turn/completed", 2, `"turn":{"status":"completed"}`)
	r.wantShown(map[int][]int{4: {1}})
}

func TestATerminalStartedWithAnotherFolder(t *testing.T) {
	r := running(t)
	r.launch(3, "/home")
	r.started(4, "/b", "")
	r.started(5, "/b", "")
	r.wantShown(map[int][]int{2: {1}, 5: {3}})
}

func TestAnotherProgramsThreadDisplacesNothing(t *testing.T) {
	r := running(t)
	r.otherClients = true
	r.started(3, "/elsewhere", "")
	r.started(4, "/a", "")
	r.wantShown(map[int][]int{2: {1}, 4: {1}})
}

func TestThreadsFromBeforeWeCame(t *testing.T) {
	r := newRig(t)
	r.launch(2, "/a")
	r.launch(4, "/a")
	r.launch(7, "/b")
	r.reply("thread/loaded/list", `"result":{"data":["1","3","5","6"]}`)
	for thread, folder := range map[int]string{1: "/b", 3: "/a", 5: "/a", 6: "/gone"} {
		r.reply("thread/read", `"result":{`+describe(thread, folder, "")+`}`)
	}
	r.wantShown(map[int][]int{1: {7}, 3: {2}, 5: {4}})
}

func TestSessionsKeepTheirIDsThroughARestart(t *testing.T) {
	for name, play := range map[string]func(*rig){
		"after /new": func(r *rig) { r.started(3, "/a", "") },
		"after /new in one of two terminals, of which one is left": func(r *rig) {
			r.launch(3, "/a")
			r.started(4, "/a", "")
			r.started(5, "/a", "")
			r.tell("thread/closed", 4, `"":0`)
			r.tell("thread/closed", 2, `"":0`)
			r.kill(1)
		},
	} {
		t.Run(name, func(t *testing.T) {
			before, after := running(t), newRig(t)
			play(before)
			after.open, after.saved = before.open, before.saved
			after.reply("thread/loaded/list", `"result":{"data":[`+strings.Repeat(`"x",`, len(before.threads)-1)+`"x"]}`)
			for _, thread := range before.threads {
				after.reply("thread/read", `"result":{`+describe(int(thread.created().Unix()), thread.Cwd, "")+`}`)
			}
			must.Equal(t, len(before.liveIDs()), 1)
			must.Equal(t, after.liveIDs(), before.liveIDs())
		})
	}
}

func TestATerminalThatHasJustDiedGetsNothing(t *testing.T) {
	r := running(t)
	r.open = nil
	must.Code(t, <-r.offer(), notices.AgentGone)
	must.Equal(t, len(r.unanswered), 0)
}

func TestADaemonThatWeCannotUnderstand(t *testing.T) {
	r := newRig(t)
	r.launch(1, "/a")
	r.reply("thread/loaded/list", "\"error\":{\"code\":-32600,\"message\":\"Invalid request: unknown variant `thread/loaded/list`\"}")
	r.launch(2, "/b")
	r.tell("something/new", 0, `"":0`)
	for i, folder := range []string{"/a", "/b"} {
		must.Equal(t, r.sessions[i].Info().CopyOnly && r.sessions[i].Info().Folder == folder, true)
	}
	must.Equal(t, r.notices, []notices.Code{notices.AgentUnrecognised, notices.AgentUnrecognised})
}
