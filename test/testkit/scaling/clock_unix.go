//go:build unix

package scaling

import (
	"syscall"
	"time"
)

// clock reads this process's processor time, which leaves out the time that other programs take.
func clock() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
