package acp_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"earshot/agents"
	"earshot/internal/notices"
	fake "earshot/test/testkit/fakeagent"
	"earshot/test/testkit/must"
)

func TestSubmitArrivesOnceAndShowsInTheEditor(t *testing.T) {
	r := newRig(t)
	r.agent.Next(fake.Say("Let me look."), fake.Plan(0, "Read", "Write"), fake.Plan(0, "Read", "Write"), fake.Say("All set."))
	receive(t, r.States()) // the idle one
	r.send(bilingual)
	if len(r.States()) == 0 {
		t.Fatal("Submit returned before TurnStarted")
	}
	plan := r.expect(agents.TurnStarted, agents.PlanUpdated).Plan
	if len(plan) != 2 || plan[0] != (agents.Step{Text: "Read", Status: agents.StepInProgress}) {
		t.Errorf("plan is %+v", plan)
	}
	wantList(t, []string{r.expect(agents.TurnCompleted).Text}, "All set.")
	r.flush("flush")
	wantList(t, r.agent.Prompts(), bilingual)
	wantList(t, r.editor.Texts("user_message_chunk"), bilingual)
	if count(r.editor.Lines(), "stopReason") != 0 {
		t.Error("the editor got the reply to a prompt that it never sent")
	}
}

func TestASlowFirstTokenStillAcknowledges(t *testing.T) {
	r := newRig(t)
	r.agent.Next(
		fake.Update(`{"sessionUpdate":"tool_call_update","toolCallId":"old","status":"completed"}`),
		fake.Update(`{"sessionUpdate":"available_commands_update","availableCommands":[]}`),
		fake.Hold(), fake.Say("Late."), fake.Hold())
	receive(t, r.States()) // the idle one
	result := r.sendInBackground("think hard")
	awaitLine(t, r.editor.Lines, "available_commands_update")
	wantCode(t, r.submit("think hard"), notices.AgentBusy) // its reply follows any acknowledgement
	if len(result)+len(r.States()) > 0 {
		t.Fatal("updates that are no part of the turn acknowledged it")
	}

	r.agent.Release()
	wantCode(t, receive(t, result), "")
	wantCode(t, r.submit("think hard"), notices.AgentBusy)
	r.agent.Release()
	r.expect(agents.TurnStarted, agents.TurnCompleted)
	wantList(t, r.agent.Prompts(), "think hard")
}

func TestSubmitThatIsTooLateDoesNotLeave(t *testing.T) {
	r := newRig(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	wantCode(t, r.Submit(ctx, "late"), notices.SendFailed)
	r.send("in time")
	wantList(t, r.agent.Prompts(), "in time")
}

func TestTurnEndings(t *testing.T) {
	r := newRig(t)
	r.agent.Next(fake.Fail("no credit"))
	wantCode(t, r.submit("refused"), notices.SendFailed)
	awaitLine(t, r.editor.Lines, "no credit")

	r.agent.Next()
	r.send("acknowledged by its reply alone")
	r.expect(agents.TurnStarted, agents.TurnCompleted)

	r.agent.Next(fake.Say("Trying."), fake.Fail("overloaded"))
	r.send("fails later")
	wantList(t, []string{r.expect(agents.TurnStarted, agents.TurnFailed).Text}, "overloaded")

	r.agent.Next(fake.Say("Working."), fake.Hold())
	r.send("stopped")
	r.editor.Cancel()
	r.expect(agents.TurnStarted, agents.TurnInterrupted)
}

func TestCommandsStayText(t *testing.T) {
	r := newRig(t)
	for _, text := range []string{"/init", " \n/clear", "\u3000$memory", "see /etc"} {
		r.send(text)
		r.expect(agents.TurnStarted, agents.TurnCompleted)
	}
	wantList(t, r.agent.Prompts(), "Request: /init", "Request:  \n/clear", "Request: \u3000$memory", "see /etc")
}

func TestEditorsTurnIsReportedAndNotDisturbed(t *testing.T) {
	r := newRig(t)
	r.agent.Next(fake.Hold(), fake.Say("Typed work done."))
	wait := r.editor.Prompt("typed")
	r.expect(agents.TurnStarted)
	wantCode(t, r.submit("spoken"), notices.AgentBusy)
	r.agent.Release()
	wantList(t, []string{wait(), r.expect(agents.TurnCompleted).Text}, "end_turn", "Typed work done.")
	wantList(t, r.agent.Prompts(), "typed")
	wantList(t, r.editor.Texts("user_message_chunk"))
}

func TestEditorsPromptDuringOurTurn(t *testing.T) {
	begin := func(t *testing.T) (*rig, func() string) {
		r := newRig(t)
		r.agent.Next(fake.Say("Working."), fake.Hold())
		r.send("spoken")
		wait := r.editor.Prompt("typed")
		r.flush("held")
		wantList(t, r.agent.Prompts(), "spoken")
		return r, wait
	}
	t.Run("waits for it", func(t *testing.T) {
		r, wait := begin(t)
		r.agent.Release()
		r.expect(agents.TurnStarted, agents.TurnCompleted, agents.TurnStarted, agents.TurnCompleted)
		wantList(t, append(r.agent.Prompts(), wait()), "spoken", "typed", "end_turn")
	})
	t.Run("is cancelled with it", func(t *testing.T) {
		r, wait := begin(t)
		r.editor.Cancel()
		r.expect(agents.TurnStarted, agents.TurnInterrupted)
		r.flush("cancelled")
		wantList(t, append(r.agent.Prompts(), wait()), "spoken", "cancelled")
	})
}

func TestLastMessageLeavesOutSubagentsAndThoughts(t *testing.T) {
	r := newRig(t)
	chunk := func(kind, text, extra string) fake.Step {
		return fake.Update(`{"sessionUpdate":"` + kind + `","content":{"type":"text","text":"` + text + `"}` + extra + `}`)
	}
	r.agent.Next(
		chunk("agent_message_chunk", "I will delegate.", ""),
		fake.Update(`{"sessionUpdate":"tool_call","toolCallId":"a","content":[{"type":"content","content":{"type":"text","text":"report"}}]}`),
		chunk("agent_message_chunk", "Two ", ""),
		chunk("agent_thought_chunk", "hmm", ""),
		chunk("agent_message_chunk", "child", `,"_meta":{"claudeCode":{"parentToolUseId":"a"}}`),
		chunk("agent_message_chunk", "fixes.", ""))
	r.send("go")
	wantList(t, []string{r.expect(agents.TurnStarted, agents.TurnCompleted).Text}, "Two fixes.")
}

func TestPermissionIsOnlyReported(t *testing.T) {
	r := newRig(t)
	r.editor.HoldPermissions()
	r.agent.Next(fake.Permission("Write a.txt"))
	r.send("go")
	asked := r.expect(agents.TurnStarted, agents.UserInputRequired)
	if asked.Question != nil || asked.Text != "Write a.txt" {
		t.Errorf("got %+v", asked)
	}
	wantCode(t, r.Answer(t.Context(), asked.Request, [][]string{{"Allow"}}), notices.QuestionGone)
	wantCode(t, r.submit("yes"), notices.AgentBusy)
	r.flush("flush")
	if count(r.agent.Lines(), `"result"`) != 0 {
		t.Fatal("the permission was answered")
	}
	r.editor.Approve()
	wantList(t, []string{r.expect(agents.UserInputResolved).Request}, asked.Request)
	r.expect(agents.TurnCompleted)
	wantList(t, r.agent.Replies(), "allow")
}

func TestAnAllowOrDenyFormIsAnApproval(t *testing.T) {
	r := newRig(t)
	r.agent.Next(fake.Ask("Run rm -rf build?", "Allow", "Deny"))
	r.send("go")
	asked := r.expect(agents.TurnStarted, agents.UserInputRequired)
	must.Equal(t, asked, agents.Event{Request: asked.Request, Kind: agents.UserInputRequired, Text: "Run rm -rf build?"})
	wantCode(t, r.Answer(t.Context(), asked.Request, [][]string{{"Allow"}}), notices.QuestionGone)
	r.flush("flush")
	wantList(t, r.agent.Replies())
}

func TestQuestionIsAnsweredOnceAndWithdrawn(t *testing.T) {
	r := newRig(t)
	r.agent.Next(fake.Ask("Which colour?", "Red", "Blue"))
	r.send("go")
	asked := r.expect(agents.TurnStarted, agents.UserInputRequired)
	wantList(t, append([]string{asked.Question.Parts[0].Text}, asked.Question.Parts[0].Options...), "Which colour?", "Red", "Blue")

	wantCode(t, r.Answer(t.Context(), asked.Request, [][]string{{"Green"}}), notices.AnswerInvalid)
	wantCode(t, r.Answer(t.Context(), asked.Request, [][]string{{"Blue"}}), "")
	wantCode(t, r.Answer(t.Context(), asked.Request, [][]string{{"Red"}}), notices.QuestionGone)
	r.expect(agents.UserInputResolved, agents.TurnCompleted)
	wantList(t, r.agent.Replies(), "Blue")
	awaitLine(t, r.editor.Lines, "$/cancel_request")
}

func TestBranchFollowsTheWorkTree(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	checkOut := func(branch string) {
		_ = os.Mkdir(filepath.Join(folder, ".git"), 0o700)
		wantCode(t, os.WriteFile(filepath.Join(folder, ".git", "HEAD"), []byte("ref: refs/heads/"+branch+"\n"), 0o600), "")
	}
	checkOut("main")
	r := rigFor(t, fake.Build(t), folder)
	if info := r.Info(); info != (agents.Info{ID: info.ID, Agent: "Fake Agent", Folder: folder, Branch: "main", Stops: true}) {
		t.Errorf("info is %+v", info)
	}
	checkOut("fix/login")
	r.send("go")
	r.expect(agents.TurnStarted)
	wantList(t, []string{r.Info().Branch}, "fix/login")
}
