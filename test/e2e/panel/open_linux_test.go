package panel_test

import (
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/chromium"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
)

func TestOpenReloadAndClose(t *testing.T) {
	u := newUser(t)
	_, code := u.Try("settings")
	must.Equal(t, code, notices.NotRunning)

	launcher := filepath.Join(u.Folder, "xdg-open")
	u.Run("binding", "add", "work", "--provider", "openai", "--key-env", "WORK_KEY")
	u.Env = append(u.Env, "PATH="+u.Folder, "WORK_KEY=secret")
	u.Start()
	_, code = u.Try("settings")
	must.Equal(t, code, notices.PanelNoBrowser)

	u.Quit() // the unused ticket would keep the server up
	u.Start()
	desktop.Script(t, launcher, `echo "$1 $WORK_KEY" >"$0.given"`)
	launched := func() string {
		var given []byte
		desktop.Await(t, "the launcher", func() bool {
			given, _ = os.ReadFile(launcher + ".given")
			return len(given) > 0
		})
		must.Code(t, os.Remove(launcher+".given"), "")
		address, key, _ := strings.Cut(string(given), " ")
		must.Equal(t, key, "\n")
		return address
	}
	// This launcher reports success and starts nothing. The address is still good for a browser that comes late.
	_, code = u.Try("settings")
	must.Equal(t, code, notices.PanelNoBrowser)
	address := launched()
	first := chromium.Open(t, address)
	u.Await("the warning to be taken back", func(s protocol.Snapshot) bool { return s.Notice == nil || s.Notice.Code != notices.PanelNoBrowser })
	first.See("h1", "Get started")
	first.Await(`!location.href.includes("ticket")`)

	u.page = chromium.Open(t, address)
	u.page.See(".error", "PANEL_REFUSED")
	u.photograph("refused")
	u.page.Close()

	first.Eval(nil, "window.stale = true")
	first.Reload()
	first.Await("!window.stale")
	first.See("h1", "Get started")

	edited := make(chan notices.Code, 1)
	go func() { edited <- u.Do(protocol.Command{Op: protocol.OpDraftEdit}) }()
	editor := chromium.Open(t, launched())
	must.Equal(t, <-edited, "")
	editor.Await(`document.activeElement.id === "draft-text"`)

	go func() { edited <- u.Do(protocol.Command{Op: protocol.OpPanelOpen, ID: "speech"}) }()
	speech := chromium.Open(t, launched())
	must.Equal(t, <-edited, "")
	speech.See("h1", "Speech")

	first.Close()
	editor.Close()
	speech.Close()
	awaitStop(t, address)
}

func awaitStop(t testing.TB, address string) {
	server, _ := url.Parse(address)
	desktop.Await(t, "the server to stop", func() bool {
		conn, err := net.Dial("tcp", server.Host)
		if err == nil {
			_ = conn.Close()
		}
		return err != nil
	})
}
