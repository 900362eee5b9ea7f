//go:build !linux

package hotkey

import "earshot/internal/view"

func register(Combo, func(bool)) (func(), error) { return nil, view.PlatformUnsupported.Err() }
