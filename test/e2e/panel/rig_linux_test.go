// Package panel_test uses the panel of the real binary in a real Chromium.
package panel_test

import (
	"flag"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"earshot/test/testkit/chromium"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

var pictures = flag.String("pictures", "", "a folder for screenshots, in both themes")

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "3") // these tests mostly wait for audio
	desktop.Main(m)
}

var keyboard sync.Mutex

// withKeyboard takes turns at the desktop's one keyboard: while a hotkey is held, its owner gets every key.
func withKeyboard(press func()) {
	keyboard.Lock()
	defer keyboard.Unlock()
	press()
}

type user struct {
	*program.Program
	page *chromium.Tab
	t    *testing.T
}

// newUser has a home folder of their own, in which the panel looks for agents.
func newUser(t *testing.T) *user {
	t.Parallel()
	u := &user{Program: program.New(t), t: t}
	u.Env = append(u.Env, "HOME="+u.Folder, "PATH=/usr/bin:/bin", "CLAUDE_CONFIG_DIR=", "CODEX_HOME=", "GEMINI_CLI_HOME=")
	return u
}

// open shows a screen in a new tab.
func (u *user) open(screen string) *chromium.Tab {
	u.t.Helper()
	u.page = chromium.Open(u.t, u.Run("settings", "--print")+"&screen="+screen)
	u.page.See("h1", "")
	return u.page
}

func (u *user) visit(screen string) {
	u.t.Helper()
	u.page.Use(`nav a[href="#`+screen+`"]`, "")
	u.page.See("#"+screen+" h1", "")
}

func (u *user) awaitSetting(key, value string) {
	u.t.Helper()
	desktop.Await(u.t, key+" to be "+value, func() bool { return u.Run("config", "get", key) == value })
}

func (u *user) photograph(name string) {
	if *pictures == "" {
		return
	}
	for _, theme := range []string{"dark", "light"} {
		u.page.UseTheme(theme)
		must.Equal(u.t, os.WriteFile(filepath.Join(*pictures, name+"-"+theme+".png"), u.page.Picture(), 0o644), nil)
	}
}

// row selects a setting's row, or something in it.
func row(key, inside string) string { return `[data-setting="` + key + `"] ` + inside }
