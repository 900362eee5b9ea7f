package panel_test

import (
	"strings"
	"testing"

	"earshot/test/testkit/chromium"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/openailab"
)

// comeBack is the user's return to the page from another window.
func (u *user) comeBack() { u.page.Eval(nil, `void dispatchEvent(new Event("focus"))`) }

func TestThePageTellsTheTruthAboutKeys(t *testing.T) {
	const work, spare = `[data-binding="work"] `, `[data-binding="spare"] `
	u := newUser(t)
	bus, server := desktop.StartBus(t), voicelab.Start(t, openailab.GA())
	bus.StartKeyring()
	u.Env = append(u.Env, bus.Variable)
	u.Start()
	withKey := func(key string, args ...string) {
		cmd := u.Command(append(args, "--provider", "openai", "--endpoint", server.Binding.Account.Endpoint, "--key-stdin")...)
		cmd.Stdin = strings.NewReader(key)
		must.Code(t, cmd.Run(), "")
	}
	withKey(voicelab.Key, "binding", "add", "work")
	withKey(voicelab.Key, "binding", "add", "spare")
	page := u.open("bindings")

	page.Use(work+"button", "Test")
	page.See(work+".success", "It works")
	withKey("sk-wrong", "binding", "edit", "work")
	u.comeBack()
	page.SeeNo(work + ".banner")

	page.Use(work+"button", "Edit")
	page.Fill("[name=voice]", "sk-proj-4fT9xQ2mLk8Zr7Vb1Nc6Hs3Jd0")
	page.Key(chromium.Enter)
	page.See("dialog .error", "looks like an API key")
	page.Fill("[name=voice]", "marin")
	page.Choose("[name=source]", "variable")
	page.Fill("[name=key_env]", "not a name")
	page.Key(chromium.Enter)
	page.See("dialog .error", "(write the name of a variable")
	u.photograph("binding-variable")
	must.Equal(t, bus.HasKey("work"), true)
	page.Fill("[name=key_env]", "WORK_KEY")
	page.Key(chromium.Enter)
	page.See(work, "$WORK_KEY")
	page.SeeNo("dialog")
	must.Equal(t, bus.HasKey("work"), false)

	bus.LockKeyring()
	page.Use(work+"button", "Remove")
	page.See("dialog", "Remove work?")
	must.Equal(t, strings.Contains(page.Text("dialog"), "key"), false)
	page.Use("dialog button", "Remove")
	page.SeeNo(work)
	page.Await(`document.activeElement.matches("#bindings section")`)
	page.SeeNo("#bindings .attention")

	page.Use(spare+"button", "Remove")
	page.Use("dialog button", "Remove")
	page.See("#bindings .attention", "is not deleted")
	page.SeeNo(spare)
	must.Equal(t, bus.HasKey("spare"), true)
	u.photograph("binding-key-left")
}
