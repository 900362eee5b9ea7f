package app

import (
	"context"
	"log/slog"
	"time"

	"earshot/assets"
	"earshot/internal/audio/device"
	"earshot/internal/audio/playback"
	"earshot/internal/notices"
	"earshot/internal/protocol"
	"earshot/tray"
	"earshot/tray/overlay"
)

const chimeLimit = 3 * time.Second

// visible reports whether anything on the desktop can show that the microphone is open.
func (c *core) visible() bool { return c.hasOverlay || c.hasTray }

// warn reports a missing part of the desktop, also on standard error, since that part may be the one that shows notices.
func (c *core) warn(trouble notices.Notice) {
	slog.Warn(new(notices.Error(trouble)).Error())
	c.loop.Post(func() {
		if shown := c.watchers.current().Notice; shown == nil || shown.Tone != notices.ToneError || trouble.Code != notices.TrayNoHost {
			c.assistant.Notify(trouble)
		}
		c.reviewCall()
	})
}

func (c *core) runOverlay(ctx context.Context, tried func()) {
	defer tried()
	err := overlay.Run(ctx, c, overlay.Options{Position: c.config.Load().OverlayPosition, Ready: func() {
		c.loop.Post(func() { c.hasOverlay = true })
		tried()
	}})
	c.loop.Post(func() { c.hasOverlay = false })
	if err != nil && ctx.Err() == nil {
		c.warn(notices.Of(err))
		tried()
		tray.StandInForOverlay(ctx, c)
	}
}

func (c *core) runTray(ctx context.Context) {
	c.loop.Post(func() { go greet(c.workingKeys.Talk) })
	tray.Run(ctx, c, func(present bool) {
		c.loop.Post(func() {
			c.hasTray, c.noTray = present, !present
			if present {
				c.assistant.Retract(notices.TrayNoHost, notices.WakeInvisible)
			}
		})
		if !present {
			c.warn(notices.TrayNoHost.Notice())
		}
	})
}

// awaitChimes comes before the exit, which would otherwise kill a sound device's thread inside its driver.
func (c *core) awaitChimes() {
	ctx, over := context.WithTimeout(context.Background(), chimeLimit)
	defer over()
	go func() {
		c.chimes.Wait()
		over()
	}()
	<-ctx.Done()
}

// chime plays a tone's sound to its end, and keeps standby from hearing it.
func (c *core) chime(ctx context.Context, output string, tone notices.Tone) (err error) {
	ctx, cancel := context.WithTimeout(ctx, chimeLimit)
	defer cancel()
	pcm, rate := assets.Sound(tone)
	c.playback.While(func() { err = playback.Once(ctx, device.OpenOutput, output, rate, pcm) })
	return err
}

// alert sounds a chime and posts a desktop notification.
func (c *core) alert(session string, notice protocol.Notice) {
	config, active := c.config.Load(), c.calls.Active()
	if config.Sounds && (active == nil || !active.Hearing()) {
		c.chimes.Add(1)
		go func() {
			defer c.chimes.Done()
			if err := c.chime(context.Background(), config.Output, notice.Tone); err != nil {
				slog.Debug("no chime", "error", err)
			}
		}()
	}
	// Only the code's own sentence: notification servers keep a history on disk.
	go func() {
		if err := tray.Notify(session, notice.Code.Sentence()); err != nil {
			slog.Debug("no desktop notification", "error", err)
		}
	}()
}
