package panel_test

import (
	"context"
	"strings"
	"testing"

	"earshot/internal/i18n"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/store"
	"earshot/test/testkit/chromium"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/openailab"
	"earshot/tray/panel"
)

func TestAddTestUseAndRemoveABinding(t *testing.T) {
	const work = `[data-binding="work"] `
	u := newUser(t)
	server := voicelab.Start(t, openailab.GA())
	u.Start()
	page := u.open("bindings")
	page.See(".empty", "no binding yet")

	page.Use("button", "Add a binding")
	page.Fill("[name=name]", "Work")
	page.Fill("[name=endpoint]", server.Binding.Account.Endpoint+"/")
	page.Fill("[name=key]", "two words")
	page.Key(chromium.Enter)
	page.See("dialog .error", "KEY_INVALID")
	page.SeeValue("[name=name]", "Work")
	u.photograph("binding-refused")
	page.Fill("[name=key]", "sk-wrong")
	page.Key(chromium.Enter)
	page.SeeNo("dialog, .empty")

	page.Use(work+"button", "Test")
	page.See(work+".error", "LIVE_AUTH_REQUIRED")
	u.photograph("binding-failed")
	page.Use(work+"button", "Edit")
	page.SeeValue("[name=key]", "")
	page.Fill("[name=key]", " "+voicelab.Key+"\n")
	page.Key(chromium.Enter)
	page.SeeNo("dialog, " + work + ".error")
	page.Use(work+"button", "Test")
	page.See(work+".success", "It works")

	page.Use(work+"button", "Edit")
	page.Fill("[name=voice]", "cedar")
	page.Key(chromium.Enter)
	page.See(work, "cedar")
	page.SeeNo("dialog, " + work + ".success")
	page.Use(work+"button", "Test") // with the key that was left alone
	page.See(work+".success", "It works")

	page.Use(work+"input", "")
	page.See(row("live", ".attention"), "only once these are allowed")
	page.Use(row("live", "input"), "")
	page.See("dialog", "may charge")
	u.photograph("live-question")
	page.Key(chromium.Enter) // on Cancel
	page.SeeNo("dialog, " + row("live", ":checked"))
	must.Equal(t, u.Status().Live, false)
	page.Use(row("live", "input"), "")
	page.Use("dialog button", "Allow")
	page.See(row("live", ":checked"), "")
	status := u.Status()
	must.Equal(t, status.Live && status.Call.Binding == "work" && status.Mic == protocol.MicFree, true)

	page.Use(work+"button", "Remove")
	page.Use("dialog button", "Remove")
	page.See(".empty", "no binding yet")
	page.See(`[data-binding="local"]`, "in use")

	must.Contain(t, page.Received(), `"voice":"cedar"`)
	for _, secret := range []string{voicelab.Key, "sk-wrong", voicelab.Marker} {
		must.Equal(t, strings.Contains(page.Received(), secret), false)
	}
	must.Equal(t, len(program.FilesWith(t, u.Folder, voicelab.Key)), 0)
}

func TestTheFormOffersWhatEachProviderTakes(t *testing.T) {
	u := newUser(t)
	u.Start()
	page := u.open("bindings")
	page.Use("button", "Add a binding")
	for _, want := range [][2]string{
		{"gemini", "name provider model voice source key endpoint allow_plain"},
		{"codex", "name provider model voice endpoint allow_plain"},
		{"local", "name provider model chat_endpoint"},
		{"openai", "name provider model voice source key endpoint profile transport allow_plain"},
	} {
		page.Choose("[name=provider]", want[0])
		var fields string
		page.Eval(&fields, `[...document.querySelectorAll("dialog [name]")].filter(e => e.checkVisibility()).map(e => e.name).join(" ")`)
		must.Equal(t, fields, want[1])
	}

	page.Fill("[name=name]", "work")
	page.Choose("[name=profile]", "ga")
	page.Choose("[name=transport]", "webrtc")
	page.Choose("[name=source]", "variable")
	page.Fill("[name=key_env]", "WORK_KEY")
	page.Key(chromium.Enter)
	page.See(`[data-binding="work"]`, "OpenAI or compatible · ga · webrtc")
	page.Use(`[data-binding="work"] button`, "Edit")
	page.SeeValue("[name=profile]", "ga")
	page.SeeValue("[name=transport]", "webrtc")
	page.Use("dialog button", "Cancel")

	const mine, blocked = `[data-binding="mine"] `, "works only once these are allowed"
	page.Use("button", "Add a binding")
	page.Choose("[name=provider]", "local")
	page.Fill("[name=name]", "mine")
	page.Fill("[name=chat_endpoint]", "http://models.invalid:8080")
	page.Fill("[name=chat_model]", "qwen3")
	page.Fill("[name=key]", "chat-key")
	page.Press("[name=allow_plain]", "")()
	page.Use("dialog button", "Save")
	page.See(mine, "qwen3 · http://models.invalid:8080 · Your words leave this computer as text.")
	u.Run("binding", "use", "mine")
	page.See("main", blocked)

	page.Use(mine+"button", "Edit")
	page.SeeValue("[name=chat_model]", "qwen3")
	page.Fill("[name=chat_endpoint]", "localhost:11434")
	page.Use("dialog button", "Save")
	page.See(mine, "qwen3 · localhost:11434")
	desktop.Await(t, "no word of the cloud", func() bool {
		var shown string
		page.Eval(&shown, `document.querySelector("main").innerText`)
		return !strings.Contains(shown, blocked) && !strings.Contains(shown, "Your words leave")
	})
}

// flakyCore answers each request for the bindings with the next error from listings. A real store cannot be made to fail while it is open.
type flakyCore struct {
	snapshots chan protocol.Snapshot
	listings  chan error
}

func (c flakyCore) Watch(context.Context) <-chan protocol.Snapshot { return c.snapshots }

func (c flakyCore) Do(ctx context.Context, cmd protocol.Command) (reply protocol.Reply, err error) {
	if cmd.Op == protocol.OpBindingList {
		select {
		case err = <-c.listings:
		case <-ctx.Done():
		}
	}
	return protocol.Reply{Settings: store.Defaults().List(), Bindings: []protocol.Binding{{Name: "local", Provider: "local"}, {Name: "work", Provider: "gemini"}}}, err
}

// bareHost has only what a page needs to load its settings.
type bareHost struct{ panel.Host }

func (bareHost) Entries(protocol.Setting) []string { return nil }
func (bareHost) KeyRevisions() map[string]int      { return nil }
func (bareHost) Providers() []panel.Provider       { return nil }

func TestLoadingAndFailureAreNotEmptiness(t *testing.T) {
	t.Parallel()
	core := flakyCore{make(chan protocol.Snapshot, 1), make(chan error)}
	core.snapshots <- protocol.Snapshot{Language: i18n.English, Bindings: []protocol.Binding{}}
	served := panel.New(core, bareHost{}, func() {})
	t.Cleanup(served.Close)
	address, _, err := served.Address("bindings")
	must.Equal(t, err, nil)
	page := chromium.Open(t, address)

	page.See("#bindings .waiting", "Loading")
	page.SeeNo(".empty, .error")
	core.listings <- notices.StoreFailed.Err()
	page.See("#bindings .error", "STORE_FAILED")
	page.SeeNo(".empty, .waiting")
	page.Use(".error button", "Try again")
	core.listings <- nil
	page.See(".binding", "work")

	core.snapshots <- protocol.Snapshot{Language: i18n.English, Bindings: []protocol.Binding{{Name: "other"}}}
	core.listings <- notices.StoreFailed.Err()
	page.See("#bindings .error", "STORE_FAILED")
	page.See(".binding", "work")
}
