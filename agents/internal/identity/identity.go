// Package identity works out what names a session to the user.
package identity

import (
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
	"strings"

	"earshot/agents/internal/smallfile"
)

// ID returns a short session id that is always the same for the same parts.
func ID(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:4])
}

// Branch returns the git branch checked out in folder, a short commit for a detached head, or "".
// It reads HEAD itself, because starting git costs milliseconds and git may be missing.
func Branch(folder string) string {
	if !filepath.IsAbs(folder) {
		return ""
	}
	for {
		git := filepath.Join(folder, ".git")
		// In a linked work tree or a submodule, .git is a file that names the real folder.
		if linked, ok := strings.CutPrefix(readTrimmed(git), "gitdir: "); ok {
			git = linked
			if !filepath.IsAbs(git) {
				git = filepath.Join(folder, git)
			}
		}
		if head := readTrimmed(filepath.Join(git, "HEAD")); head != "" {
			return headName(head)
		}
		parent := filepath.Dir(folder)
		if parent == folder {
			return ""
		}
		folder = parent
	}
}

func headName(head string) string {
	const shortCommit = 7
	branch, ok := strings.CutPrefix(head, "ref: refs/heads/")
	switch {
	case !ok:
		return head[:min(len(head), shortCommit)]
	case branch == ".invalid": // the placeholder of a reftable repository
		return ""
	default:
		return branch
	}
}

func readTrimmed(path string) string { return strings.TrimSpace(string(smallfile.Read(path))) }
