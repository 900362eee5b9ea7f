//go:build !cgo

package tray

import (
	"context"

	"earshot/internal/protocol"
)

// run shows no icon: the library needs cgo on macOS.
func run(ctx context.Context, core protocol.Core, hostChanged func(present bool)) {
	hostChanged(false)
	follow(ctx, core, func(appearance) {}, nil)
}
