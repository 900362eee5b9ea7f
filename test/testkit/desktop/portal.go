package desktop

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The names that the parts of the portal have on the session bus.
const (
	PortalName     = "org.freedesktop.portal.Desktop"
	KDEBackendName = "org.freedesktop.impl.portal.desktop.kde"
	kdeKeysName    = "org.kde.kglobalaccel"
)

// StartKDEKeys runs the service that holds Plasma's global shortcuts, with none saved. Here it takes them from X.
func StartKDEKeys(t testing.TB) (stop func()) {
	return startService(t, kdeKeysName, "/usr/bin/kglobalaccel5")
}

// StartKDEBackend runs xdg-desktop-portal-kde, which needs StartKDEKeys.
func StartKDEBackend(t testing.TB) (stop func()) {
	return startService(t, KDEBackendName, "/usr/lib/*/libexec/xdg-desktop-portal-kde")
}

// StartPortal runs xdg-desktop-portal, which hands requests to whoever has KDEBackendName.
func StartPortal(t testing.TB) (stop func()) {
	return startService(t, PortalName, "/usr/libexec/xdg-desktop-portal")
}

// startService runs a program until stop or the end of the test, and waits for it to take its name.
func startService(t testing.TB, name, pattern string) (stop func()) {
	t.Helper()
	programs, _ := filepath.Glob(pattern)
	if programs == nil {
		t.Fatalf("there is no %s; run scripts/setup-packages test", pattern)
	}
	cmd := exec.Command(programs[0])
	// With no PATH, Plasma 5 cannot open System Settings.
	cmd.Env = append(os.Environ(), "XDG_CURRENT_DESKTOP=KDE", "XDG_SESSION_TYPE=x11", "QT_QPA_PLATFORM=xcb", "XDG_CONFIG_HOME="+t.TempDir(), "PATH=/nowhere")
	cmd.Stderr = logFile(t, name)
	Start(t, cmd)
	owned := func() bool {
		return strings.Contains(Run(t, "dbus-send", "--print-reply", "--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.NameHasOwner", "string:"+name), "true")
	}
	Await(t, name, owned)
	stop = func() {
		_ = cmd.Process.Kill()
		Await(t, name+" to go", func() bool { return !owned() })
	}
	t.Cleanup(stop)
	return stop
}
