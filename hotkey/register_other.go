//go:build !linux && !windows

package hotkey

import "earshot/internal/view"

func register(Combo, func(bool)) (func(), error) { return nil, view.PlatformUnsupported.Err() }
