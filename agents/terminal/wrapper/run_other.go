//go:build !linux

package wrapper

import "earshot/internal/view"

// Run needs Linux.
func Run([]string, Dial) (exitCode int, err error) { return 1, view.PlatformUnsupported.Err() }
