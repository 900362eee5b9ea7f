package app

import (
	"context"

	"earshot/internal/notices"
	"earshot/tray"
	"earshot/tray/overlay"
)

// runOverlay calls tried once the overlay is up or has failed.
func (c *core) runOverlay(ctx context.Context, tried func()) {
	defer tried()
	err := overlay.Run(ctx, c, overlay.Options{Position: c.settings.Current().OverlayPosition, Welcome: firstLaunch(), Ready: func() {
		c.loop.Post(func() { c.policy.SetOverlay(true) })
		tried()
	}})
	c.loop.Post(func() { c.policy.SetOverlay(false) })
	if err != nil && ctx.Err() == nil {
		c.Warn(notices.Of(err))
		tried()
		tray.StandInForOverlay(ctx, c)
	}
}

func (c *core) runTray(ctx context.Context) {
	c.loop.Post(func() { go greet(c.workingKeys.Talk) })
	tray.Run(ctx, c, func(present bool) { c.loop.Post(func() { c.policy.SetTray(present) }) })
}
