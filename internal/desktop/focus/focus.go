// Package focus says which window is in front and raises another, on X11, sway, Windows and macOS.
package focus

// Front describes the window in front. It is zero if there is no desktop, or the active window names no process.
type Front struct {
	PID int
	// Window is the window's id in decimal, as terminals put it in WINDOWID.
	Window string
	// Owners are all the processes that have a window.
	Owners map[int]bool
}

// Window is one of the desktop's windows. On macOS it is a whole app.
type Window struct {
	PID int
	// ID is what Front.Window would be.
	ID string
	// handle is the system's own name for it.
	handle uint64
}

// Watcher is what Watch returns.
type Watcher interface {
	// Front asks the desktop which window is in front now.
	Front() Front
	// Windows lists those that name a process, the topmost first where the desktop tells.
	Windows() []Window
	// Raise asks the desktop to bring a window to the front, which it may do later or not at all.
	Raise(Window) error
}

func ownersOf(windows []Window) map[int]bool {
	owners := map[int]bool{}
	for _, window := range windows {
		owners[window.PID] = true
	}
	return owners
}
