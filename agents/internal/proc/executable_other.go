//go:build !darwin

package proc

// Executable is a path that starts the process's own program. Windows has none.
func (p Process) Executable() string { return p.Path("exe") }
