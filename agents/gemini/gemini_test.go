package gemini

import (
	"strings"
	"testing"

	"earshot/agents"
	"earshot/agents/internal/screen"
	"earshot/agents/terminal"
	"earshot/test/testkit/must"
)

func FuzzParse(f *testing.F) {
	f.Add(`{"hook_event_name":"BeforeTool","tool_name":"ask_user","tool_input":{"questions":[{"question":"Sure?","type":"yesno"}]}}`)
	f.Add(`{"hook_event_name":"Notification","notification_type":"ToolPermission","details":{"type":"exec","command":"ls"}}`)
	f.Add(`{"hook_event_name":"AfterTool","tool_name":"write_todos","tool_input":{"todos":[{"description":"a","status":"cancelled"}]}}`)
	f.Add(`{"type":"error","content":"no"}`)
	f.Fuzz(func(t *testing.T, payload string) {
		lastRecord([]byte(payload))
		if report, _ := (Agent{}).Parse([]byte(payload)); report.Question != nil {
			must.Equal(t, report.Tool, questionTool)
		}
	})
}

func TestAnApprovalThroughTheQuestionTool(t *testing.T) {
	report, _ := Agent{}.Parse([]byte(`{"hook_event_name":"BeforeTool","tool_name":"ask_user",` +
		`"tool_input":{"questions":[{"question":"Push?","header":"Approval","type":"yesno"}]}}`))
	must.Equal(t, report, terminal.Report{What: terminal.Asked, Tool: questionTool, Text: "Push?", Alone: true})
}

func TestQuotes(t *testing.T) {
	const attached = "\n--- Content from referenced files ---\nContent from @notes:\nsay ok\n\n--- End of content ---"
	for _, c := range []struct {
		prompt, heard string
		want          bool
	}{
		{"@notes", "@docs/My-Notes.txt" + attached, true},
		{"@/home/me/a.go:12, then @src/.", "@a.go, then @src." + attached, true},
		{`mail a@b.c about @"my notes.txt"`, "mail a @b.c about @my notes.txt" + attached, true},
		{"@generalist look", "@generalist look\n<system_note>\nDelegate.\n</system_note>\n", true},
		{"@notes", "something else", false},
		{"@notes", "@other" + attached, false},
		{"@notes", "@notes delete it" + attached, false},
		{"@notes explain", "@notes.txt delete" + attached, false},
		{"say ok", "@notes" + attached, false},
		{"@", "@notes", false},
	} {
		if (Agent{}).Quotes(withoutAttachments(c.heard), c.prompt) != c.want {
			t.Errorf("%+v", c)
		}
	}
}

func boxed(lines, after string) screen.Screen {
	return screen.Screen{Rows: screen.Rows("╭──╮\n│ " + strings.ReplaceAll(lines, "\n", " │\n│ ") + " │\n╰──╯\n" + after)}
}

func TestADigitIsPressedOnlyOnItsOwnQuestion(t *testing.T) {
	const asked = "Answer Questions\n\nMay I write\nthe file?\n\n● 1.  Yes\n      Go on\n  2.  No\n  3.  Enter a custom value"
	part := agents.Part{Text: "May I **write** the file?", Options: []string{"Yes", "No"}}
	must.Equal(t, shows(dialog(boxed(asked, "")), part, nil), true)
	for name, s := range map[string]screen.Screen{
		"a permission that quotes it":   boxed("Action Required\n"+asked, ""),
		"a permission below it":         boxed(asked, "╭──╮\n│ Action Required │\n│ ● 1. Allow once │\n╰──╯\n"),
		"the prompt below it":           boxed(asked, " > \n"),
		"another question":              boxed(strings.Replace(asked, "write", "erase", 1), ""),
		"options in another order":      boxed(strings.NewReplacer("Yes", "No", "No", "Yes").Replace(asked), ""),
		"the user types their own text": boxed(strings.NewReplacer("● 1", "  1", "  3", "● 3").Replace(asked), ""),
		"the user has ticked one":       boxed(strings.Replace(asked, " No", "[x] No", 1), ""),
	} {
		if shows(dialog(s), part, nil) {
			t.Errorf("a key would be pressed with %s", name)
		}
	}
}

func TestComposer(t *testing.T) {
	for capture, want := range map[string]terminal.Composer{
		"▄▄▄\n *   Type your message or @path/to/file\n▀▀▀":          {State: terminal.Ready, PasteTakesEnter: true},
		"▄▄▄\n > Type your message or else\n▀▀▀":                     {State: terminal.Ready, PasteTakesEnter: true, Text: "Type your message or else"},
		"\n >\n   a line below the cursor":                           {State: terminal.Ready, PasteTakesEnter: true, Text: " "},
		"\n !   Type your shell command":                             {State: terminal.OtherMode},
		" ⠇ Thinking (esc to cancel, 2s)\n >   Type your message or": {State: terminal.Working},
		" > an earlier prompt\n$ a shell":                            {},
	} {
		must.Equal(t, Agent{}.Composer("", screen.Screen{Rows: screen.Rows(capture), CursorRow: 1, CursorColumn: firstColumn}), want)
	}
}
