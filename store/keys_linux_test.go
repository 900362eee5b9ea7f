package store

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
)

func TestMain(m *testing.M) { desktop.Main(m, "tray", "audio", "wm") }

var cloud = protocol.Binding{Name: "work", Provider: "openai"}

func wantKey(t *testing.T, b protocol.Binding, want string) {
	t.Helper()
	if got, err := Key(b); got != want || err != nil {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestKeyringRoundTrip(t *testing.T) {
	wantKey(t, cloud, "")
	must(t, SaveKey("Work", "\ufeff sk-test\r\n"))
	for _, bad := range []string{"\n", "Bearer sk-test", "sk-\ntest", "sk-…", strings.Repeat("k", maxKeyLength+1)} {
		wantCode(t, SaveKey("work", bad), notices.KeyInvalid, "")
	}
	wantKey(t, cloud, "sk-test")

	fromEnvironment := protocol.Binding{Name: "work", Provider: "openai", KeyEnv: "EARSHOT_TEST_KEY"}
	_, err := Key(fromEnvironment)
	wantCode(t, err, notices.KeyEnvUnset, "EARSHOT_TEST_KEY")
	t.Setenv("EARSHOT_TEST_KEY", "sk-env\n")
	wantKey(t, fromEnvironment, "sk-env")

	must(t, DeleteKey("work"))
	must(t, DeleteKey("work"))
	wantKey(t, cloud, "")
}

// Each case needs a desktop of its own, because nothing there can unlock a keyring again.
func TestUnusableKeyringPointsToKeyEnv(t *testing.T) {
	const variable = "EARSHOT_TEST_KEYRING"
	switch os.Getenv(variable) {
	case "":
		for state, skip := range map[string]string{"locked": "tray,audio,wm", "absent": "tray,audio,wm,keyring"} {
			cmd := exec.Command(desktop.Root()+"/scripts/with-desktop", os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
			cmd.Env = append(os.Environ(), variable+"="+state, "DESKTOP_SKIP="+skip)
			if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS") {
				t.Errorf("%s: %v\n%s", state, err, out)
			}
		}
		return
	case "locked":
		must(t, SaveKey("work", "sk-test"))
		desktop.Run(t, "dbus-send", "--session", "--print-reply", "--dest=org.freedesktop.secrets", "/org/freedesktop/secrets",
			"org.freedesktop.Secret.Service.Lock", "array:objpath:/org/freedesktop/secrets/collection/login")
	}
	wantCode(t, SaveKey("work", "sk-test"), notices.KeyringUnavailable, "--key-env")
	_, err := Key(cloud)
	wantCode(t, err, notices.KeyringUnavailable, "--key-env")
	wantKey(t, protocol.Binding{Name: "local", Provider: "local"}, "")
}
