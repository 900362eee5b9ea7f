package remote

import (
	"bufio"
	"strings"
	"testing"

	"earshot/internal/notices"
	"earshot/test/testkit/must"
)

// The real ssh and shells are in test/e2e/remote. These are the tools that do not run there.
func TestAFailureIsNamedByWhatTheCommandSaid(t *testing.T) {
	for said, want := range map[string]notices.Code{
		`exec: "earshot": executable file not found in $PATH: unknown`: notices.RemoteNoBridge,
		"earshot: Command not found.":                                  notices.RemoteNoBridge,
		"the input device is not a TTY":                                notices.BridgeInTerminal,
		"Error response from daemon: No such container: app":           notices.RemoteUnreachable,
	} {
		must.Code(t, explain(1, said), want)
	}
	must.Equal(t, notices.AsError(explain(1, "first\n\x1b]0;last\a\r\n")).Detail, "]0;last")
}

func TestALoginScriptsLinesAreSkipped(t *testing.T) {
	greeting, noise, err := readGreeting(bufio.NewReader(strings.NewReader(
		"Welcome!\r\n{\"version\":7}\n42\n\n" + `{"version":1,"program":"earshot bridge"}` + "\r\n")))
	must.Equal(t, err, nil)
	must.Equal(t, greeting.Version, 1)
	must.Equal(t, noise, "42")
}
