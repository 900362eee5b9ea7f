//go:build !linux && !windows

package clipboard

import (
	"context"

	"earshot/internal/view"
)

func copyText(context.Context, string) error { return view.PlatformUnsupported.Err() }
