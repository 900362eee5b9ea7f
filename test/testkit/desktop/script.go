package desktop

import (
	"os/exec"
	"strings"
	"testing"
)

// Script writes a shell script that can be run at once, and the folders above it.
func Script(t testing.TB, path, body string) {
	t.Helper()
	// Written by another process, because a parallel test's fork would hold our descriptor and make the file busy.
	write := exec.Command("install", "-D", "/dev/stdin", path)
	write.Stdin = strings.NewReader("#!/bin/sh\n" + body + "\n")
	if out, err := write.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
}
