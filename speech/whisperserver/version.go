package whisperserver

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"earshot/internal/i18n"
	"earshot/speech/internal/child"
)

const helpLimit = 20 * time.Second

// ErrAbsent means that there is no whisper-server, which is no fault.
var ErrAbsent = errors.New("whisper-server is not installed")

// Usable returns the path of the installed whisper-server, if it is recent enough.
// The program states no version, so its help is searched for the options that came with whisper.cpp 1.8.
func Usable(ctx context.Context) (string, error) {
	path, err := Find(program)
	if err != nil {
		return "", ErrAbsent
	}
	ctx, cancel := context.WithTimeout(ctx, helpLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, "--help")
	cmd.Dir, cmd.Env, cmd.WaitDelay = filepath.Dir(path), child.Environment(), time.Second
	help, _ := cmd.CombinedOutput() // some versions exit with a failure after their help
	for _, option := range []string{"--no-flash-attn", "--no-language-probabilities"} {
		if !bytes.Contains(help, []byte(option)) {
			return "", i18n.Reasonf("%s does not run, or is older than whisper.cpp 1.8", path)
		}
	}
	return path, nil
}

// CanOpen reports whether whisper-server can be given a model's path on a system. On Windows it gets its
// arguments in the system's code page but reads the path as UTF-8, and aborts on anything beyond ASCII.
func CanOpen(system, model string) bool {
	return system != "windows" || !strings.ContainsFunc(model, func(r rune) bool { return r > unicode.MaxASCII })
}
