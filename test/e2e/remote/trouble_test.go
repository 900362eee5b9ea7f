//go:build linux

package remote_test

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/farhost"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
)

func (u *user) placeBridge() {
	bridge, err := os.ReadFile(program.Bridge(u.t, runtime.GOARCH))
	must.Equal(u.t, err, nil)
	u.far.Write(farProgram, string(bridge))
}

// loginScript has the far shell run a line before every command.
func loginScript(line string) func(*user) []string {
	return func(u *user) []string {
		u.far.Write(farhost.Home+"/.bashrc", line+"\n")
		return u.far.SSH()
	}
}

// otherVersion puts a program there that calls itself name, and speaks a later protocol.
func otherVersion(u *user, name string) []string {
	u.far.Write(farProgram, "#!/bin/sh\n"+`[ "$1" = version ] && exec echo `+name+` 99.0.0; echo '{"version":99,"program":"earshot bridge"}'; exec cat >/dev/null`+"\n")
	return u.far.SSH()
}

func withoutKey(u *user) []string {
	u.far.Run("rm", ".ssh/authorized_keys")
	return u.far.SSH()
}

func knowingNoHost(u *user) []string { return u.far.SSH("-o", "UserKnownHostsFile=/dev/null") }

// wrapped hides that the command is ssh, so that Earshot cannot give it options.
func wrapped(arrange func(*user) []string) func(*user) []string {
	return func(u *user) []string { return append([]string{"env"}, arrange(u)...) }
}

func TestEachTroubleGivesItsCodeAndAsksNothing(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		arrange func(*user) (command []string)
		code    notices.Code
		// cured is true if `remote add` puts it right.
		cured bool
	}{
		"a password":                        {arrange: withoutKey, code: notices.RemoteAuthRequired},
		"a password, through a wrapper":     {arrange: wrapped(withoutKey), code: notices.RemoteAuthRequired},
		"an unknown key":                    {arrange: knowingNoHost, code: notices.RemoteHostKey},
		"an unknown key, through a wrapper": {arrange: wrapped(knowingNoHost), code: notices.RemoteHostKey},
		"a changed key": {code: notices.RemoteHostKey, arrange: func(u *user) []string {
			old := filepath.Join(u.Folder, "old")
			desktop.Run(u.t, "sh", "-c", `ssh-keygen -q -t ed25519 -N '' -f "$1" && echo devbox $(cat "$1.pub") >"$1.known"`, "sh", old)
			return u.far.SSH("-o", "UserKnownHostsFile="+old+".known")
		}},
		"no network": {code: notices.RemoteUnreachable, arrange: func(u *user) []string {
			u.far.Wire.Unplug()
			return u.far.SSH()
		}},
		"no bridge": {code: notices.RemoteNoBridge, cured: true, arrange: func(u *user) []string {
			u.far.Run("rm", farProgram)
			return u.far.SSH()
		}},
		"another version of the bridge":   {code: notices.RemoteVersion, cured: true, arrange: func(u *user) []string { return otherVersion(u, "earshot bridge") }},
		"another version of Earshot":      {code: notices.RemoteVersion, arrange: func(u *user) []string { return otherVersion(u, "earshot") }},
		"a login that prints lines":       {code: notices.RemoteNoisy, arrange: loginScript(`echo '{"today":1}'; echo Welcome; echo Mail >&2`)},
		"a login that leaves a line open": {code: notices.RemoteNoisy, arrange: loginScript(`printf Welcome`)},
		"a login that waits for input":    {code: notices.RemoteNoAnswer, arrange: loginScript(`printf 'Update now? '; while read -r answer; [ "$answer" != y ] && [ "$answer" ]; do :; done`)},
		"a command that passes no input": {code: notices.RemoteNoAnswer, arrange: func(u *user) []string {
			return slices.Concat([]string{"sh", "-c", `exec "$@" </dev/null`, "sh"}, u.far.Exec())
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t, program.New(t))
			u.placeBridge()
			command := c.arrange(u)
			// ssh would ask through this if it were let.
			askpass := filepath.Join(u.Folder, "askpass")
			desktop.Script(t, askpass, `touch "$0.ran"; exit 1`)
			u.Env = append(u.Env, "SSH_ASKPASS="+askpass)
			u.Start()

			// The tray meets it with a remote that was added earlier, and `remote add` with a new one.
			must.Equal(t, u.Do(protocol.Command{Op: protocol.OpRemoteAdd, Remote: &protocol.Remote{Name: "earlier", Command: command, Program: farProgram}}), "")
			troubled := func() protocol.Remote {
				return remoteIn(u.Await("the trouble", func(now protocol.Snapshot) bool { return remoteIn(now, "earlier").Trouble.Code != "" }).Snapshot, "earlier")
			}
			works := c.code == notices.RemoteNoisy
			if c.cured || works {
				must.Equal(t, troubled().Trouble.Code, c.code)
				must.Contain(t, u.Run("remote", "list"), string(c.code))
				u.Run("remote", "remove", "earlier")
			}
			shown := onTerminal(t, u.Command(addition(farhost.Name, command)...))
			if c.cured || works {
				must.Contain(t, shown, "devbox is added")
				awaitLink(u.Program, farhost.Name)
			} else {
				must.Equal(t, troubled().Trouble.Code, c.code)
				must.Equal(t, remoteIn(u.Status(), farhost.Name).Name, "")
			}
			if !c.cured {
				must.Contain(t, shown, string(c.code)+":")
			}
			if works {
				must.Contain(t, shown, "Welcome")
			}
			_, err := os.Stat(askpass + ".ran")
			if err == nil || strings.Contains(shown, "'s password") || strings.Contains(shown, "yes/no") {
				t.Errorf("ssh asked the user, on the terminal or through SSH_ASKPASS:\n%s", shown)
			}
		})
	}
}
