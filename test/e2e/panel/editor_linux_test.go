package panel_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/test/testkit/chromium"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/fakeagent"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voicelab/openailab"
)

const field = "#draft-text"

var sendKey = chromium.Key{Name: "Enter", Code: "Enter", Number: 13, Modifiers: chromium.Ctrl}

// arrived waits until the page has been told of a text, whether or not it shows it.
func (u *user) arrived(text string) {
	u.t.Helper()
	u.page.Await(`await import("/lib/connection.js").then(connection => connection.current().draft.text === %s)`, text)
}

func TestTypingBesideTheVoiceModel(t *testing.T) {
	const markup = `<img src=x onerror="document.title='run'">`
	u := newUser(t)
	u.PlugDevices()
	server := u.UseProvider(openailab.GA())
	u.Start()
	agent := u.AttachAgent()
	page := u.open("draft")
	u.Run("call", "start")
	call := server.Accept()
	modelWrites := func(text string) {
		arguments, _ := json.Marshal(map[string]string{"draft": text})
		// A model that has not yet been told of the last edit is refused, and tries again.
		desktop.Await(t, "the model's edit", func() bool {
			call.Result(call.CallTool("update_working_draft", string(arguments)))
			return u.Status().Draft.Text == text
		})
		u.arrived(text)
	}

	modelWrites("Fix the login test.")
	page.SeeValue(field, "Fix the login test.")
	page.Key(chromium.Key{Name: "End", Code: "End", Number: 35})
	page.Compose("ni hao")
	modelWrites("Repair the login test.")
	page.SeeValue(field, "Fix the login test.ni hao")
	page.Key(chromium.Key{Name: "Enter", Code: "Enter", Number: 229, Modifiers: chromium.Ctrl})
	page.Type("你好")
	page.SeeValue(field, "Repair the login test.你好")
	u.AwaitDraft("Repair the login test.你好")
	page.Type("！")
	u.AwaitDraft("Repair the login test.你好！")

	page.Eval(nil, "document.activeElement.setSelectionRange(11, 16)")
	page.Compose("deng lu")
	modelWrites(markup)
	page.Type("登录")
	page.See(".conflict blockquote", markup)
	call.Speak(markup, nil)
	page.See(".speech dd", markup)
	u.photograph("draft-conflict")
	page.Use("#draft-send", "")
	must.Equal(t, u.Status().Draft.Text, markup)
	page.Use(".conflict button", "Keep both")
	both := markup + "\n\nRepair the 登录 test.你好！"
	u.AwaitDraft(both)
	page.SeeNo("main img")

	release := page.Press("#draft-send", "")
	modelWrites("Delete everything.")
	release()
	page.See(".error", "DRAFT_CHANGED")
	page.Use("button", "Undo")
	page.SeeValue(field, both)

	page.Fill(field, "Only\u202e this.")
	page.Use(".attention button", "Remove")
	page.Key(sendKey)
	page.See(".success", "Done")
	page.SeeValue(field, "")
	must.Equal(t, slices.Equal(agent.Prompts(), []string{"Only this."}), true)
	must.Equal(t, slices.ContainsFunc(u.History(), func(s program.Seen) bool { return strings.Contains(s.Draft.Text, "ni hao") }), false)
}

func TestTypedTextIsNeverLost(t *testing.T) {
	u := newUser(t)
	u.Start()
	u.AttachAgent()
	page := u.open("draft")

	// A keystroke that is not saved yet already stops a countdown. The page makes it as soon as it hears of one.
	page.Eval(nil, `import("/lib/connection.js").then(connection => connection.watch(({send}) =>
		send.state === "countdown" && document.querySelector(%s).dispatchEvent(new Event("input"))))`, field)
	desktop.Await(t, "a countdown that the page was given the time to stop", func() bool {
		return u.Run("say", "Fix the parser. Send it.") == notices.SendCancelled.Sentence()
	})

	// The editor relies on Earshot to refuse an edit that crossed a newer revision on its way.
	now, code := u.Status(), ""
	u.Run("draft", "set", "newer")
	page.Eval(&code, `import("/lib/connection.js").then(connection => connection.ask({op: "draft.replace", draft: %s, revision: %s, text: "stale"})).catch(e => e.code)`,
		now.Draft.ID, now.Draft.Revision)
	must.Equal(t, notices.Code(code), notices.DraftChanged)
	page.SeeValue(field, "newer")

	tooLong := strings.Repeat("long ", 4801)
	page.Fill(field, tooLong)
	page.See(".error", "DRAFT_TOO_LONG")
	page.Use("#draft-send", "")
	page.SeeValue(field, tooLong)
	must.Equal(t, u.Status().Draft.Text, "newer")

	u.Quit()
	page.See("main > .error", "no longer connected")
	page.SeeValue(field, tooLong)
	u.photograph("draft-lost")
}

func TestAPendingSendAndWordsOutsideTheDraft(t *testing.T) {
	u := newUser(t)
	u.Start()
	agent := u.AttachAgent()
	page := u.open("draft")

	u.Run("say", "Fix the parser, send it.")
	page.See(".sending", "Send this?")
	u.photograph("draft-asking")
	page.Focus(field, "")
	page.Compose("deng") // which is never saved
	page.SeeNo(".sending .banner")
	page.Type("")

	u.Run("draft", "set", "Fix the parser.")
	u.Run("say", "Don't send it yet.")
	page.See(".unused", "taken as a command")
	u.photograph("draft-command")
	page.Use(".unused button", "Add to the draft")
	page.SeeValue(field, "Fix the parser. Don't send it yet.")

	full := strings.Repeat("long ", 4799) + "end."
	u.Run("draft", "set", full)
	u.Try("say", "Then update the file.")
	page.See(".unused blockquote", "Then update the file.")
	u.photograph("draft-full")
	page.Fill(field, "Short.")
	u.seeCaret("Short.[] Then update the file.")
	page.SeeNo(".unused .banner")
	must.Equal(t, len(agent.Prompts()), 0)
}

func TestAWaitingSendAndAnUnconfirmedOne(t *testing.T) {
	u := newUser(t)
	u.PlugDevices()
	server := u.UseProvider(openailab.GA())
	u.Start()
	agent := u.AttachAgent()
	u.Run("draft", "set", "Delete the old migrations.")
	page := u.open("draft")
	u.Run("call", "start")
	server.Accept()

	// The model never drafts these words. The page makes a keystroke as soon as it has drawn the wait.
	page.Eval(nil, `import("/lib/connection.js").then(connection => connection.watch(({send}) => {
		if (send.state !== "waiting") return;
		window.shown = document.querySelector(".sending").textContent;
		document.querySelector(%s).dispatchEvent(new Event("input"));
	}))`, field)
	must.Equal(t, u.Run("say", "But keep the ones from this year. Send it."), notices.SendCancelled.Sentence())
	page.Await(`window.shown.includes("Waiting for your last words")`)
	page.See(".unused blockquote", "But keep the ones from this year.")
	page.Use(".unused button", "Add to the draft")
	page.Await(`document.querySelector(%s).value.includes("this year")`, field)

	agent.Next(fakeagent.Hold())
	page.Use("#draft-send", "")
	desktop.Await(t, "the prompt", func() bool { return len(agent.Prompts()) == 1 })
	agent.Kill()
	page.See(".sending .attention", "may already have reached")
	u.photograph("draft-unconfirmed")
}
