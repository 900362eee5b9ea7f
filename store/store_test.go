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

	"earshot/internal/view"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantCode(t *testing.T, err error, code view.Code, detail string) {
	t.Helper()
	if view.CodeOf(err) != code || !strings.Contains(view.AsError(err).Text(), detail) {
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
	must(t, s.PutBinding(view.Binding{Name: "work", Provider: "openai"}))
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
		code view.Code
	}{
		"text":          {[]byte("live = on\n"), view.StoreCorrupt},
		"noise":         {noise, view.StoreCorrupt},
		"one page":      {good[:page], view.StoreCorrupt},
		"cut short":     {good[:2*page], view.StoreCorrupt},
		"damaged pages": {append(bytes.Clone(good[:2*page]), noise[2*page:]...), view.StoreCorrupt},
		"bad binding":   {savedStore(t, func(s *Store) { putRaw(t, s, bindingsBucket, "work", "{") }), view.StoreCorrupt},
		"no version":    {savedStore(t, func(s *Store) { putRaw(t, s, metaBucket, "version", "") }), view.StoreCorrupt},
		"newer":         {savedStore(t, func(s *Store) { putRaw(t, s, metaBucket, "version", "2") }), view.StoreTooNew},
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
	wantCode(t, err, view.StoreLocked, s.path)
	_, err = Open(filepath.Join(s.path, "below a file"))
	wantCode(t, err, view.StoreFailed, s.path)
	_, err = Open(filepath.Dir(s.path))
	wantCode(t, err, view.StoreFailed, filepath.Dir(s.path))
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
	must(t, s.PutBinding(view.Binding{Name: " Azure ", Provider: "OpenAI", KeyEnv: "$AZURE_KEY\n", Active: true}))
	wantList("local:true azure:false ")
	wantCode(t, s.Set("binding", "azur"), view.BindingUnknown, "did you mean azure?")
	must(t, s.Set("binding", "AZURE"))
	got, err := s.Binding("Azure")
	must(t, err)
	if want := (view.Binding{Name: "azure", Provider: "openai", KeyEnv: "AZURE_KEY", Active: true}); got != want {
		t.Errorf("got %+v", got)
	}
	wantCode(t, s.RemoveBinding("local"), view.BindingBuiltIn, "")
	wantCode(t, s.PutBinding(view.Binding{Name: "Local", Provider: "gemini"}), view.BindingBuiltIn, "")
	must(t, s.RemoveBinding("azure"))
	wantCode(t, s.RemoveBinding("azure"), view.BindingUnknown, "")
	must(t, s.PutBinding(view.Binding{Name: "azure", Provider: "openai"}))
	wantList("local:true azure:false ")
}

func TestBindingLimitStillAllowsEdits(t *testing.T) {
	s := openNew(t)
	s.db.NoSync = true
	for i := range maxBindings {
		must(t, s.PutBinding(view.Binding{Name: fmt.Sprint(i), Provider: "gemini"}))
	}
	wantCode(t, s.PutBinding(view.Binding{Name: "more", Provider: "gemini"}), view.BindingInvalid, "at most")
	must(t, s.PutBinding(view.Binding{Name: "0", Provider: "doubao"}))
}

func TestCheckBinding(t *testing.T) {
	const secret = "Zq81mXw0Lp3Vt7Rk2Ya9Bc4D"
	for _, c := range []struct {
		binding view.Binding
		refusal string
	}{
		{view.Binding{Name: "豆包", Provider: "doubao", KeyEnv: "DOUBAO_API_KEY_2"}, ""},
		{view.Binding{Name: "rtc", Provider: "openai", Profile: "GA", Transport: "WebRTC"}, ""},
		{view.Binding{Name: "qwen", Provider: "openai", Profile: "compat-v1", Endpoint: "wss://example.test"}, ""},
		{view.Binding{Name: "big", Provider: "local", Model: "small"}, ""},
		{view.Binding{Provider: "openai"}, "name"},
		{view.Binding{Name: "my work", Provider: "openai"}, "name"},
		{view.Binding{Name: "sk-proj-" + secret + secret, Provider: "openai"}, "name"},
		{view.Binding{Name: "a", Provider: secret}, "codex, doubao, gemini, local, openai"},
		{view.Binding{Name: "a", Provider: "gemini", Profile: "ga"}, "gemini has no profile"},
		{view.Binding{Name: "a", Provider: "gemini", Transport: "webrtc"}, "is websocket"},
		{view.Binding{Name: "a", Provider: "openai", Profile: "compat-v1", Transport: "webrtc"}, "websocket only"},
		{view.Binding{Name: "a", Provider: "openai", Profile: "compat-v1"}, "needs an endpoint"},
		{view.Binding{Name: "a", Provider: "local", Voice: "marin"}, "only a model"},
		{view.Binding{Name: "a", Provider: "codex", KeyEnv: "KEY"}, "no key"},
		{view.Binding{Name: "a", Provider: "openai", Model: "a\x1b[2J"}, "control"},
		{view.Binding{Name: "a", Provider: "openai", KeyEnv: "sk-" + secret}, "--key-stdin"},
		{view.Binding{Name: "a", Provider: "openai", KeyEnv: "gsk_" + secret}, "--key-stdin"},
		{view.Binding{Name: "a", Provider: "openai", KeyEnv: "KEY=" + secret}, "--key-stdin"},
	} {
		_, err := CheckBinding(c.binding)
		if c.refusal == "" {
			must(t, err)
			continue
		}
		wantCode(t, err, view.BindingInvalid, c.refusal)
		if strings.Contains(strings.ToLower(fmt.Sprint(err)), strings.ToLower(secret)) {
			t.Errorf("the key is repeated: %v", err)
		}
	}
}
