package acp_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"testing"

	"earshot/agents"
	"earshot/internal/notices"
	fake "earshot/test/testkit/fakeagent"
	"earshot/test/testkit/must"
)

func TestSessionReappearsWithItsStateAndQuestion(t *testing.T) {
	r := newRig(t)
	r.agent.Next(fake.Plan(1, "Read", "Write"), fake.Ask("Which colour?", "Red", "Blue"))
	r.tray.stop()
	r.expectGone()
	wantCode(t, r.submit("to nobody"), notices.AgentGone)
	wait := r.editor.Prompt("typed")
	awaitLine(t, r.editor.Lines, "Which colour?")

	var ids []string
	for range 2 {
		r.tray.stop()
		r.tray.start(t)
		again := watch(t, r.tray)
		wantList(t, []string{again.Info().ID}, r.Info().ID)
		ids = append(ids, again.expect(agents.TurnStarted, agents.PlanUpdated, agents.UserInputRequired).Request)
		r.watched = again
	}
	wantList(t, ids[:1], ids[1])
	wantCode(t, r.Answer(t.Context(), ids[0], [][]string{{"Red"}}), "")
	wantList(t, []string{wait()}, "end_turn")
	wantList(t, r.agent.Replies(), "Red")
}

func TestStuckTrayHoldsNothingUpAndIsReplaced(t *testing.T) {
	t.Parallel()
	y, program := newTray(t), fake.Build(t)
	var dialled atomic.Bool
	p := startProxy(t, func(ctx context.Context) (io.ReadWriteCloser, error) {
		if dialled.Swap(true) {
			return y.dial(ctx)
		}
		_, neverRead := net.Pipe()
		return neverRead, nil
	}, program)
	editor := fake.Connect(t, p.stdout, p.stdin, t.TempDir())
	for len(y.sessions) == 0 {
		wantList(t, []string{editor.Prompt("typed")()}, "end_turn")
	}
	watch(t, y).send("spoken")
}

func TestDeadAgentEndsTheSession(t *testing.T) {
	r := newRig(t)
	r.agent.Next(fake.Hold())
	result := r.sendInBackground("lost")
	awaitLine(t, r.agent.Prompts, "lost")
	r.agent.Kill()
	wantCode(t, receive(t, result), notices.SendUnknown)
	r.expectGone()
	wantCode(t, r.submit("again"), notices.AgentGone)
	receive(t, r.proxy.done)
	if r.proxy.status != 1 || r.proxy.err != nil {
		t.Errorf("Proxy returned %d, %v", r.proxy.status, r.proxy.err)
	}
}

func TestEditorEndsTheSession(t *testing.T) {
	t.Run("by closing it", func(t *testing.T) {
		r := newRig(t)
		r.editor.CloseSession()
		r.expectGone()
	})
	t.Run("by leaving", func(t *testing.T) {
		r := newRig(t)
		_ = r.proxy.stdin.Close()
		r.expectGone()
		receive(t, r.proxy.done)
		if r.proxy.status != 0 {
			t.Errorf("status is %d", r.proxy.status)
		}
	})
}

func TestUnknownVersionIsCopyOnly(t *testing.T) {
	t.Parallel()
	program := fake.Build(t)
	fake.Of(program).SetVersion(2)
	r := rigFor(t, program, t.TempDir())
	if !r.Info().CopyOnly {
		t.Error("the session is not copy-only")
	}
	must.Equal(t, r.submit("spoken"), agents.ErrCopyOnly)
	r.agent.Next(fake.Ask("Which colour?", "Red"))
	r.editor.Prompt("typed")
	asked := r.expect(agents.TurnStarted, agents.UserInputRequired)
	wantCode(t, r.Answer(t.Context(), asked.Request, [][]string{{"Red"}}), notices.QuestionGone)
	wantList(t, r.agent.Prompts(), "typed")
}

func TestLinesPassUnchanged(t *testing.T) {
	t.Parallel()
	p := startProxy(t, newTray(t).dial, "cat")
	sent := "not json\n\n" + `{ "method":"x", "future":1e400, "id":"\u0041" }` + "\r\n[1]\n\xff\n" +
		fmt.Sprintf(`{"method":"session/update","params":{"image":%q}}`, strings.Repeat("A", 1<<20)) + "\nunfinished"
	go func() {
		_, _ = io.WriteString(p.stdin, sent)
		_ = p.stdin.Close()
	}()
	if got, _ := io.ReadAll(p.stdout); string(got) != sent {
		t.Errorf("got %d bytes that differ from the %d sent", len(got), len(sent))
	}
}

func TestProxyErrors(t *testing.T) {
	for want, command := range map[notices.Code][]string{
		notices.ACPStartFailed: {"./no-such-agent"},
		notices.ACPLineTooLong: {"cat", "/dev/zero"},
	} {
		p := startProxy(t, newTray(t).dial, command...)
		receive(t, p.done)
		wantCode(t, p.err, want)
	}
}
