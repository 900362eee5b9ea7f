//go:build !linux

package proc

// Ports is only known on Linux.
func (Process) Ports() []int { return nil }
