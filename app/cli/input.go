package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"earshot/app/cli/console"
	"earshot/internal/i18n"
	"earshot/internal/notices"
)

// maxInput is more bytes than the longest draft takes. The tray applies the draft's own limit.
const maxInput = 128 << 10

// readInput reads standard input as an editor would have saved it: without its byte order mark,
// carriage returns and last newline.
func readInput() (string, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(os.Stdin, unicode.BOMOverride(transform.Nop)), maxInput+1))
	text := string(data)
	switch {
	case err != nil:
		return "", notices.InputInvalid.Errorf("%v", err)
	case len(text) > maxInput:
		return "", notices.InputInvalid.Errorf("at most %d KiB", maxInput>>10)
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0):
		return "", notices.InputInvalid.Errorf("it is binary, or in another encoding")
	}
	return strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), nil
}

// readSecret is readInput, except that a terminal is asked for one line and does not show it.
func readSecret() (string, error) {
	if !console.IsTerminal(os.Stdin) {
		return readInput()
	}
	fd := int(os.Stdin.Fd())
	// In raw mode Ctrl+C is a key, so the terminal is restored whatever is pressed.
	state, err := term.MakeRaw(fd)
	if err != nil {
		return "", notices.InputInvalid.Errorf("%v", err)
	}
	defer func() { _ = term.Restore(fd, state) }()
	secret, err := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{os.Stdin, os.Stderr}, "").ReadPassword(i18n.T("Key (not shown): "))
	if err != nil {
		fmt.Fprint(os.Stderr, "\r\n")
		return "", notices.KeyInvalid.Errorf("none was entered")
	}
	return secret, nil
}
