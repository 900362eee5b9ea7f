//go:build unix && !linux

package control

import "earshot/internal/view"

func peerUID(int) (int, error) { return 0, view.PlatformUnsupported.Err() }
