package store

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"earshot/internal/notices"
	"earshot/internal/protocol"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantCode(t *testing.T, err error, code notices.Code, detail string) {
	t.Helper()
	if notices.CodeOf(err) != code || !strings.Contains(notices.AsError(err).Text(), detail) {
		t.Errorf("got %v, want %s with %q", err, code, detail)
	}
}

func openAt(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Open(path)
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func openNew(t *testing.T) *Store {
	return openAt(t, filepath.Join(t.TempDir(), "earshot", "earshot.db"))
}

func putRaw(t *testing.T, s *Store, bucket []byte, key, value string) {
	must(t, s.db.Update(func(tx *bolt.Tx) error { return tx.Bucket(bucket).Put([]byte(key), []byte(value)) }))
}

func TestValuesSurviveReopeningAndOnlyTheOwnerReadsThem(t *testing.T) {
	s := openNew(t)
	must(t, s.Set(" Live ", "yes"))
	must(t, s.Set("hotkey.call", "none"))
	putRaw(t, s, settingsBucket, "future.key", "kept")
	putRaw(t, s, settingsBucket, "call.idle", "whenever")
	must(t, s.Close())
	must(t, os.Chmod(s.path, 0o644))

	s = openAt(t, s.path)
	must(t, s.Set("sounds", "off"))
	got, err := s.Settings()
	must(t, err)
	if !got.Live || got.CallKey != "" || got.Sounds || got.CallIdle != Defaults().CallIdle {
		t.Errorf("got %+v", got)
	}
	must(t, s.db.View(func(tx *bolt.Tx) error {
		if value := string(tx.Bucket(settingsBucket).Get([]byte("future.key"))); value != "kept" {
			t.Errorf("an unknown key became %q", value)
		}
		return nil
	}))
	for _, path := range []string{s.path, filepath.Dir(s.path)} {
		info, err := os.Stat(path)
		must(t, err)
		if runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
	}
}

// savedStore returns the bytes of a used store.
func savedStore(t *testing.T, change func(*Store)) []byte {
	s := openNew(t)
	must(t, s.Set("vocabulary", "kubectl"))
	must(t, s.PutBinding(protocol.Binding{Name: "work", Provider: "openai"}))
	change(s)
	must(t, s.Close())
	data, err := os.ReadFile(s.path)
	must(t, err)
	return data
}

func TestAFileThatIsNotUnderstoodIsLeftAlone(t *testing.T) {
	good, page := savedStore(t, func(*Store) {}), os.Getpagesize()
	noise := make([]byte, len(good))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for name, c := range map[string]struct {
		data []byte
		code notices.Code
	}{
		"text":          {[]byte("live = on\n"), notices.StoreCorrupt},
		"noise":         {noise, notices.StoreCorrupt},
		"one page":      {good[:page], notices.StoreCorrupt},
		"cut short":     {good[:2*page], notices.StoreCorrupt},
		"damaged pages": {append(bytes.Clone(good[:2*page]), noise[2*page:]...), notices.StoreCorrupt},
		"bad binding":   {savedStore(t, func(s *Store) { putRaw(t, s, bindingsBucket, "work", "{") }), notices.StoreCorrupt},
		"no version":    {savedStore(t, func(s *Store) { putRaw(t, s, metaBucket, "version", "") }), notices.StoreCorrupt},
		"newer":         {savedStore(t, func(s *Store) { putRaw(t, s, metaBucket, "version", "2") }), notices.StoreTooNew},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "earshot.db")
			must(t, os.WriteFile(path, c.data, 0o600))
			for range 2 {
				_, err := Open(path)
				wantCode(t, err, c.code, path)
			}
			if after, _ := os.ReadFile(path); !bytes.Equal(after, c.data) {
				t.Error("the file changed")
			}
		})
	}
}

func TestOpenFailures(t *testing.T) {
	s := openNew(t)
	_, err := Open(s.path)
	wantCode(t, err, notices.StoreLocked, s.path)
	_, err = Open(filepath.Join(s.path, "below a file"))
	wantCode(t, err, notices.StoreFailed, s.path)
	_, err = Open(filepath.Dir(s.path))
	wantCode(t, err, notices.StoreFailed, filepath.Dir(s.path))
}

func TestDefaultPathFollowsXDG(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", folder)
	if got := DefaultPath(); got != filepath.Join(folder, "earshot", "earshot.db") {
		t.Error(got)
	}
}

func TestBindingsFallBackToLocal(t *testing.T) {
	s := openNew(t)
	wantList := func(want string) {
		t.Helper()
		bindings, err := s.Bindings()
		must(t, err)
		var got string
		for _, b := range bindings {
			got += fmt.Sprintf("%s:%t ", b.Name, b.Active)
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	must(t, s.PutBinding(protocol.Binding{Name: " Azure ", Provider: "OpenAI", KeyEnv: "$AZURE_KEY\n", Active: true}))
	wantList("local:true azure:false ")
	wantCode(t, s.Set("binding", "azur"), notices.BindingUnknown, "did you mean azure?")
	must(t, s.Set("binding", "AZURE"))
	got, err := s.Binding("Azure")
	must(t, err)
	if want := (protocol.Binding{Name: "azure", Provider: "openai", KeyEnv: "AZURE_KEY", Active: true}); got != want {
		t.Errorf("got %+v", got)
	}
	wantCode(t, s.RemoveBinding("local"), notices.BindingBuiltIn, "")
	wantCode(t, s.PutBinding(protocol.Binding{Name: "Local", Provider: "gemini"}), notices.BindingBuiltIn, "")
	must(t, s.RemoveBinding("azure"))
	wantCode(t, s.RemoveBinding("azure"), notices.BindingUnknown, "")
	must(t, s.PutBinding(protocol.Binding{Name: "azure", Provider: "openai"}))
	wantList("local:true azure:false ")
}

func TestBindingLimitStillAllowsEdits(t *testing.T) {
	s := openNew(t)
	s.db.NoSync = true
	for i := range maxBindings {
		must(t, s.PutBinding(protocol.Binding{Name: fmt.Sprint(i), Provider: "gemini"}))
	}
	wantCode(t, s.PutBinding(protocol.Binding{Name: "more", Provider: "gemini"}), notices.BindingInvalid, "at most")
	must(t, s.PutBinding(protocol.Binding{Name: "0", Provider: "doubao"}))
}

func TestCheckBinding(t *testing.T) {
	const secret = "Zq81mXw0Lp3Vt7Rk2Ya9Bc4D"
	for _, c := range []struct {
		binding protocol.Binding
		refusal string
	}{
		{protocol.Binding{Name: "豆包", Provider: "doubao", KeyEnv: "DOUBAO_API_KEY_2"}, ""},
		{protocol.Binding{Name: "rtc", Provider: "openai", Profile: "GA", Transport: "WebRTC"}, ""},
		{protocol.Binding{Name: "qwen", Provider: "openai", Profile: "compat-v1", Endpoint: "wss://example.test"}, ""},
		{protocol.Binding{Name: "big", Provider: "local", Model: "small"}, ""},
		{protocol.Binding{Provider: "openai"}, "name"},
		{protocol.Binding{Name: "my work", Provider: "openai"}, "name"},
		{protocol.Binding{Name: "sk-proj-" + secret + secret, Provider: "openai"}, "name"},
		{protocol.Binding{Name: "a", Provider: secret}, "codex, doubao, gemini, local, openai"},
		{protocol.Binding{Name: "a", Provider: "gemini", Profile: "ga"}, "gemini has no profile"},
		{protocol.Binding{Name: "a", Provider: "gemini", Transport: "webrtc"}, "is websocket"},
		{protocol.Binding{Name: "a", Provider: "openai", Profile: "compat-v1", Transport: "webrtc"}, "websocket only"},
		{protocol.Binding{Name: "a", Provider: "openai", Profile: "compat-v1"}, "needs an endpoint"},
		{protocol.Binding{Name: "a", Provider: "local", Voice: "marin"}, "only a model"},
		{protocol.Binding{Name: "a", Provider: "codex", KeyEnv: "KEY"}, "no key"},
		{protocol.Binding{Name: "a", Provider: "openai", Model: "a\x1b[2J"}, "control"},
		{protocol.Binding{Name: "a", Provider: "openai", KeyEnv: "sk-" + secret}, "--key-stdin"},
		{protocol.Binding{Name: "a", Provider: "openai", KeyEnv: "gsk_" + secret}, "--key-stdin"},
		{protocol.Binding{Name: "a", Provider: "openai", KeyEnv: "KEY=" + secret}, "--key-stdin"},
	} {
		_, err := CheckBinding(c.binding)
		if c.refusal == "" {
			must(t, err)
			continue
		}
		wantCode(t, err, notices.BindingInvalid, c.refusal)
		if strings.Contains(strings.ToLower(fmt.Sprint(err)), strings.ToLower(secret)) {
			t.Errorf("the key is repeated: %v", err)
		}
	}
}
