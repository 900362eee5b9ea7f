package panel_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"earshot/test/testkit/must"
)

// checkNames fails for a control that a screen reader could not name.
func (u *user) checkNames(screen string) {
	controls := 0
	for _, node := range u.page.AccessibleNodes() {
		if slices.Contains([]string{"button", "link", "textbox", "combobox", "switch", "checkbox", "radio", "slider"}, node.Role) {
			controls++
			if node.Name == "" {
				u.t.Errorf("%s has a %s without a name", screen, node.Role)
			}
		}
	}
	must.Equal(u.t, controls > 0, true)
}

func TestEveryScreen(t *testing.T) {
	u := newUser(t)
	u.PlugDevices()
	for _, folder := range []string{".claude", ".codex"} {
		must.Equal(t, os.Mkdir(filepath.Join(u.Folder, folder), 0o755), nil)
	}
	u.Set("hotkey.talk", "ctrl+alt+space")
	u.Run("binding", "add", "gemini", "--provider", "gemini", "--voice", "Kore", "--key-env", "GEMINI_API_KEY")
	u.Run("binding", "add", "openai", "--provider", "openai", "--model", "gpt-realtime-2.1", "--voice", "marin")
	u.Start()
	u.Run("draft", "set", "Find out why the login test is flaky. 先别改代码。")
	page := u.open("draft")

	for _, language := range []string{"en", "zh-Hans"} {
		u.Set("ui.language", language)
		page.Await(`document.documentElement.lang === %s && document.querySelector("nav")`, language)
		for screen := range strings.FieldsSeq("draft audio hotkeys speech wake remotes general guide bindings") {
			u.visit(screen)
			page.SeeNo(".waiting")
			page.SeeNo(".error")
			u.checkNames(screen)
			u.photograph(screen + "-" + language)
		}
		page.Use("#bindings .primary", "")
		u.checkNames("the binding's form")
		u.photograph("form-" + language)
		page.Use("dialog footer button", "")
	}

	page.Resize(360, 780)
	u.photograph("narrow")
	var overflow int
	page.Eval(&overflow, `document.querySelectorAll(".screen").forEach(screen => screen.hidden = false), document.body.scrollWidth - document.body.clientWidth`)
	must.Equal(t, overflow, 0)
}

func TestThePageUsesEarshotsCatalog(t *testing.T) {
	u := newUser(t)
	u.Set("ui.language", "zh-Hans")
	u.Start()
	page := u.open("bindings")
	page.See(".status", "就绪") // a phrase that the tray has too
	page.Use("#bindings .primary", "")
	page.See("[name=provider]", "豆包")

	var reordered string
	page.Eval(&reordered, `import("/lib/i18n.js").then(({t}) => t(%s, "a", "b", "c"))`, "%[2]s %s %[1]s")
	must.Equal(t, reordered, fmt.Sprintf("%[2]s %s %[1]s", "a", "b", "c"))
}
