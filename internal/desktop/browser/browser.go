// Package browser opens an address in the user's own browser.
package browser

import (
	"context"
	"time"

	"earshot/internal/notices"
)

// startLimit allows for a browser's cold start.
const startLimit = 15 * time.Second

// Open returns once arrived is closed, which the server of the address does. The launcher's own end proves nothing:
// some report success whatever becomes of the browser, and others last as long as it does.
func Open(ctx context.Context, address string, arrived <-chan struct{}) error {
	failed, late := make(chan error, 1), time.After(startLimit)
	go func() {
		if err := launcher(address).Run(); err != nil {
			failed <- err
		}
	}()
	select {
	case <-arrived:
		return nil
	case <-ctx.Done():
		return nil
	case err := <-failed:
		return notices.PanelNoBrowser.Wrap(err)
	case <-late:
		return notices.PanelNoBrowser.Errorf("no page came within %v", startLimit)
	}
}
