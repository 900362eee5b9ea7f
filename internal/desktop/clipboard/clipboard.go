// Package clipboard copies a draft for the user to paste, when no agent can be written to.
package clipboard

import (
	"context"
	"time"

	"earshot/internal/notices"
)

const copyTimeout = 3 * time.Second

// Copy puts text on the clipboard. On X11 it stays there until something else is copied or this process ends.
func Copy(ctx context.Context, text string) error {
	ctx, cancel := context.WithTimeout(ctx, copyTimeout)
	defer cancel()
	if err := copyText(ctx, text); err != nil {
		return notices.ClipboardUnavailable.Wrap(err)
	}
	return nil
}
