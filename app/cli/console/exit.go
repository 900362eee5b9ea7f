package console

import (
	"errors"
	"fmt"
	"log/slog"
	"os"

	"earshot/internal/notices"
)

const exitFailure = 1

// ExitStatus ends the program with that status and no message.
type ExitStatus int

func (s ExitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// Report prints a failure, and returns the exit status.
func Report(err error) int {
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[ExitStatus](err); ok {
		return int(status)
	}
	failure := notices.AsError(err)
	if failure.Code == notices.Internal && failure.Cause != nil {
		slog.Error("command failed", "cause", failure.Cause)
	}
	fmt.Fprintln(os.Stderr, "earshot:", OneLine(string(failure.Code)+": "+failure.Text()))
	return exitFailure
}
