package claude

import (
	"encoding/json"
	"strings"
	"testing"

	"earshot/agents/internal/screen"
	"earshot/agents/terminal"
	"earshot/test/testkit/must"
)

const question = `{"hook_event_name":"PermissionRequest","tool_name":"AskUserQuestion",` +
	`"tool_input":{"questions":[{"question":"Which?","header":"H","options":[{"label":"Red"},{"label":"Blue"}]}]}}`

func TestOnlyAQuestionIsEverAnswered(t *testing.T) {
	blue := [][]string{{"Blue"}}
	must.Contain(t, string(Agent{}.Reply([]byte(question), blue)), `"updatedInput":{"answers":{"Which?":"Blue"},"questions":[{"question":"Which?","header":"H"`)
	must.Contain(t, string(Agent{}.Reply([]byte(question), [][]string{{"Green, but \"dark\""}})), `{"Which?":"Green, but \"dark\""}`)
	for _, tool := range []string{"Bash", "ExitPlanMode", "mcp__x__AskUserQuestion"} {
		must.Equal(t, Agent{}.Reply([]byte(strings.Replace(question, questionTool, tool, 1)), blue), nil)
	}
	for _, labels := range [][][]string{nil, {{}}, {{" "}}, {{"Red", "Green"}}, {{"Red", "Blue"}}, {{"Red"}, {"Red"}}} {
		must.Equal(t, Agent{}.Reply([]byte(question), labels), nil)
	}
}

func TestAnApprovalThroughTheQuestionToolIsNeverAnswered(t *testing.T) {
	payload := []byte(strings.NewReplacer("Red", "Allow", "Blue", "Deny").Replace(question))
	report, _ := Agent{}.Parse(payload)
	must.Equal(t, report, terminal.Report{What: terminal.Asked, Tool: questionTool + " Which?", Text: "Which?"})
	must.Equal(t, Agent{}.Reply(payload, [][]string{{"Allow"}}), nil)
}

func TestQuotes(t *testing.T) {
	for heard, want := range map[string]bool{
		"@notes    now": true, "<pasted_content id=\"1\">\n@notes now\n</pasted_content>": true,
		"@my-notes now": false, "@notes now please": false, "@notes": false,
	} {
		must.Equal(t, Agent{}.Quotes(heard, "@notes\tnow"), want)
	}
}

func TestAToolMayUseAnyTypeForItsFields(t *testing.T) {
	report, ok := Agent{}.Parse([]byte(`{"tool_input":{"command":["a"],"status":1},"tool_response":"text","hook_event_name":"PostToolUse","tool_name":"X"}`))
	must.Equal(t, ok, true)
	must.Equal(t, report, terminal.Report{What: terminal.ToolDone, Tool: "X"})
}

func FuzzParse(f *testing.F) {
	f.Add(question)
	f.Add(`{"hook_event_name":"Stop","background_tasks":[{"status":"running"}]}`)
	f.Add(`{"hook_event_name":"PostToolUse","tool_name":"TaskUpdate","tool_input":{"taskId":"1","status":"deleted"}}`)
	f.Fuzz(func(t *testing.T, payload string) {
		report, ok := Agent{}.Parse([]byte(payload))
		if reply := (Agent{}).Reply([]byte(payload), [][]string{{"Blue"}}); reply != nil {
			must.Equal(t, ok && report.Question != nil && strings.HasPrefix(report.Tool, questionTool) && json.Valid(reply), true)
		}
	})
}

func TestComposer(t *testing.T) {
	const rule = "──────────\n"
	ready := func(text string, cursorAtEnd bool) terminal.Composer {
		return terminal.Composer{State: terminal.Ready, Text: text, CursorAtEnd: cursorAtEnd}
	}
	for name, c := range map[string]struct {
		capture     string
		row, column int
		want        terminal.Composer
	}{
		"a suggestion":              {rule + "❯\u00a0\x1b[7mr\x1b[0;2mun the tests\x1b[0m\n" + rule, 1, 2, ready("", false)},
		"one letter":                {rule + "❯\u00a0\x1b[38;2;2;2;2mr\n" + rule, 1, 2, ready("r", false)},
		"a line below the cursor":   {rule + "❯\n  more\n" + rule, 1, 2, ready("more", false)},
		"a rule in the text":        {"─── name ──\n❯ a\n  " + rule + "  b\n" + rule, 3, 3, ready("a\n  ──────────\n  b", true)},
		"a permission":              {rule + " Create file\n ❯ 1. Yes\n   2. No\n", 2, 1, terminal.Composer{}},
		"a shell under an old view": {rule + "❯\n" + rule + "❯\n", 3, 2, terminal.Composer{}},
	} {
		t.Run(name, func(t *testing.T) {
			must.Equal(t, composer(screen.Screen{Rows: screen.Rows(c.capture), CursorRow: c.row, CursorColumn: c.column}), c.want)
		})
	}
}
