package words

import (
	"bufio"
	"context"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
)

const (
	mostPaths    = 150_000
	mostBranches = 200
	// Outside git the folder may be a whole home.
	mostWalked  = 20_000
	deepestWalk = 8
)

// list returns the project's files, with slashes and relative to dir, and its branches.
func list(ctx context.Context, dir string) (paths, branches []string, err error) {
	paths = git(ctx, dir, 0, mostPaths, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	if len(paths) == 0 {
		paths, err = walk(ctx, dir)
		return paths, nil, err
	}
	branches = git(ctx, dir, '\n', mostBranches, "for-each-ref", "--sort=-committerdate", "--format=%(refname:lstrip=2)", "refs/heads")
	return slices.DeleteFunc(paths, isForeign), branches, ctx.Err()
}

// git returns the first records that a command prints: none without git, or outside a repository.
func git(ctx context.Context, dir string, separator byte, most int, args ...string) (records []string) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// A repository's config can name programs: a file monitor, and a transport that fetches missing objects.
	cmd := exec.CommandContext(ctx, "git", append([]string{"-C", dir, "--no-pager", "--no-optional-locks", "-c", "core.fsmonitor="}, args...)...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT_") })
	cmd.Env = append(cmd.Env, "GIT_ALLOW_PROTOCOL=", "GIT_NO_LAZY_FETCH=1")
	cmd.SysProcAttr = inBackground()
	out, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil {
		return nil
	}
	for reader := bufio.NewReader(out); len(records) < most; {
		record, err := reader.ReadString(separator)
		if err != nil {
			break
		}
		records = append(records, record[:len(record)-1])
	}
	stop()
	_ = cmd.Wait() // what it printed is good however it ended
	return records
}

func walk(ctx context.Context, dir string) (paths []string, err error) {
	seen := 0
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		seen++
		switch {
		case name == ".":
			return err
		case seen > mostWalked:
			return fs.SkipAll
		case !entry.IsDir():
			paths = append(paths, name)
		case err != nil, entry.Name()[0] == '.', isForeign(name + "/"), strings.Count(name, "/") >= deepestWalk,
			slices.Contains([]string{"build", "target", "Library", "AppData"}, entry.Name()):
			return fs.SkipDir
		}
		return ctx.Err()
	})
	return paths, err
}

// isForeign reports whether a path lies among other people's code, or generated code.
func isForeign(name string) bool {
	for {
		dir, rest, found := strings.Cut(name, "/")
		if !found {
			return false
		}
		switch dir {
		case "node_modules", "vendor", "third_party", "dist", "venv", ".venv", "site-packages", "__pycache__":
			return true
		}
		name = rest
	}
}
