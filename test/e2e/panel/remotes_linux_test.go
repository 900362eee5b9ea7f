package panel_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"earshot/test/testkit/chromium"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

// farSide is a home folder behind a command that the test can hold up or break.
type farSide struct {
	t          *testing.T
	home, line string
	// command is the line's words.
	command []string
}

func newFarSide(t *testing.T) farSide {
	program.Bridge(t, runtime.GOARCH)
	home, command := program.OtherHome(t)
	far := farSide{t, home, "'" + home + "/way in' " + strings.Join(command, " "), append([]string{home + "/way in"}, command...)}
	desktop.Script(t, home+"/way in", `cd "${0%/*}"; echo "$*" >>calls
while [ -e held ]; do sleep 0.05; done
[ -e broken ] && { cat broken >&2; exit 255; }
exec "$@"`)
	must.Equal(t, os.Mkdir(home+"/.claude", 0o755), nil)
	return far
}

// add makes it the remote "devbox", from the command line.
func (f farSide) add(u *user) {
	u.Run(append([]string{"remote", "add", "devbox", "--yes", "--"}, f.command...)...)
}

func (f farSide) write(name, text string) {
	must.Equal(f.t, os.WriteFile(filepath.Join(f.home, name), []byte(text), 0o644), nil)
}

func (f farSide) remove(name string) { must.Equal(f.t, os.Remove(filepath.Join(f.home, name)), nil) }

func (f farSide) read(name string) string {
	content, _ := os.ReadFile(filepath.Join(f.home, name))
	return string(content)
}

func TestARemoteIsAddedOneApprovedStepAtATime(t *testing.T) {
	const form, devbox, bridge, settings = "#remotes form ", `[data-remote="devbox"] `, ".local/bin/earshot", ".claude/settings.json"
	u, far := newUser(t), newFarSide(t)
	u.Start()
	page := u.open("remotes")
	page.See("#remotes .empty", "no remote yet")
	submit := func(name, line string) {
		page.See(form+".primary:not([aria-busy])", "")
		page.Fill(form+"[name=name]", name)
		page.Fill(form+"[name=command]", line)
		page.Key(chromium.Enter)
	}

	submit("devbox", far.line+` "open`)
	page.See(form+".error", `(a " in the command is never closed)`)
	submit("dev box", far.line)
	page.See(form+".error", "its name is")
	submit("devbox", far.line+" TOKEN=abc")
	page.See(form+".error", "Earshot stores none")
	must.Equal(t, far.read("calls"), "")

	far.write("held", "")
	submit("DevBox", far.line)
	page.See(form+".waiting", "Checking DevBox")
	page.Key(chromium.Enter)
	page.Key(chromium.Enter)
	far.remove("held")
	page.See("dialog", far.home+"/"+bridge)
	must.Equal(t, strings.Count(far.read("calls"), " bridge\n"), 1)
	u.checkNames("the question before installing")
	u.photograph("remote-install")
	page.Key(chromium.Enter) // the keyboard starts on the no
	page.See(form+".attention", "Nothing was changed")
	must.Equal(t, far.read(bridge), "")
	must.Equal(t, len(u.Status().Remotes), 0)

	page.Use(form+".primary", "")
	page.Use("dialog .primary", "Install")
	page.See("dialog pre", "settings.json")
	u.photograph("remote-setup")
	page.Use("dialog button", "Not now")
	page.See(form+".attention", "are not set up")
	page.SeeValue(form+"[name=command]", "")
	page.See(devbox+".tag", "connected")
	must.Equal(t, page.Text(devbox+"code"), far.line)
	must.Equal(t, far.read(settings), "")

	page.Use(devbox+"button", "Check and set up")
	page.Use("dialog .primary", "Make the changes")
	page.See(devbox+".banner.success", "answers")
	must.Contain(t, far.read(settings), far.home+"/"+bridge)
	page.SeeNo(form + ".banner")
	u.photograph("remote-ready")

	submit("devbox", "wsl")
	page.See("dialog", "Replace devbox?")
	page.Use("dialog button", "Cancel")

	far.write("held", "")
	page.Use(devbox+"button", "Check and set up")
	page.Use(devbox+".waiting button", "Cancel")
	page.SeeNo(devbox + ".banner")
	far.remove("held")

	page.Use(devbox+"button", "Remove")
	page.Use("dialog .danger", "Remove")
	page.See("#remotes .empty", "no remote yet")
	must.Equal(t, len(u.Status().Remotes), 0)
}

func TestABridgeOfAnotherBuildIsReplacedOnlyAfterAYes(t *testing.T) {
	const devbox, bridge = `[data-remote="devbox"] `, ".local/bin/earshot"
	u, far := newUser(t), newFarSide(t)
	far.add(u)
	current := far.read(bridge)
	sed, err := exec.LookPath("sed")
	must.Equal(t, err, nil)
	must.Equal(t, os.Rename(filepath.Join(far.home, bridge), far.home+"/real"), nil)
	desktop.Script(t, filepath.Join(far.home, bridge), `"$HOME/real" "$@" | `+sed+` -u 's/"build":"[^"]*"/"build":"v0.0.1"/'`)
	older := far.read(bridge)
	u.Start()
	page := u.open("remotes")
	page.See(devbox+".tag", "connected") // it speaks the same protocol

	page.Use(devbox+"button", "Check and set up")
	page.See("dialog", "the bridge of another version")
	page.Use("dialog button", "Not now")
	page.See(devbox+".attention", "Nothing was changed")
	must.Equal(t, far.read(bridge), older)

	page.Use(devbox+"button", "Check and set up")
	page.Use("dialog .primary", "Install")
	page.See(devbox+".banner.success", "answers")
	must.Equal(t, far.read(bridge) == current, true)
	page.See(devbox+".tag", "connected")
}

func TestARemotesTroubleIsShownAsTextAndMended(t *testing.T) {
	const devbox, said = `[data-remote="devbox"] `, `<img src=x> <b>no route</b> to host`
	u, far := newUser(t), newFarSide(t)
	far.add(u)
	far.write("broken", said)
	u.Start()
	page := u.open("remotes")
	for _, language := range []string{"zh-Hans", "en"} {
		u.Set("ui.language", language)
		page.Await(`document.documentElement.lang === %s && document.querySelector("nav")`, language)
		page.See(devbox+".banner", said)
		page.SeeNo(devbox + ":is(img, b)")
		u.checkNames("remotes")
		u.photograph("remote-offline-" + language)
	}
	must.Contain(t, u.Run("status"), "Remote:     devbox: offline  REMOTE_UNREACHABLE: ")

	// A missing bridge is not tried again for minutes, so only the buttons can mend it.
	must.Equal(t, os.Rename(far.home+"/.local/bin", far.home+"/away"), nil)
	far.remove("broken")
	page.Use(devbox+"button", "Try again")
	page.See(devbox+".banner", "Install it with “Check and set up”")
	page.Resize(360, 780)
	u.photograph("remote-narrow")
	page.Await(`document.body.scrollWidth === document.body.clientWidth`)
	far.write("held", "") // or a try that is still under way could take the button away
	must.Equal(t, os.Rename(far.home+"/away", far.home+"/.local/bin"), nil)
	page.Use(devbox+"button", "Try again")
	page.See(devbox+".hint", "Tried again at")
	far.remove("held")
	page.See(devbox+".tag", "connected")
	page.SeeNo(devbox + ".banner")
	page.Await(`document.activeElement.textContent === "Check and set up"`)
	must.Contain(t, u.Run("status"), "Remote:     devbox: connected\n")
}
