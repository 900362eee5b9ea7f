package desktop

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Bus is a session bus of a test's own, which it may restart, or give a keyring that it locks.
type Bus struct {
	// Variable names it in a program's environment.
	Variable string

	t      testing.TB
	folder string
	daemon *exec.Cmd
}

// StartBus runs one, set up as the desktop's is, until the test ends.
func StartBus(t testing.TB) *Bus {
	t.Helper()
	folder, err := os.MkdirTemp(os.Getenv("DESKTOP_DIR"), "bus")
	if err != nil {
		t.Fatal(err)
	}
	b := &Bus{Variable: "DBUS_SESSION_BUS_ADDRESS=unix:path=" + filepath.Join(folder, "socket"), t: t, folder: folder}
	b.start()
	return b
}

func (b *Bus) start() {
	_, address, _ := strings.Cut(b.Variable, "=")
	b.daemon = b.Command("dbus-daemon", "--nofork", "--address="+address, "--config-file="+filepath.Join(os.Getenv("DESKTOP_DIR"), "session-bus.conf"))
	Start(b.t, b.daemon)
	Await(b.t, "the bus", func() bool { return b.Ask("org.freedesktop.DBus", "/", "org.freedesktop.DBus.GetId") != "" })
}

// Restart ends the bus as a crash would, and starts another at its address.
func (b *Bus) Restart() {
	_ = b.daemon.Process.Kill()
	_ = b.daemon.Wait()
	b.start()
}

// Command is a program on this bus, not yet started.
func (b *Bus) Command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = append(os.Environ(), b.Variable)
	return cmd
}

// Ask calls a method with dbus-send's arguments, and returns the printed reply, or "" if it failed.
func (b *Bus) Ask(service, path, method string, args ...string) string {
	reply, _ := b.Command("dbus-send", append([]string{"--print-reply", "--dest=" + service, path, method}, args...)...).Output()
	return string(reply)
}

const (
	secrets      = "org.freedesktop.secrets"
	loginKeyring = "/org/freedesktop/secrets/collection/login"
)

// StartKeyring puts a new, unlocked keyring on the bus.
func (b *Bus) StartKeyring() {
	daemon := b.Command("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
	daemon.Env = append(daemon.Env, "XDG_DATA_HOME="+b.folder, "XDG_RUNTIME_DIR="+b.folder)
	daemon.Stdin = strings.NewReader("test")
	Start(b.t, daemon)
	Await(b.t, "the keyring", func() bool {
		return strings.Contains(b.Ask(secrets, loginKeyring, "org.freedesktop.DBus.Properties.Get", "string:org.freedesktop.Secret.Collection", "string:Locked"), "false")
	})
}

// LockKeyring locks it for good, since nothing here can ask for its password.
func (b *Bus) LockKeyring() {
	if b.Ask(secrets, "/org/freedesktop/secrets", "org.freedesktop.Secret.Service.Lock", "array:objpath:"+loginKeyring) == "" {
		b.t.Fatal("the keyring was not locked")
	}
}

// HasKey reports whether the keyring, locked or not, has an entry for an account.
func (b *Bus) HasKey(account string) bool {
	found := b.Ask(secrets, "/org/freedesktop/secrets", "org.freedesktop.Secret.Service.SearchItems", "dict:string:string:username,"+account)
	if found == "" {
		b.t.Fatal("the keyring did not answer")
	}
	return strings.Contains(found, loginKeyring)
}
