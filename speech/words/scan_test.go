package words

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func folderWith(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(content), 0o700)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func runGit(t testing.TB, dir string, args ...string) {
	t.Helper()
	out, err := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

func scan(t testing.TB, dir string) *Index {
	t.Helper()
	x, err := Scan(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func (x *Index) has(name string) bool {
	return slices.ContainsFunc(x.terms, func(t term) bool { return strings.Contains(t.name, name) })
}

func TestScanFindsPathsIdentifiersBranchesAndDependencies(t *testing.T) {
	dir := folderWith(t, map[string]string{
		"go.mod": "require go.etcd.io/bbolt v1.5.1\r\n", "store/free_list.go": "\ufefffunc (s *Store) loadPages() {}\r\n",
		".gitignore": "out\n", "out/made.go": "func ignoredName()", "vendor/x/x.go": "func foreignName()",
	})
	runGit(t, dir, "init", "-b", "fix/slow-start")
	runGit(t, dir, "add", "go.mod")
	runGit(t, dir, "commit", "-m", "Start")
	x := scan(t, dir)
	got, _ := Respell("Rename load pages in store slash free list dot go, upgrade B bolt, and merge fix slash slow start.", x)
	if want := "Rename loadPages in store/free_list.go, upgrade bbolt, and merge fix/slow-start."; got != want {
		t.Errorf("got %q", got)
	}
	if x.has("ignoredName") || x.has("foreignName") {
		t.Error("ignored or vendored code was read")
	}
	if top := x.Top(100); !slices.Contains(top, "bbolt") || !slices.Contains(top, "loadPages") || len(x.Top(1)) != 1 || len(x.Top(-1)) != 0 {
		t.Errorf("Top = %q", top)
	}
}

func TestScanSkipsSecrets(t *testing.T) {
	outside := folderWith(t, map[string]string{"other.go": "func hiddenLinked()"})
	dir := folderWith(t, map[string]string{
		".env": "A=hiddenEnv", ".env.json": `{"hiddenKey": 1}`, "secrets.py": "hiddenFile = 1", "id.pem": "hiddenPem",
		"id_rsa": "hiddenRSA", "deploy": "#!/bin/sh\necho $DEPLOY_HOST",
		"app.yaml":         "retryLimit: hiddenValue",
		"app.py":           "db_password = 'hiddenWord'\nconnect('pg://me:hiddenLogin@db')\nx = 'ghp_a8Kd93jfLq0Zx7Vb2Nm4hidden'",
		"requirements.txt": "--index-url https://me:hiddenlogin@example.com",
	})
	if err := os.Symlink(filepath.Join(outside, "other.go"), filepath.Join(dir, "link.go")); err != nil {
		t.Log("no links here:", err)
	}
	x := scan(t, dir)
	if x.has("hidden") || !x.has("retryLimit") || !x.has("db_password") || !x.has("DEPLOY_HOST") {
		t.Errorf("indexed %v", x.terms)
	}
}

func TestScanRunsNothingThatTheRepositoryNames(t *testing.T) {
	dir := folderWith(t, map[string]string{"a.go": "func someName()", "monitor": "#!/bin/sh\ntouch ran\n"})
	runGit(t, dir, "init")
	runGit(t, dir, "add", ".")
	runGit(t, dir, "config", "core.fsmonitor", "./monitor")
	found := scan(t, dir).has("someName")
	if _, err := os.Stat(filepath.Join(dir, "ran")); err == nil || !found {
		t.Fatalf("the monitor ran (%v), or nothing was found (%v)", err, found)
	}
	runGit(t, dir, "ls-files", "--others")
	if _, err := os.Stat(filepath.Join(dir, "ran")); err != nil {
		t.Skip("this git would not have run the monitor anyway")
	}
}

func TestScanFails(t *testing.T) {
	dir := folderWith(t, map[string]string{"a.go": ""})
	if _, err := Scan(t.Context(), filepath.Join(dir, "gone")); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing folder gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Scan(ctx, dir); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled scan gave %v", err)
	}
}
