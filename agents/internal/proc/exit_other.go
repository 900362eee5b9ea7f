//go:build !linux && !windows

package proc

import "context"

// Wait returns at once, as for any process that cannot be found.
func (Process) Wait(context.Context) {}
