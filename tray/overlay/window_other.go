//go:build !linux && !windows

package overlay

import "earshot/internal/view"

func openWindow() (window, error) { return nil, view.PlatformUnsupported.Err() }
