//go:build !linux

package overlay

import "earshot/internal/view"

func openWindow() (window, error) { return nil, view.PlatformUnsupported.Err() }
