package doctor_test

import (
	"encoding/pem"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/test/testkit/desktop"
	"earshot/test/testkit/must"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voicelab"
	"earshot/test/testkit/voicelab/openailab"
)

func TestAHotkeyAsPeopleTypeItFires(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	withModel(u)
	u.Start()
	u.Set("hotkey.talk", "Ctrl + Alt + Space")
	must.Equal(t, u.Run("config", "get", "hotkey.talk"), "ctrl+alt+space")
	refusal, code := u.Try("config", "set", "hotkey.talk", "Meta + Space")
	must.Equal(t, code, notices.HotkeyInvalid)
	must.Contain(t, refusal, "meta")

	desktop.Run(t, "xdotool", "keydown", "ctrl+alt+space")
	defer desktop.Run(t, "xdotool", "keyup", "ctrl+alt+space")
	u.Await("listening", func(s protocol.Snapshot) bool { return s.Call.Listening })
}

func addWithKey(p *program.Program, key string, flags ...string) (output string, err error) {
	add := p.Command(append([]string{"binding", "add", "pasted", "--provider", "openai", "--key-stdin"}, flags...)...)
	add.Stdin = strings.NewReader(key)
	out, err := add.CombinedOutput()
	return string(out), err
}

func TestAPastedKeyAndAnHTTPSEndpointWithASlashConnect(t *testing.T) {
	t.Parallel()
	u, server := newUser(t), voicelab.Start(t, openailab.GA())
	plain, _ := url.Parse(server.URL)
	secure := httptest.NewTLSServer(httputil.NewSingleHostReverseProxy(plain))
	t.Cleanup(secure.Close)
	certificate := filepath.Join(u.Folder, "certificate.pem")
	must.Equal(t, os.WriteFile(certificate, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw}), 0o600), nil)
	u.Env = append(u.Env, "SSL_CERT_FILE="+certificate)

	endpoint := secure.URL + strings.TrimPrefix(server.Binding.Account.Endpoint, "ws://"+plain.Host) + "/"
	_, err := addWithKey(u, voicelab.Key+"\r\n", "--endpoint", endpoint)
	must.Equal(t, err, nil)
	must.Contain(t, u.Run("binding", "test", "pasted"), "pasted works")
}

func TestWithNoKeyringTheKeyIsRefusedAndGoesNowhere(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	u.Env = append(u.Env, "DBUS_SESSION_BUS_ADDRESS="+os.Getenv("DBUS_SYSTEM_BUS_ADDRESS")) // a bus with nobody on it
	out, _ := addWithKey(u, voicelab.Key)
	must.Contain(t, out, string(notices.KeyringUnavailable))
	must.Contain(t, out, "--key-env VAR")
	must.Equal(t, program.FilesWith(t, u.Folder, voicelab.Key), nil)
	must.Equal(t, strings.Contains(u.Run("binding", "list"), "pasted"), false)
}

func TestAStoreThatCannotBeUsedIsReportedAndLeftAlone(t *testing.T) {
	t.Parallel()
	open := func(t *testing.T, path string) *bolt.DB {
		db, err := bolt.Open(path, 0o600, nil)
		must.Equal(t, err, nil)
		t.Cleanup(func() { _ = db.Close() })
		return db
	}
	for code, spoil := range map[notices.Code]func(t *testing.T, path string){
		notices.StoreCorrupt: func(t *testing.T, path string) { must.Equal(t, os.Truncate(path, 5000), nil) },
		notices.StoreLocked:  func(t *testing.T, path string) { open(t, path) },
		notices.StoreTooNew: func(t *testing.T, path string) {
			db := open(t, path)
			must.Equal(t, db.Update(func(tx *bolt.Tx) error { return tx.Bucket([]byte("meta")).Put([]byte("version"), []byte("99")) }), nil)
			must.Equal(t, db.Close(), nil)
		},
	} {
		t.Run(string(code), func(t *testing.T) {
			t.Parallel()
			u := newUser(t)
			u.Env = append(u.Env, "DISPLAY=") // doctor goes on with the default keys, which another test needs
			path := filepath.Join(u.Folder, "earshot", "earshot.db")
			spoil(t, path)
			before, _ := os.ReadFile(path)
			for _, args := range [][]string{{}, {"config", "set", "live", "on"}} {
				out, got := u.Try(args...)
				must.Equal(t, got, code)
				must.Contain(t, out, path)
			}
			r := examine(t, u)
			r.want("FAIL", "Settings", string(code))
			r.want("ok", "Keyring")
			after, _ := os.ReadFile(path)
			must.Equal(t, after, before)
		})
	}
}

func TestATrayThatCannotStartSaysSoOnTheDesktop(t *testing.T) {
	log := filepath.Join(t.TempDir(), "notifications")
	desktop.Start(t, exec.Command("/usr/bin/python3", "-m", "dbusmock", "--template", "notification_daemon", "--logfile", log))
	desktop.Run(t, "gdbus", "wait", "-e", "org.freedesktop.Notifications")
	u := newUser(t)
	must.Equal(t, os.Truncate(filepath.Join(u.Folder, "earshot", "earshot.db"), 5000), nil)
	desktop.Await(t, "the notification", func() bool {
		u.Try()
		shown, _ := os.ReadFile(log)
		return strings.Contains(string(shown), "The settings file is damaged")
	})
}
