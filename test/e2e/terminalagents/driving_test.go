//go:build linux

package paste

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"earshot/agents"
	"earshot/internal/notices"
	"earshot/test/testkit/agentlab"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

// oddDraft has a combining accent, a zero-width space and emoji, which terminals and agents draw in their own ways.
const oddDraft = "cafe\u0301 zero\u200bwidth 👍🏽 and ❤️ too"

func TestClaudeCodeInABareTerminal(t *testing.T) {
	t.Parallel()
	lab := ownLab(t, claudeCode)
	d := drive(t, lab, lab.Pty(t), "claude")
	must.Equal(t, d.Info().Steers && d.Info().Stops, true)
	d.term.Type(t, "half typed")
	d.term.See(t, "half typed")
	d.turn(mixedDraft + strings.Repeat(" 中文", 7000))
	d.term.See(t, "❯\u00a0half typed")
	d.term.Type(t, agentlab.CtrlU)

	steers(d)
	stopsAndGoesOn(d)
	stopsWithASteerHeld(d)
	stopsUnderAPermission(d, claudeCode)
	answersInOwnWords(d)
	clears(d)

	d.term.Prompt(t, "/rename login fix")
	d.until("the title", func() bool { return d.Info().Title == "login fix" })

	// After the user's own Esc, Claude Code is closed to mods until they type a prompt.
	d.begin("until Esc", agentlab.Hold())
	d.term.Type(t, agentlab.Escape)
	d.ends(agents.TurnInterrupted, "")
	d.until("copy only", func() bool { return d.Info().CopyOnly && !d.Info().Steers })
	must.Equal(t, d.submit("refused"), agents.ErrCopyOnly)
	d.term.Prompt(t, " and by hand")
	d.until("the mod again", func() bool { return d.Info().Steers && d.now().Turn().Ending == agents.TurnCompleted })
	d.turn("by voice again")
}

func TestAfterEscClaudeCodeIsPastedInto(t *testing.T) {
	t.Parallel()
	lab := ownLab(t, claudeCode)
	d := drive(t, lab, lab.Tmux(t).Window(t), "claude")
	d.until("the mod", func() bool { return d.Info().Steers })
	d.begin("until Esc", agentlab.WriteFile(filepath.Join(lab.Folder, "never.txt"), "x"))
	d.term.See(t, claudeCode.permission)
	d.term.PressUntil(t, agentlab.Escape, claudeCode.permission)
	d.ends(agents.TurnInterrupted, "")
	d.turn("after a refusal")

	lab.Next(agentlab.Hold())
	d.term.Prompt(t, "typed and stopped")
	d.until("the prompt", func() bool { return slices.Contains(lab.Prompts(), "typed and stopped") })
	d.term.Type(t, agentlab.Escape)
	d.ends(agents.TurnInterrupted, "")
	appends(d, "typed and stopped")
	d.until("the mod again", func() bool { return d.Info().Steers })
}

func TestClaudeCodeInAnEditorsPanel(t *testing.T) {
	t.Parallel()
	lab := ownLab(t, claudeCode)
	cmd := lab.Command()
	cmd.Args = append(cmd.Args, "--input-format", "stream-json", "--output-format", "stream-json", "--verbose", "--permission-prompt-tool", "stdio")
	cmd.Env = append(cmd.Env, "CLAUDE_CODE_ENTRYPOINT=claude-vscode")
	editor, err := cmd.StdinPipe()
	must.Equal(t, err, nil)
	desktop.Start(t, cmd)
	_, err = io.WriteString(editor, `{"type":"control_request","request_id":"1","request":{"subtype":"initialize"}}`+"\n")
	must.Equal(t, err, nil)
	d := follow(t, lab, nil)
	must.Equal(t, d.Info().Headless, false)
	steers(d)
	stopsAndGoesOn(d)
	stopsUnderAPermission(d, claudeCode)
	answersInOwnWords(d)
}

func TestDrivingByKeys(t *testing.T) {
	for _, k := range []kind{claudeCode, geminiCLI} {
		t.Run(k.Name, func(t *testing.T) {
			t.Parallel()
			lab := ownLab(t, k)
			removeMod(t, lab)
			d := drive(t, lab, lab.Tmux(t).Window(t), k.Name)
			must.Equal(t, d.Info().Stops && !d.Info().Steers, true)
			stopsAndGoesOn(d)
			stopsUnderAPermission(d, k)
			answersInOwnWords(d)
			answersPartsInOwnWords(d, k)

			d.term.Type(t, "rename the")
			d.term.See(t, "rename the")
			appends(d, "rename the")

			before, turn := len(lab.Prompts()), d.now().Turn().Number
			d.ok(d.submit(oddDraft))
			d.until("the odd draft", func() bool { return len(lab.Prompts()) > before && d.now().Turn().Number > turn && !d.now().Working() })
			must.Contain(t, lab.Prompts()[before], "👍🏽")
			clears(d)

			d.term.Type(t, "/mem")
			d.term.See(t, "/mem")
			err := d.submit("never after a command")
			must.Code(t, err, notices.AgentPromptInUse)
			must.Equal(t, errors.As(err, new(agents.HalfTyped)), false)
			must.Code(t, d.Session.(agents.Appender).Append(t.Context(), "/mem", "ory"), notices.AgentPromptInUse)
		})
	}
}

func steers(d *driver) {
	before := len(d.lab.Prompts())
	d.begin("take several steps", agentlab.Hold(), agentlab.Plan("Look"), agentlab.Hold())
	turn := d.now().Turn().Number
	d.lab.Next(agentlab.Reply("Steered."))
	d.ok(d.submit("use tabs instead")) // which returns while the model is still held
	d.lab.Release()
	d.ends(agents.TurnCompleted, "Steered.")
	must.Equal(d.t, d.now().Turn().Number, turn)
	must.Equal(d.t, d.lab.Prompts()[before:], []string{"take several steps", "use tabs instead"})
}

func stopsAndGoesOn(d *driver) {
	must.Code(d.t, d.call(d.Stop), notices.NothingToStop)
	d.begin("a long job\nin two lines, "+strings.Repeat("the second of which wraps ", 6)+"here", agentlab.Hold())
	d.stop()
	d.turn("something else")
}

func stopsWithASteerHeld(d *driver) {
	d.begin("another long job", agentlab.Hold())
	turn := d.now().Turn().Number
	// The steer's own turn may reach the model before it is stopped, so the model holds that too.
	d.lab.Next(agentlab.Hold())
	d.ok(d.submit("a steer that is too late"))
	d.stop()
	d.lab.DropScripts()
	d.turn("after both")
	must.Equal(d.t, d.now().Turn().Number, turn+1)
}

func stopsUnderAPermission(d *driver, k kind) {
	path := filepath.Join(d.lab.Folder, "never.txt")
	d.begin("write the file", agentlab.WriteFile(path, "x"))
	must.Equal(d.t, d.request().Question, nil)
	if d.term != nil {
		d.term.See(d.t, k.permission)
	}
	must.Code(d.t, d.submit("yes, go ahead"), notices.AgentDialogOpen)
	d.stop()
	d.turn("leave it")
	must.Equal(d.t, exists(path), false)
}

func answersInOwnWords(d *driver) {
	const words = "2 of them: blue, but keep the data 数据"
	d.begin("ask me", agentlab.Ask("Which colour?", "Red", "Blue"), agentlab.Reply("Noted."))
	asked := d.request()
	must.Equal(d.t, asked.Question.Parts, []agents.Part{
		{Text: "Which colour?", Options: []string{"Red", "Blue"}, Descriptions: []string{"Red", "Blue"}, FreeText: true},
	})
	d.ok(d.call(func(ctx context.Context) error { return d.Answer(ctx, asked.ID, [][]string{{words}}) }))
	d.ends(agents.TurnCompleted, "Noted.")
	must.Contain(d.t, d.lab.LastResult(), words)
}

func answersPartsInOwnWords(d *driver, k kind) {
	parts := []agents.Part{{Text: "Which sizes?", Options: []string{"Small", "Large"}, Multiple: true}, {Text: "Where?", Options: []string{"Here", "There"}}}
	answers := [][]string{{"only medium"}, {strings.Repeat("somewhere that takes rows to say, ", 12) + "please"}}
	if k.Name == "gemini" { // which also asks with no options
		parts, answers = append(parts, agents.Part{Text: "Its name?"}), append(answers, []string{"call it ledger"})
	}
	d.begin("ask me more", agentlab.AskParts(parts...), agentlab.Reply("All noted."))
	asked := d.request()
	d.ok(d.call(func(ctx context.Context) error { return d.Answer(ctx, asked.ID, answers) }))
	d.ends(agents.TurnCompleted, "All noted.")
	for _, words := range answers {
		must.Contain(d.t, d.lab.LastResult(), words[0])
	}
}

func appends(d *driver, typed string) {
	d.until("the typed text", func() bool {
		found, _ := errors.AsType[agents.HalfTyped](d.submit("login page"))
		return string(found) == typed
	})
	add := func(typed string) error {
		return d.call(func(ctx context.Context) error { return d.Session.(agents.Appender).Append(ctx, typed, "login page") })
	}
	must.Code(d.t, add("something else"), notices.AgentPromptInUse)
	before := len(d.lab.Prompts())
	d.lab.Next(agentlab.Reply("Joined."))
	d.ok(add(typed))
	d.until("the reply", func() bool { return d.now().Turn().Text == "Joined." })
	must.Equal(d.t, d.lab.Prompts()[before:], []string{typed + " login page"})
}

func clears(d *driver) {
	d.turn("before the clear")
	must.Code(d.t, d.command("permissions"), notices.AgentCannot)
	d.until("the command", func() bool { return d.command("clear") == nil }) // the last hook may still be running
	d.until("a cleared screen", func() bool { return !strings.Contains(d.term.Screen(), "before the clear") })
	d.turn("after the clear")
}
