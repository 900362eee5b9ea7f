package desktop

import (
	"fmt"
	"image"
	"os/exec"
	"strings"
	"testing"
)

// Windows lists what an xdotool search finds.
func Windows(t testing.TB, search ...string) (ids []string) {
	t.Helper()
	// A search dies of an X error if any window closes meanwhile. Finding nothing is silent.
	Await(t, fmt.Sprint("a whole search for ", search), func() bool {
		var complaint strings.Builder
		cmd := exec.Command("xdotool", append([]string{"search"}, search...)...)
		cmd.Stderr = &complaint
		found, _ := cmd.Output()
		ids = strings.Fields(string(found))
		return !strings.Contains(complaint.String(), "X Error")
	})
	return ids
}

// AwaitWindow returns the first window on the screen that an xdotool search finds, once there is one.
func AwaitWindow(t testing.TB, search ...string) string {
	t.Helper()
	var ids []string
	Await(t, fmt.Sprint("a window with ", search), func() bool {
		ids = Windows(t, append([]string{"--onlyvisible"}, search...)...)
		return len(ids) > 0
	})
	return ids[0]
}

// Activate has the window manager bring a window to the front, and waits until it has the keyboard.
func Activate(t testing.TB, window string) {
	t.Helper()
	Await(t, "the window "+window+" to be active", func() bool {
		Peek("xdotool", "windowactivate", window)
		return Peek("xdotool", "getactivewindow") == window && Peek("xdotool", "getwindowfocus") == window
	})
}

// Bounds is where a window is. It is empty if the window has gone.
func Bounds(window string) image.Rectangle {
	var at, size image.Point
	_, _ = fmt.Sscanf(Peek("xdotool", "getwindowgeometry", "--shell", window), "WINDOW="+window+"\nX=%d\nY=%d\nWIDTH=%d\nHEIGHT=%d", &at.X, &at.Y, &size.X, &size.Y)
	return image.Rectangle{Min: at, Max: at.Add(size)}
}
