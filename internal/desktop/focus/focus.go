// Package focus says which window is in front, on X11, sway, Windows and macOS.
package focus

// Front describes the window in front. It is zero if there is no desktop, or the active window names no process.
type Front struct {
	PID int
	// Window is the window's id in decimal, as terminals put it in WINDOWID.
	Window string
	// Owners are all the processes that have a window.
	Owners map[int]bool
}

// Watcher is what Watch returns.
type Watcher interface {
	// Front asks the desktop which window is in front now.
	Front() Front
}
