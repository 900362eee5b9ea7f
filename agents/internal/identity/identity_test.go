package identity

import (
	"os"
	"path/filepath"
	"testing"

	"earshot/test/testkit/desktop"
)

func TestBranchAgreesWithGit(t *testing.T) {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	root := t.TempDir()
	repo := filepath.Join(root, "repo")
	git := func(args ...string) string {
		return desktop.Run(t, "git", append([]string{"-C", repo, "-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	}
	if err := os.MkdirAll(filepath.Join(repo, "a", "b"), 0o700); err != nil {
		t.Fatal(err)
	}
	git("init", "-b", "fix/登录")
	git("commit", "--allow-empty", "-m", "Start")
	git("worktree", "add", "-b", "other", "../linked")
	git("worktree", "add", "--detach", "../detached")
	for folder, want := range map[string]string{
		"repo": "fix/登录", "repo/a/b": "fix/登录", "linked": "other", "detached": git("rev-parse", "--short=7", "HEAD"), ".": "",
	} {
		if got := Branch(filepath.Join(root, folder)); got != want {
			t.Errorf("%s: got %q, want %q", folder, got, want)
		}
	}
}

func TestIDDependsOnEveryPart(t *testing.T) {
	id := ID("ab", "c")
	if id != ID("ab", "c") || id == ID("a", "bc") || id == ID("ab", "d") {
		t.Errorf("%s is not stable and distinct", id)
	}
}
