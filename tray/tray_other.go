//go:build !linux && !windows

package tray

import (
	"context"

	"earshot/internal/view"
)

func run(ctx context.Context, core view.Core, hostChanged func(present bool)) {
	hostChanged(false)
	follow(ctx, core, func(look) {}, nil)
}

// Notify reports that this system has no desktop notifications yet.
func Notify(_, _ string) error { return view.PlatformUnsupported.Err() }
