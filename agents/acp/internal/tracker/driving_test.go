package tracker

import (
	"math"
	"strings"
	"testing"

	"earshot/agents/acp/internal/wire"
	"earshot/agents/link"
	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

func (b *bench) lastToAgent() wire.Message { return wire.Parse([]byte(b.toAgent[len(b.toAgent)-1])) }

func (b *bench) update(session, fields string) {
	b.agent(`{"method":"session/update","params":{"sessionId":%q,"update":{%s}}}`, session, fields)
}

func TestASteerThatMeetsTheEndOfTheTurn(t *testing.T) {
	for name, c := range map[string]struct {
		outcome  string
		ended    bool
		deadline int64
		want     notices.Code
		last     string
	}{
		"it is taken":                {outcome: wire.Injected, ended: true, last: wire.Steer},
		"it becomes a prompt":        {outcome: wire.PromptRequired, ended: true, deadline: math.MaxInt64, last: wire.Prompt},
		"it is too late for that":    {outcome: wire.PromptRequired, ended: true, want: notices.AgentBusy, last: wire.Steer},
		"the turn has not yet ended": {outcome: wire.PromptRequired, deadline: math.MaxInt64, want: notices.AgentBusy, last: wire.Steer},
		"it fails":                   {outcome: wire.SteerFailed, want: notices.SendFailed, last: wire.Steer},
		"we cannot tell":             {outcome: "queued", want: notices.SendUnknown, last: wire.Steer},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench()
			b.steers = true
			b.prompt(1)
			b.fromTray(link.Request{Op: link.Submit, Text: "use tabs", Deadline: c.deadline})
			if c.ended {
				b.agent(`{"id":1,"result":{"stopReason":"end_turn"}}`)
			}
			b.agent(`{"id":%s,"result":{"outcome":%q}}`, b.lastToAgent().ID, c.outcome)
			must.Equal(t, b.reply, c.want)
			must.Equal(t, b.lastToAgent().Method, c.last)
		})
	}
}

func TestAStopCancelsAPermissionAndDropsTheEditorsLateApproval(t *testing.T) {
	b := newBench()
	b.prompt(1)
	b.agent(`{"id":8,"method":"session/request_permission","params":{"sessionId":"s"}}`)
	before := len(b.toAgent)
	b.fromTray(link.Request{Op: link.Stop})
	b.editor(`{"id":8,"result":{"outcome":{"outcome":"selected","optionId":"allow"}}}`)
	must.Equal(t, strings.Join(b.toAgent[before:], ""), `{"jsonrpc":"2.0","method":"session/cancel","params":{"sessionId":"s"}}
{"jsonrpc":"2.0","id":8,"result":{"outcome":{"outcome":"cancelled"}}}
`)
	b.agent(`{"id":1,"error":{"message":"aborted"}}`)
	b.want(t, "turn_started user_input_required user_input_resolved turn_interrupted")
}

func TestCommandsAreOursThatTheAgentOffers(t *testing.T) {
	b := newBench()
	b.update("early", `"sessionUpdate":"available_commands_update","availableCommands":[{"name":"yolo"},{"name":"compact"}]`)
	b.open("early")
	must.Equal(t, b.live[b.session].Commands, []string{"compact"})
	b.fromTray(link.Request{Op: link.Command, Text: "yolo"})
	must.Equal(t, b.reply, notices.AgentCannot)
	b.fromTray(link.Request{Op: link.Command, Text: "compact"})
	must.Equal(t, b.lastToAgent().Params.Prompt[0].Text, "/compact")
}

func TestAPlaceholderIsNoTitle(t *testing.T) {
	b := newBench()
	b.editor(`{"id":1,"method":"session/prompt","params":{"sessionId":"s","prompt":[{"text":"please mend\nthe login page"}]}}`)
	for _, title := range []string{"Login page", "please mend the lo…", "New session - 2026-01-01", ""} {
		b.update("s", `"sessionUpdate":"session_info_update","title":"`+title+`"`)
		must.Equal(t, b.live[b.session].Info.Title, "Login page")
	}
}
