package win32

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"

	"earshot/internal/i18n"
)

// Kernel32 is loaded at first use.
var Kernel32 = windows.NewLazySystemDLL("kernel32.dll")

var (
	setInformationJobObject = Kernel32.NewProc("SetInformationJobObject")
	getConsoleProcessList   = Kernel32.NewProc("GetConsoleProcessList")
)

// CommandLine returns the program to start for the file at path, and the line that gives it args unchanged.
// npm installs agents as batch files, whose arguments cmd.exe reads by rules of its own.
func CommandLine(path string, args []string) (program, line string, err error) {
	if extension := strings.ToLower(filepath.Ext(path)); extension != ".cmd" && extension != ".bat" {
		return path, windows.ComposeCommandLine(append([]string{path}, args...)), nil
	}
	plain := regexp.MustCompile(`^[\w@+:./\\-]+$`)
	words := append([]string{path}, args...)
	for i, word := range words {
		if strings.ContainsAny(word, "\"%\r\n") {
			return "", "", i18n.Reasonf(`%s is a batch file, which cannot be given ", %% or a line break safely`, filepath.Base(path))
		}
		if i == 0 || !plain.MatchString(word) {
			// A backslash before the closing quote would escape it for the program behind the batch file.
			words[i] = `"` + word + word[len(strings.TrimRight(word, `\`)):] + `"`
		}
	}
	system, err := windows.GetSystemDirectory()
	return filepath.Join(system, "cmd.exe"), `cmd.exe /d /v:off /s /c "` + strings.Join(words, " ") + `"`, err
}

// HasOwnConsole reports whether Windows opened a console for this process alone, as after a double click or at login.
// That console vanishes when the process ends.
func HasOwnConsole() bool {
	var mode uint32
	var ids [2]uint32
	attached, _, _ := getConsoleProcessList.Call(uintptr(unsafe.Pointer(&ids)), uintptr(len(ids)))
	return attached == 1 && windows.GetConsoleMode(windows.Handle(os.Stderr.Fd()), &mode) == nil
}
