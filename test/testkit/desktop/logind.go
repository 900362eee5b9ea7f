package desktop

import (
	"os/exec"
	"strconv"
	"testing"
)

// LoginSession is the id of the session that StartLogind makes, for XDG_SESSION_ID.
const LoginSession = "c1"

// Logind is python-dbusmock's stand-in for logind, on the desktop's system bus.
type Logind struct{ t testing.TB }

// StartLogind runs it until the test ends.
func StartLogind(t testing.TB) Logind {
	t.Helper()
	Start(t, exec.Command("/usr/bin/python3", "-m", "dbusmock", "--system", "--template", "logind"))
	l := Logind{t}
	Await(t, "logind", func() bool {
		return exec.Command("gdbus", l.method("", "org.freedesktop.DBus.Mock.AddSession", LoginSession, "seat0", "0", "root", "true")...).Run() == nil
	})
	return l
}

func (Logind) method(object, name string, args ...string) []string {
	return append([]string{"call", "-y", "-d", "org.freedesktop.login1", "-o", "/org/freedesktop/login1" + object, "-m", name}, args...)
}

// SetLocked locks or unlocks the session as a screen locker does.
func (l Logind) SetLocked(locked bool) {
	Run(l.t, "gdbus", l.method("/session/"+LoginSession, "org.freedesktop.login1.Session.SetLockedHint", strconv.FormatBool(locked))...)
}

// SetAsleep announces a suspend or a resume.
func (l Logind) SetAsleep(asleep bool) {
	Run(l.t, "gdbus", l.method("", "org.freedesktop.DBus.Mock.EmitSignal",
		"org.freedesktop.login1.Manager", "PrepareForSleep", "b", "[<"+strconv.FormatBool(asleep)+">]")...)
}
