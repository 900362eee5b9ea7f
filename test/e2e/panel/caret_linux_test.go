package panel_test

import (
	"strings"
	"testing"

	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab/openailab"
)

// marked is the field's text with its selection in brackets.
const marked = `(({value, selectionStart: from, selectionEnd: to}) => value.slice(0, from) + "[" + value.slice(from, to) + "]" + value.slice(to))`

func (u *user) seeCaret(want string) {
	u.t.Helper()
	u.page.Await(marked+`(document.querySelector(%s)) === %s`, field, want)
}

// setClock stops the page's clock, by which the editor tells whether a word is still being typed.
func (u *user) setClock(milliseconds int) {
	u.page.Eval(nil, `void (performance.now = () => %s)`, milliseconds)
}

func TestTheVoiceModelEditsAroundTheCaret(t *testing.T) {
	u := newUser(t)
	u.PlugDevices()
	server := u.UseProvider(openailab.GA())
	u.Start()
	page := u.open("draft")
	u.Run("call", "start")
	call := server.Accept()
	page.Fill(field, "Fix a login test. Keep the old names.")
	u.AwaitDraft("Fix a login test. Keep the old names.")
	page.See("#draft-state", "Up to date")
	page.Eval(nil, "document.activeElement.setSelectionRange(27, 30)")

	// A model that has not yet been told of the typing is refused, and tries again.
	desktop.Await(t, "the model's edit", func() bool {
		call.Result(call.CallTool("update_working_draft", `{"draft":"Please fix the login test. Keep the old names."}`))
		return strings.HasPrefix(u.Status().Draft.Text, "Please")
	})
	u.seeCaret("Please fix the login test. Keep the [old] names.")
	page.Type("public")
	u.AwaitDraft("Please fix the login test. Keep the public names.")
}

func TestDictationNeverSplitsAWordBeingTyped(t *testing.T) {
	u := newUser(t)
	u.Start()
	page := u.open("draft")
	u.setClock(0)
	typeAndPause := func(text string) {
		page.Fill(field, text)
		u.AwaitDraft(text)
		page.See("#draft-state", "Up to date")
	}

	typeAndPause("Rename it to getUs")
	u.Run("say", "Then update the file.")
	u.seeCaret("Rename it to getUs[] Then update the file.")
	page.Type("er")
	u.AwaitDraft("Rename it to getUser Then update the file.")
	u.seeCaret("Rename it to getUser[] Then update the file.")

	typeAndPause("Rename it to ")
	u.Run("say", "Then update the file.")
	u.seeCaret("Rename it to []Then update the file.")
	page.Type("g")
	page.Type("et")
	u.AwaitDraft("Rename it to get Then update the file.")

	typeAndPause("Call getUs")
	u.Run("draft", "set", "Call get us.")
	u.arrived("Call get us.")
	page.Type("er")
	page.See(".conflict blockquote", "Call get us.")
	u.seeCaret("Call getUser[]")
	page.Use(".conflict button", "Keep mine")
	u.AwaitDraft("Call getUser")

	typeAndPause("Fix the tset")
	u.Run("draft", "set", "Fix the test")
	u.arrived("Fix the test")
	u.seeCaret("Fix the tset[]")
	u.setClock(60_000)
	u.seeCaret("Fix the test[]")
}

func TestMergingAndTheSelection(t *testing.T) {
	u := newUser(t)
	u.Start()
	page := u.open("draft")
	long := strings.Repeat("many words ", 2100)

	for _, c := range []struct{ base, typed, theirs, want string }{
		{"a b", "a b typed", "a b said", "a b typed said"},
		{"call ", "call getUs", "call Then go.", "call getUs Then go."},
		{"call foo.", "call getUs", "call foo. Then go.", "call getUs Then go."},
		{"修改。", "修改。你好", "修改。然后", "修改。你好然后"},
		{"sent", "sent more", "", " more"},
		{"one two", "1 two", "one 2", "1 2"},
		{"a b c d e", "a b C d e", "A b c d E", "A b C d E"},
		{"a b c", "A b c", "A b C", "A b C"},
		{"😀", "😁", "😀!", "😁!"},
		{long, "First " + long, long + "last", "First " + long + "last"},
		{"get user", "get username", "get superuser", "conflict"},
		{"fix a bug", "fix a big bug", "mend the fault", "conflict"},
		{"😀", "😁", "😂", "conflict"},
		{"one two", "one 2 two", "", "conflict"},
		{long, long[:110] + "mine " + long[110:], "First " + long + "last", "conflict"},
	} {
		var merged string
		page.Eval(&merged, `import("/editor/merge.js").then(m => m.merge(%s, %s, %s) ?? "conflict")`, c.base, c.typed, c.theirs)
		must.Equal(t, merged, c.want)
	}

	unmark := strings.NewReplacer("[", "", "]", "")
	for before, after := range map[string]string{
		"[]":                        "[]Said.",
		"Fix it.[]":                 "Fix it.[] Then go.",
		"Fix the [login] test.":     "Please repair the [login] test today.",
		"Fix the lo[]gin test.":     "Repair the lo[]gin test, and go.",
		"Fix [login].":              "Fix the [login].",
		"修改[登录]测试":                  "请修改[登录]测试。然后",
		"Sent before. Typed[] now.": "Typed[] now.",
	} {
		var got string
		page.Eval(&got, `import("/editor/field.js").then(({SharedField}) => {
			const element = Object.assign(document.createElement("textarea"), {value: %s});
			element.setSelectionRange(%s.indexOf("["), %s.indexOf("]") - 1);
			new SharedField(element, () => {}).show(%s);
			return `+marked+`(element);
		})`, unmark.Replace(before), before, before, unmark.Replace(after))
		must.Equal(t, got, after)
	}
}
