//go:build linux

package paste

import (
	"io"
	"os"
	"strings"
	"syscall"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

func hook(t testing.TB, p *program.Program, stdin io.Reader, args ...string) {
	t.Helper()
	cmd := p.Command(append([]string{"hook"}, args...)...)
	cmd.Stdin = stdin
	out, err := cmd.CombinedOutput()
	if err != nil || len(out) > 0 {
		t.Fatalf("earshot hook %q: %v, and it printed %q", args, err, out)
	}
}

func TestAHookIsSilentWhateverHappens(t *testing.T) {
	t.Parallel()
	p := program.New(t)
	fireAll := func() {
		for _, payload := range []string{
			"", "\x00\xff{", "[]", `{"hook_event_name":7}`, `{"hook_event_name":"FromTheFuture"}`,
			`{"hook_event_name":"UserPromptSubmit","prompt":"a private word"}`,
			`{"hook_event_name":"Stop","last_assistant_message":"` + strings.Repeat("<长>", 1<<18) + `"}`,
			`{"hook_event_name":"PermissionRequest","tool_name":"Bash","tool_input":{"questions":[{"question":"?"}]}}`,
			// With no terminal there is no dialog, so waiting for an answer would hold the agent up.
			`{"hook_event_name":"PermissionRequest","tool_name":"AskUserQuestion","tool_input":{"questions":[{"question":"?"}]}}`,
		} {
			hook(t, p, strings.NewReader(payload), "claude")
		}
	}
	fireAll()
	for _, args := range [][]string{nil, {"nobody"}, {"gemini", "--from-the-future", "x"}, {"--flag"}} {
		hook(t, p, strings.NewReader("{}"), args...)
	}
	hook(t, p, strings.NewReader(`{"prompt":"`+strings.Repeat("x", 20<<20)), "claude")
	neverClosed, writer, err := os.Pipe()
	must.Equal(t, err, nil)
	defer writer.Close()
	defer neverClosed.Close()
	hook(t, p, neverClosed, "gemini")

	p.Start()
	must.Equal(t, syscall.Kill(int(p.Process()), syscall.SIGSTOP), nil)
	func() {
		defer func() { _ = syscall.Kill(int(p.Process()), syscall.SIGCONT) }()
		fireAll()
	}()
	p.Await("what was fired at the hung tray", func(s protocol.Snapshot) bool {
		return len(s.Sessions) == 1 && s.Sessions[0].State == protocol.SessionWaiting
	})
	must.Equal(t, program.FilesWith(t, p.Folder, "a private word"), nil)
}

func TestDuplicateHooksAreSilent(t *testing.T) {
	t.Parallel()
	p := program.New(t)
	p.Start()
	// This notice comes in its own time.
	p.Await("the word that there is no tray", func(s protocol.Snapshot) bool { return s.Notice != nil })
	fire := onPty(t, p)
	p.AwaitSession(protocol.SessionIdle)
	p.Forget()
	for _, payload := range []string{
		`{"hook_event_name":"UserPromptSubmit","prompt":"go"}`,
		`{"hook_event_name":"PermissionRequest","tool_name":"Bash","tool_input":{"command":"make"}}`,
		`{"hook_event_name":"PostToolUse","tool_name":"Bash","tool_input":{"command":"make"}}`,
		`{"hook_event_name":"SubagentStop","agent_id":"a","last_assistant_message":"a child's report"}`,
		`{"hook_event_name":"Stop","last_assistant_message":"Built."}`,
		`{"hook_event_name":"StopFailure","error":"rate_limit"}`,
	} {
		fire(payload)
		fire(payload)
	}
	p.AwaitNotice(notices.AgentFailed)
	must.Equal(t, p.Notices(), []notices.Code{notices.AgentApproval, notices.AgentDone, notices.AgentFailed})
}
