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
	page.SeeNo("dialog")
	page.Use(work+"button", "Try again")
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

	must.Contain(t, page.Received(), "cedar")
	for _, secret := range []string{voicelab.Key, "sk-wrong", voicelab.Marker} {
		must.Equal(t, strings.Contains(page.Received(), secret), false)
	}
	must.Equal(t, len(program.FilesWith(t, u.Folder, voicelab.Key)), 0)
}

// shakyCore lists bindings only when told how that goes. A real store cannot be made to fail while it is open.
type shakyCore struct {
	snapshots chan protocol.Snapshot
	listings  chan error
}

func (c shakyCore) Watch(context.Context) <-chan protocol.Snapshot { return c.snapshots }

func (c shakyCore) Do(ctx context.Context, cmd protocol.Command) (reply protocol.Reply, err error) {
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

func TestLoadingAndFailureAreNotEmptiness(t *testing.T) {
	t.Parallel()
	core := shakyCore{make(chan protocol.Snapshot, 1), make(chan error)}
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
