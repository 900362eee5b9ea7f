package tray

import (
	"context"
	"errors"
)

// FindHost has nothing to look for: the menu bar is always there.
func FindHost(context.Context) error { return errors.ErrUnsupported }
