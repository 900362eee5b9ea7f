//go:build unix

package setup

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"earshot/test/testkit/must"
)

// The drive is a folder here. PowerShell is tried too where it is installed.
func TestAWindowsHookRunsFromAnyPathAndIsHarmlessOnceEarshotIsGone(t *testing.T) {
	shells := []string{"bash"}
	if _, err := exec.LookPath("pwsh"); err == nil {
		shells = append(shells, "pwsh")
	}
	t.Chdir(t.TempDir())
	for _, folder := range []string{"plain", "Program Files (x86)", "O'Brien", "d’Arc", "$HOME & `id`;", "张伟"} {
		program := filepath.Join("C", folder, "earshot.exe")
		must.Equal(t, os.MkdirAll(filepath.Dir(program), 0o700), nil)
		line := windowsHookLine(`C\`+folder+`\earshot.exe`, "gemini")
		for _, shell := range shells {
			must.Equal(t, os.WriteFile(program, []byte("#!/bin/sh\necho \"$@\"\n"), 0o700), nil)
			out, err := exec.Command(shell, "-c", line).CombinedOutput()
			if err != nil || string(out) != "hook gemini\n" {
				t.Errorf("%s: %s: %v: %s", shell, line, err, out)
			}
			must.Equal(t, os.Remove(program), nil)
			must.Equal(t, exec.Command(shell, "-c", line).Run(), nil)
		}
	}
}
